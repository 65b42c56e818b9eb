/**
 * Checkers and fast-check arbitraries for lattices, transfer functions, widenings, rewrites and adapters:
 * the library's or your own. `meet` is union and `join` is intersection.
 *
 * Every checker returns a promise, which rejects with a `LawViolation`, so it suits any test runner.
 *
 * @module laws
 */

export type { Source } from './cases.js';
export { type AdapterUnderTest, checkAdapter } from './check-adapter.js';
export { checkLattice } from './check-lattice.js';
export { checkRewrite, type Rewrite } from './check-rewrite.js';
export { checkTransfer, type Transfer, type TransferReport } from './check-transfer.js';
export { checkWidening, type Widening } from './check-widening.js';
export { arbitraryExpression, type ExpressionOptions } from './expression-arbitrary.js';
export type { Lattice, SetLattice } from './lattice.js';
export type { CheckOptions, CheckReport, LawReport } from './law.js';
export { type Counterexample, LawViolation } from './law-violation.js';
export {
  allIntTypes,
  arbitraryFloat,
  arbitraryFloatType,
  arbitraryInt,
  arbitraryIntType,
} from './number-arbitraries.js';
export {
  arbitraryHierarchy,
  arbitraryReference,
  arbitraryRefType,
  arbitraryTupleType,
} from './reference-arbitraries.js';
export { floatLattice, intLattice, refLattice, typeLattice } from './type-lattices.js';
