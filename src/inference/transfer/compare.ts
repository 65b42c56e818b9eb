// Each comparison gives its truth where all members agree on it, and otherwise undefined.

import { fromTruth } from '../../graph/int-semantics.js';
import type { FloatComparisonOp, IntComparisonOp } from '../../graph/op.js';
import type { Width } from '../../internal/width.js';
import { isBelow } from '../../internal/word.js';
import type { FloatType } from '../../type/float-type.js';
import { IntType } from '../../type/int-type.js';
import type { Type } from '../../type/type.js';
import { hasNumbers } from './float-pieces.js';

/** Known to be true, known to be false, or undefined where it may be either. */
export type Truth = boolean | undefined;

/** The type of a comparison with this truth. */
export function typeOfTruth(width: Width, truth: Truth): IntType {
  if (truth !== undefined) return IntType.single(width, fromTruth(width, truth));
  return IntType.unsignedInterval(width, 0n, fromTruth(width, true));
}

/** The truth of a condition: whether it is not zero. */
export function truthOfType(condition: IntType): Truth {
  return decided(condition.unsignedLast !== 0n, condition.unsignedFirst === 0n);
}

/** The opposite truth. */
export function negation(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}

/** Whether two integers or two references are the same. */
export function areEqual(a: Type, b: Type): Truth {
  return decided(!a.join(b).isEmpty, !(a.isConstant && a.equals(b)));
}

/** Whether two integers are in this order. */
export function areOrdered(op: Exclude<IntComparisonOp, 'eq' | 'ne'>, a: IntType, b: IntType): Truth {
  switch (op) {
    case 'slt':
      return decided(a.lo < b.hi, a.hi >= b.lo);
    case 'ult':
      return decided(isBelow(a.unsignedFirst, b.unsignedLast), !isBelow(a.unsignedLast, b.unsignedFirst));
    case 'sle':
      return negation(areOrdered('slt', b, a));
    case 'ule':
      return negation(areOrdered('ult', b, a));
  }
}

/** Whether a comparison of floats holds. */
export function compareFloatTypes(op: FloatComparisonOp, a: FloatType, b: FloatType): Truth {
  if (!hasNumbers(a) || !hasNumbers(b)) return op === 'fne';
  const mayBeUnordered = a.mayBeNaN || b.mayBeNaN;
  switch (op) {
    case 'flt':
      return decided(a.least < b.greatest, mayBeUnordered || a.greatest >= b.least);
    case 'fle':
      return decided(a.least <= b.greatest, mayBeUnordered || a.greatest > b.least);
    case 'feq':
      return decided(shareNumber(a, b), mayBeUnordered || a.least < b.greatest || a.greatest > b.least);
    case 'fne':
      return negation(compareFloatTypes('feq', a, b));
  }
}

function shareNumber(a: FloatType, b: FloatType): boolean {
  const common = a.join(b);
  return (common.kind !== 'empty' && hasNumbers(common)) || (hasZero(a) && hasZero(b));
}

function hasZero(type: FloatType): boolean {
  return type.mayBeNegativeZero || (type.lo <= 0 && type.hi >= 0);
}

function decided(mayHold: boolean, mayFail: boolean): Truth {
  return mayHold && mayFail ? undefined : mayHold;
}
