// Each half spans less than half the modulus, so the results of two never lap: they form one arc.
//
// Carries and borrows are monotone in the operands' bits. So a result bit is known where both operand
// bits are, and the two extreme ways to fill the free bits agree on it.
//
// The shortcuts for full types and for whole arcs give what the halves would: the optimal result.

import { wrap } from '../../internal/width.js';
import { i64, isBelow } from '../../internal/word.js';
import { IntType } from '../../type/int-type.js';
import { arc, arcEnd, arcStart, arcWithBits, isArc } from './arc.js';
import { freeBits, type IntResult, isFull, overHalfPairs, overHalves } from './halves.js';

/** The wrapping sum. */
export function add(a: IntType, b: IntType): IntResult {
  if (isArc(a) && isArc(b)) return addToArc(a, arcStart(b), arcEnd(b));
  return isFull(a) ? a : isFull(b) ? b : overHalfPairs(a, b, addHalves);
}

/** The wrapping difference. */
export function subtract(a: IntType, b: IntType): IntResult {
  if (isArc(a) && isArc(b)) return addToArc(a, i64(0n - arcEnd(b)), i64(0n - arcStart(b)));
  return isFull(a) ? a : isFull(b) ? b : overHalfPairs(a, b, subtractHalves);
}

/** The wrapping negation. */
export function negate(type: IntType): IntResult {
  return subtract(IntType.single(type.width, 0n), type);
}

/** The absolute value, which for the minimum is the minimum. */
export function absolute(type: IntType): IntResult {
  return overHalves(type, (half) => (half.lo < 0n ? negate(half) : half), undefined);
}

function addToArc(type: IntType, from: bigint, to: bigint): IntType {
  const { width } = type;
  const start = arcStart(type);
  const end = arcEnd(type);
  const roomLeft = wrap(width, i64(start - end - 1n));
  const laps = isBelow(roomLeft, wrap(width, i64(to - from)));
  return laps ? IntType.full(width) : arc(width, i64(start + from), i64(end + to));
}

function addHalves(x: IntType, y: IntType): IntResult {
  const fewestCarries = i64(x.oneBits + y.oneBits);
  const mostCarries = i64(fewestCarries + freeBits(x) + freeBits(y));
  const unknown = i64((fewestCarries ^ mostCarries) | freeBits(x) | freeBits(y));
  return arcWithBits(x.width, i64(x.lo + y.lo), i64(x.hi + y.hi), fewestCarries, unknown);
}

function subtractHalves(x: IntType, y: IntType): IntResult {
  const fewestBorrows = i64(x.oneBits - y.oneBits + freeBits(x));
  const mostBorrows = i64(x.oneBits - y.oneBits - freeBits(y));
  const unknown = i64((fewestBorrows ^ mostBorrows) | freeBits(x) | freeBits(y));
  return arcWithBits(x.width, i64(x.lo - y.hi), i64(x.hi - y.lo), fewestBorrows, unknown);
}
