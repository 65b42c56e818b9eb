// Each half spans less than half the modulus, so the results of two never lap: they form one arc.
//
// Carries and borrows are monotone in the operands' bits. So a result bit is known where both operand
// bits are, and the two extreme ways to fill the free bits agree on it.

import { i64 } from '../../internal/word.js';
import { IntType } from '../../type/int-type.js';
import { arc, freeBits, type IntResult, isFull, overHalfPairs, overHalves } from './halves.js';

/** The wrapping sum. */
export function add(a: IntType, b: IntType): IntResult {
  return isFull(a) ? a : isFull(b) ? b : overHalfPairs(a, b, addHalves);
}

/** The wrapping difference. */
export function subtract(a: IntType, b: IntType): IntResult {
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

function addHalves(x: IntType, y: IntType): IntResult {
  const fewest = i64(x.oneBits + y.oneBits);
  const most = i64(fewest + freeBits(x) + freeBits(y));
  const unknown = i64((fewest ^ most) | freeBits(x) | freeBits(y));
  return arc(x.width, i64(x.lo + y.lo), i64(x.hi + y.hi), fewest, unknown);
}

function subtractHalves(x: IntType, y: IntType): IntResult {
  const fewest = i64(x.oneBits - y.oneBits + freeBits(x));
  const most = i64(x.oneBits - y.oneBits - freeBits(y));
  const unknown = i64((fewest ^ most) | freeBits(x) | freeBits(y));
  return arc(x.width, i64(x.lo - y.hi), i64(x.hi - y.lo), fewest, unknown);
}
