// The rules of the notation that reading and printing share.

import type { NoWrap } from '../graph/graph.js';
import type { ConversionOp, FloatComparisonOp, IntComparisonOp, Op } from '../graph/op.js';

const NAMING_THEIR_KIND: ReadonlySet<Op> = new Set<ConversionOp | 'phi'>([
  ...(['phi', 'sext', 'zext', 'trunc', 'sitofp', 'uitofp', 'fpext', 'fptrunc'] as const),
  ...(['fptosi', 'fptoui', 'fptosisat', 'fptouisat', 'fptoimod'] as const),
]);

const TESTS: ReadonlySet<Op> = new Set<IntComparisonOp | FloatComparisonOp | 'eqz'>([
  ...(['eqz', 'eq', 'ne', 'slt', 'sle', 'ult', 'ule'] as const),
  ...(['feq', 'fne', 'flt', 'fle'] as const),
]);

/** How each promise is written after its operation. */
export const FLAGS: Readonly<Record<NoWrap, string>> = { signed: '.nsw', unsigned: '.nuw', both: '.nsw.nuw' };

/** Whether the kind of the result comes before the inputs, as in `(sext i64 x)`. */
export function namesItsKind(op: Op): boolean {
  return NAMING_THEIR_KIND.has(op);
}

/** Whether the result is a truth: an `i1`, unless the text says otherwise. */
export function isTest(op: Op): boolean {
  return TESTS.has(op);
}

/** Whether the input at this position is a condition, whose kind has no tie to that of its siblings. */
export function isCondition(op: Op, position: number): boolean {
  return (op === 'select' && position === 0) || (op === 'pi' && position === 1);
}

/** Whether a word is meant as a number, well formed or not. */
export function isLiteral(word: string): boolean {
  return /^[-+.\d]|^(nan|infinity)$/i.test(word);
}

/** Whether a word can name a variable, a phi or a shared term. */
export function isName(word: string): boolean {
  return /^[\p{L}_$%@][\p{L}\p{M}\p{N}_$%@.'-]*$/u.test(word) && !isLiteral(word);
}
