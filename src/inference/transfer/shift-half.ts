// One half, shifted by one amount that is below the width.

import { bitLength, i64 } from '../../internal/word.js';
import { IntType } from '../../type/int-type.js';
import { arcWithBits, withBits } from './arc.js';
import { freeBits, type IntResult } from './halves.js';

/** The shift that multiplies by this type, if it is a single positive power of two. */
export function exponentOf({ lo, hi }: IntType): bigint | undefined {
  return lo === hi && lo > 0n && i64(lo & (lo - 1n)) === 0n ? BigInt(bitLength(lo) - 1) : undefined;
}

/** The wrapping left shift. */
export function shiftHalfLeft(x: IntType, amount: bigint): IntResult {
  const { width } = x;
  const scale = i64(1n << amount);
  const pattern = i64(x.oneBits * scale);
  const unknown = i64(freeBits(x) * scale);
  const laps = i64(x.hi - x.lo) > width.unsignedMax >> amount;
  if (laps) return withBits(width, pattern, unknown);
  return arcWithBits(width, i64(x.lo * scale), i64(x.hi * scale), pattern, unknown);
}

/** The right shift that copies the sign. It keeps order, so bounds map to bounds. */
export function shiftHalfRight(x: IntType, amount: bigint): IntType {
  return IntType.half(x.width, x.lo >> amount, x.hi >> amount, x.zeroBits >> amount, x.oneBits >> amount);
}

/** The right shift that brings in zeros. */
export function shiftHalfRightUnsigned(x: IntType, amount: bigint): IntType {
  if (x.lo >= 0n || amount === 0n) return shiftHalfRight(x, amount);
  const kept = i64(x.width.unsignedMax >> amount);
  const lo = i64((x.lo >> amount) & kept);
  const hi = i64((x.hi >> amount) & kept);
  return IntType.half(x.width, lo, hi, x.zeroBits >> amount, i64((x.oneBits >> amount) & kept));
}
