// A half is an integer type whose members share a sign. There signed and unsigned order agree, so
// it is one interval with known bits. The rules work on halves, and their results are united.
// Uniting keeps a rule monotone, because the halves of a smaller type are smaller.

import { i64, lowestBit } from '../../internal/word.js';
import { IntType } from '../../type/int-type.js';
import type { EmptyType } from '../../type/type.js';

/** What an integer operation can give, which may be nothing. */
export type IntResult = IntType | EmptyType;

/** The meet of two results. Many are full, and those share one object. */
export function union(a: IntResult, b: IntResult): IntResult {
  if (a.kind === 'empty') return b;
  const both = a.meet(b);
  return isFull(both) ? IntType.full(both.width) : both;
}

/** The one or two halves of a type, for paths that are not hot. */
export function halvesOf(type: IntType): IntType[] {
  return isHalf(type) ? [type] : [negativeHalf(type), nonNegativeHalf(type)];
}

/** Unites a rule's results on the halves of a type. The last argument is passed on. */
export function overHalves<T>(
  type: IntType,
  rule: (half: IntType, other: T) => IntResult,
  other: T,
): IntResult {
  if (isHalf(type)) return rule(type, other);
  return union(rule(negativeHalf(type), other), rule(nonNegativeHalf(type), other));
}

/** Unites a rule's results on the pairs of halves of two types. */
export function overHalfPairs(
  a: IntType,
  b: IntType,
  rule: (x: IntType, y: IntType) => IntResult,
): IntResult {
  if (isHalf(b)) return overHalves(a, rule, b);
  return union(overHalves(a, rule, negativeHalf(b)), overHalves(a, rule, nonNegativeHalf(b)));
}

function isHalf(type: IntType): boolean {
  return type.lo >= 0n || type.hi < 0n;
}

function negativeHalf(type: IntType): IntType {
  return IntType.half(type.width, type.lo, type.unsignedLast, type.zeroBits, type.oneBits);
}

function nonNegativeHalf(type: IntType): IntType {
  return IntType.half(type.width, type.unsignedFirst, type.hi, type.zeroBits, type.oneBits);
}

/** Whether every integer of the width is a member. Such bounds leave no bit known. */
export function isFull(type: IntType): boolean {
  const { width } = type;
  return (
    type.hi === width.max && type.lo === width.min && type.unsignedFirst === 0n && type.unsignedLast === -1n
  );
}

/** The mask of the bits that vary. */
export function freeBits(type: IntType): bigint {
  return i64((type.zeroBits | type.oneBits) ^ -1n);
}

/** The mask of the bits that may be set in a multiple of a member. */
export function aboveTrailingZeros(type: IntType): bigint {
  return i64(0n - lowestBit(i64(type.zeroBits ^ -1n)));
}

/** A half without zero, or undefined if that was its only member. */
export function withoutZero(half: IntType): IntType | undefined {
  return half.lo === 0n ? IntType.withinHalf(half.width, 1n, half.hi, half.zeroBits, half.oneBits) : half;
}
