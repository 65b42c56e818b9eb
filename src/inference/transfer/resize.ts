import type { Width } from '../../internal/width.js';
import { i64 } from '../../internal/word.js';
import { IntType } from '../../type/int-type.js';
import { arcWithBits, withBits } from './arc.js';
import { freeBits, type IntResult, overHalves } from './halves.js';

/** The same signed values at a greater width. */
export function signExtend(type: IntType, width: Width): IntType {
  return IntType.unchecked(
    width,
    type.lo,
    type.hi,
    type.unsignedFirst,
    type.unsignedLast,
    type.zeroBits,
    type.oneBits,
  );
}

/** The same unsigned values at a greater width. */
export function zeroExtend(type: IntType, width: Width): IntType {
  return IntType.half(width, type.ulo, type.uhi, type.zeros, type.ones);
}

/** The low bits, at a lesser width. */
export function truncate(type: IntType, width: Width): IntResult {
  return overHalves(type, truncateHalf, width);
}

function truncateHalf(x: IntType, width: Width): IntResult {
  if (i64(x.hi - x.lo) >= width.modulus) return withBits(width, x.oneBits, freeBits(x));
  return arcWithBits(width, x.lo, x.hi, x.oneBits, freeBits(x));
}
