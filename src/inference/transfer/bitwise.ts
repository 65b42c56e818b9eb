// The least `x & y` or `x | y` over two halves starts from their lower bounds. Where one operand's bit
// decides the result bit, the other may set its own at no cost, and is then free to clear all the lower
// bits that it can. The highest such bit gains most. After that the first operand has its turn.
// The greatest result mirrors this. Both are attained, so `and` and `or` are optimal.

import { i64, smax, smear, smin } from '../../internal/word.js';
import { IntType } from '../../type/int-type.js';
import { EMPTY } from '../../type/type.js';
import { freeBits, type IntResult, isFull, overHalfPairs, overHalves } from './halves.js';

/** The bitwise conjunction. */
export function and(a: IntType, b: IntType): IntResult {
  return overHalfPairs(a, b, andHalves);
}

/** The bitwise disjunction. */
export function or(a: IntType, b: IntType): IntResult {
  return overHalfPairs(a, b, orHalves);
}

/** The bitwise exclusive or. */
export function xor(a: IntType, b: IntType): IntResult {
  return isFull(a) ? a : isFull(b) ? b : overHalfPairs(a, b, xorHalves);
}

/** The bitwise complement. */
export function not(type: IntType): IntResult {
  return overHalves(type, notHalf, undefined);
}

function notHalf(x: IntType): IntType {
  return IntType.half(x.width, i64(x.hi ^ -1n), i64(x.lo ^ -1n), x.oneBits, x.zeroBits);
}

function andHalves(x: IntType, y: IntType): IntType {
  const zeros = i64(x.zeroBits | y.zeroBits);
  const ones = i64(x.oneBits & y.oneBits);
  return IntType.half(x.width, leastAnd(x, y), greatestAnd(x, y), zeros, ones);
}

function orHalves(x: IntType, y: IntType): IntType {
  const zeros = i64(x.zeroBits & y.zeroBits);
  const ones = i64(x.oneBits | y.oneBits);
  return IntType.half(x.width, leastOr(x, y), greatestOr(x, y), zeros, ones);
}

// x ^ y equals both (x & ~y) + (~x & y) and (x | y) - (x & y). Each term is bounded on its own.
function xorHalves(x: IntType, y: IntType): IntResult {
  const lo = i64(leastAnd(x, notHalf(y)) + leastAnd(notHalf(x), y));
  const hi = i64(greatestOr(x, y) - leastAnd(x, y));
  const zeros = i64((x.zeroBits & y.zeroBits) | (x.oneBits & y.oneBits));
  const ones = i64((x.zeroBits & y.oneBits) | (x.oneBits & y.zeroBits));
  return IntType.withinHalf(x.width, lo, hi, zeros, ones) ?? EMPTY;
}

function leastAnd(x: IntType, y: IntType): bigint {
  const xFirst = raise(x, i64(y.lo ^ -1n));
  const yFirst = raise(y, i64(x.lo ^ -1n));
  return smin(i64(xFirst & raise(y, i64(xFirst ^ -1n))), i64(yFirst & raise(x, i64(yFirst ^ -1n))));
}

function greatestAnd(x: IntType, y: IntType): bigint {
  const xFirst = lower(x, i64(y.hi ^ -1n));
  const yFirst = lower(y, i64(x.hi ^ -1n));
  return smax(i64(xFirst & lower(y, i64(xFirst ^ -1n))), i64(yFirst & lower(x, i64(yFirst ^ -1n))));
}

function leastOr(x: IntType, y: IntType): bigint {
  const xFirst = raise(x, y.lo);
  const yFirst = raise(y, x.lo);
  return smin(i64(xFirst | raise(y, xFirst)), i64(yFirst | raise(x, yFirst)));
}

function greatestOr(x: IntType, y: IntType): bigint {
  const xFirst = lower(x, y.hi);
  const yFirst = lower(y, x.hi);
  return smax(i64(xFirst | lower(y, xFirst)), i64(yFirst | lower(x, yFirst)));
}

/** The member that sets the highest of the `spare` bits that `lo` can, and as few as possible below it. */
function raise(half: IntType, spare: bigint): bigint {
  const candidates = i64(spare & ((half.lo | half.zeroBits) ^ -1n));
  if (candidates === 0n) return half.lo;
  const below = i64(smear(candidates) >> 1n);
  return i64((half.lo & (below ^ -1n)) | (below + 1n) | half.oneBits);
}

/** The member that clears the highest of the `spare` bits that `hi` can, and as few as possible below it. */
function lower(half: IntType, spare: bigint): bigint {
  const candidates = i64(spare & half.hi & freeBits(half));
  if (candidates === 0n) return half.hi;
  const below = i64(smear(candidates) >> 1n);
  return i64((half.hi | below) & (((below + 1n) | half.zeroBits) ^ -1n));
}
