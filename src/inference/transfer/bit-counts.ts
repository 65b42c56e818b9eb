import { applyIntUnary } from '../../graph/int-semantics.js';
import { i64, smear } from '../../internal/word.js';
import type { IntType } from '../../type/int-type.js';
import { arc, withBits } from './arc.js';
import { freeBits, type IntResult, overHalves } from './halves.js';

type CountOp = 'clz' | 'ctz' | 'popcnt';

/** A count of bits, with exact bounds. */
export function countBits(op: CountOp, type: IntType): IntResult {
  return overHalves(type, countInHalf, op);
}

/** The byte swap, from the known bits of each half. */
export function swapBytes(type: IntType): IntResult {
  return overHalves(type, swapInHalf, undefined);
}

function countInHalf(x: IntType, op: CountOp): IntResult {
  const count = (value: bigint): bigint => applyIntUnary(op, x.width, value);
  switch (op) {
    case 'clz':
      return arc(x.width, count(x.hi), count(x.lo));
    case 'ctz':
      return arc(x.width, count(i64(x.zeroBits ^ -1n)), count(sparsest(x)));
    case 'popcnt':
      return arc(x.width, count(sparsest(x)), count(densest(x)));
  }
}

function swapInHalf(x: IntType): IntResult {
  const { width } = x;
  const swap = (mask: bigint): bigint => applyIntUnary('bswap', width, mask);
  return withBits(width, swap(x.oneBits), swap(freeBits(x)));
}

/** The member with the fewest and highest ones. If one must be free, the highest free bit always will do. */
function sparsest(x: IntType): bigint {
  return x.lo === x.oneBits ? x.lo : i64(x.oneBits | highestFreeBit(x));
}

/** A member with the most ones. */
function densest(x: IntType): bigint {
  const allowed = i64(x.zeroBits ^ -1n);
  return x.hi === allowed ? x.hi : i64(allowed ^ highestFreeBit(x));
}

function highestFreeBit(x: IntType): bigint {
  return i64((smear(freeBits(x)) >> 1n) + 1n);
}
