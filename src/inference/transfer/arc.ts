// An arc is the integers met when counting up from one to another, wrapping round if need be.
// It is what a wrapping operation makes of an interval. Every argument here is taken modulo the width.

import { type Width, wrap } from '../../internal/width.js';
import { i64 } from '../../internal/word.js';
import { IntType } from '../../type/int-type.js';
import { EMPTY } from '../../type/type.js';
import { freeBits, type IntResult, union } from './halves.js';

/** The least type that holds an arc. */
export function arc(width: Width, from: bigint, to: bigint): IntType {
  const first = wrap(width, from);
  const last = wrap(width, to);
  if (first <= last) return IntType.interval(width, first, last);
  return first >= 0n && last < 0n ? IntType.unsignedInterval(width, first, last) : IntType.full(width);
}

/** The least type that holds the integers of an arc that agree with `pattern` outside the `unknown` bits. */
export function arcWithBits(
  width: Width,
  from: bigint,
  to: bigint,
  pattern: bigint,
  unknown: bigint,
): IntResult {
  const first = wrap(width, from);
  const last = wrap(width, to);
  const zeros = wrap(width, i64((pattern | unknown) ^ -1n));
  const ones = wrap(width, i64(pattern & (unknown ^ -1n)));
  if (first <= last) return matching(width, first, last, zeros, ones);
  return union(matching(width, first, width.max, zeros, ones), matching(width, width.min, last, zeros, ones));
}

/** All integers that agree with `pattern` outside the `unknown` bits. */
export function withBits(width: Width, pattern: bigint, unknown: bigint): IntResult {
  return arcWithBits(width, width.min, width.max, pattern, unknown);
}

/** Whether the members are a whole arc. If they have both signs, such bounds leave no bit known. */
export function isArc(type: IntType): boolean {
  if (type.lo < 0n && type.hi >= 0n) {
    return (type.unsignedFirst === 0n && type.unsignedLast === -1n) || holdsExtremes(type);
  }
  const free = freeBits(type);
  return i64(free & (free + 1n)) === 0n;
}

/** Where a type that is an arc starts. */
export function arcStart(type: IntType): bigint {
  return holdsExtremes(type) ? type.unsignedFirst : type.lo;
}

/** Where a type that is an arc ends. */
export function arcEnd(type: IntType): bigint {
  return holdsExtremes(type) ? type.unsignedLast : type.hi;
}

function holdsExtremes({ lo, hi, width }: IntType): boolean {
  return hi === width.max && lo === width.min;
}

function matching(width: Width, lo: bigint, hi: bigint, zeros: bigint, ones: bigint): IntResult {
  if (lo < 0n && hi >= 0n) return IntType.canonical(width, lo, hi, 0n, -1n, zeros, ones);
  const hasWrongSign = lo < 0n ? zeros < 0n : ones < 0n;
  return hasWrongSign ? EMPTY : (IntType.withinHalf(width, lo, hi, zeros, ones) ?? EMPTY);
}
