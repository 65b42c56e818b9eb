/**
 * Types as sets of values. `meet` is union and `join` is intersection.
 *
 * @module type
 */

export type { FloatKind, IntKind } from '../internal/kind.js';
export { type FloatParts, FloatType } from './float-type.js';
export { type IntConstraints, IntType } from './int-type.js';
export { ANY, EMPTY, type EmptyType, type ExtremeType, Type, type TypeKind } from './type.js';
