// A member of one operand is a minimum exactly when the other has a member that is no less. So the
// result is the union of both operands, each cut off at the other's bound, and it is optimal.

import { isBelow } from '../../internal/word.js';
import { IntType } from '../../type/int-type.js';
import type { IntResult } from './halves.js';

/** The signed minimum. */
export function signedMin(a: IntType, b: IntType): IntResult {
  if (a.hi > b.hi) return signedMin(b, a);
  return a.hi < b.lo ? a : including(a, signedSlice(b, b.lo, a.hi));
}

/** The signed maximum. */
export function signedMax(a: IntType, b: IntType): IntResult {
  if (a.lo < b.lo) return signedMax(b, a);
  return a.lo > b.hi ? a : including(a, signedSlice(b, a.lo, b.hi));
}

/** The unsigned minimum. */
export function unsignedMin(a: IntType, b: IntType): IntResult {
  if (isBelow(b.unsignedLast, a.unsignedLast)) return unsignedMin(b, a);
  if (isBelow(a.unsignedLast, b.unsignedFirst)) return a;
  return including(a, unsignedSlice(b, b.unsignedFirst, a.unsignedLast));
}

/** The unsigned maximum. */
export function unsignedMax(a: IntType, b: IntType): IntResult {
  if (isBelow(a.unsignedFirst, b.unsignedFirst)) return unsignedMax(b, a);
  if (isBelow(b.unsignedLast, a.unsignedFirst)) return a;
  return including(a, unsignedSlice(b, a.unsignedFirst, b.unsignedLast));
}

/** Often the type itself, which then need not be stored twice. */
function including(type: IntType, slice: IntResult): IntType {
  return slice.isSubsetOf(type) ? type : type.meet(slice);
}

function signedSlice(type: IntType, lo: bigint, hi: bigint): IntResult {
  return IntType.canonical(
    type.width,
    lo,
    hi,
    type.unsignedFirst,
    type.unsignedLast,
    type.zeroBits,
    type.oneBits,
  );
}

function unsignedSlice(type: IntType, first: bigint, last: bigint): IntResult {
  return IntType.canonical(type.width, type.lo, type.hi, first, last, type.zeroBits, type.oneBits);
}
