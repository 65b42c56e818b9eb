// Shifts by one amount that is below the width. A shift that keeps the order of the members maps
// bounds to bounds and varying bits to varying bits, so it needs no halves and its result is canonical.

import { bitLength, i64 } from '../../internal/word.js';
import { IntType } from '../../type/int-type.js';
import { arcWithBits, withBits } from './arc.js';
import { freeBits, type IntResult, overHalves } from './halves.js';

/** The shift that multiplies by this type, if it is a single positive power of two. */
export function exponentOf({ lo, hi }: IntType): bigint | undefined {
  return lo === hi && lo > 0n && i64(lo & (lo - 1n)) === 0n ? BigInt(bitLength(lo) - 1) : undefined;
}

/** The wrapping left shift. */
export function shiftLeft(x: IntType, amount: bigint): IntResult {
  const limit = x.width.max >> amount;
  if (x.hi > limit || i64(x.lo ^ -1n) > limit) return overHalves(x, shiftHalfLeft, amount);
  const scale = i64(1n << amount);
  return IntType.unchecked(
    x.width,
    i64(x.lo * scale),
    i64(x.hi * scale),
    i64(x.unsignedFirst * scale),
    i64(x.unsignedLast * scale),
    i64((x.zeroBits * scale) | (scale - 1n)),
    i64(x.oneBits * scale),
  );
}

/** The right shift that copies the sign. */
export function shiftRight(x: IntType, amount: bigint): IntType {
  const lo = x.lo >> amount;
  const hi = x.hi >> amount;
  const first = x.unsignedFirst === x.lo ? lo : x.unsignedFirst >> amount;
  const last = x.unsignedLast === x.hi ? hi : x.unsignedLast >> amount;
  return IntType.unchecked(x.width, lo, hi, first, last, x.zeroBits >> amount, x.oneBits >> amount);
}

/** The right shift that brings in zeros. */
export function shiftRightUnsigned(x: IntType, amount: bigint): IntType {
  if (x.lo >= 0n || amount === 0n) return shiftRight(x, amount);
  const kept = x.width.unsignedMax >> amount;
  const lo = i64((x.unsignedFirst >> amount) & kept);
  const hi = i64((x.unsignedLast >> amount) & kept);
  const zeros = i64((x.zeroBits >> amount) | (kept ^ -1n));
  return IntType.unchecked(x.width, lo, hi, lo, hi, zeros, i64((x.oneBits >> amount) & kept));
}

function shiftHalfLeft(x: IntType, amount: bigint): IntResult {
  const { width } = x;
  const scale = i64(1n << amount);
  const pattern = i64(x.oneBits * scale);
  const unknown = i64(freeBits(x) * scale);
  const laps = i64(x.hi - x.lo) > width.unsignedMax >> amount;
  if (laps) return withBits(width, pattern, unknown);
  return arcWithBits(width, i64(x.lo * scale), i64(x.hi * scale), pattern, unknown);
}
