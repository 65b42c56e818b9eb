// The least `x & y` or `x | y` over two halves starts from their lower bounds. Where one operand's bit
// decides the result bit, the other may set its own at no cost, and is then free to clear all the lower
// bits that it can. The highest such bit gains most. After that the first operand has its turn.
// The greatest result mirrors this. Both are attained, so `and` and `or` are optimal.

import { i64, smax, smear, smin } from '../../internal/word.js';
import { IntType } from '../../type/int-type.js';
import { EMPTY } from '../../type/type.js';
import { freeBits, type IntResult, isFull, overHalfPairs } from './halves.js';

type MaskOp = 'and' | 'or';

/** The bitwise conjunction. */
export function and(a: IntType, b: IntType): IntResult {
  if (isUnchanged(a.zeroBits, b.oneBits)) return a;
  if (isUnchanged(b.zeroBits, a.oneBits)) return b;
  return isFull(a) && isFull(b) ? a : overHalfPairs(a, b, andHalves);
}

/** The bitwise disjunction. */
export function or(a: IntType, b: IntType): IntResult {
  if (isUnchanged(a.oneBits, b.zeroBits)) return a;
  if (isUnchanged(b.oneBits, a.zeroBits)) return b;
  return isFull(a) && isFull(b) ? a : overHalfPairs(a, b, orHalves);
}

/** The bitwise exclusive or. */
export function xor(a: IntType, b: IntType): IntResult {
  return isFull(a) ? a : isFull(b) ? b : overHalfPairs(a, b, xorHalves);
}

/** The bitwise complement. */
export function not(x: IntType): IntType {
  // It reverses both orders.
  const lo = i64(x.hi ^ -1n);
  const hi = i64(x.lo ^ -1n);
  const first = i64(x.unsignedLast ^ -1n);
  const last = i64(x.unsignedFirst ^ -1n);
  return IntType.unchecked(x.width, lo, hi, first, last, x.oneBits, x.zeroBits);
}

/** Whether one operand is the result: each bit is neutral in the other, or decided by its own. */
function isUnchanged(deciding: bigint, neutral: bigint): boolean {
  return i64(deciding | neutral) === -1n;
}

function andHalves(x: IntType, y: IntType): IntType {
  const zeros = i64(x.zeroBits | y.zeroBits);
  const ones = i64(x.oneBits & y.oneBits);
  return IntType.half(x.width, least('and', x, y), greatest('and', x, y), zeros, ones);
}

function orHalves(x: IntType, y: IntType): IntType {
  const zeros = i64(x.zeroBits & y.zeroBits);
  const ones = i64(x.oneBits | y.oneBits);
  return IntType.half(x.width, least('or', x, y), greatest('or', x, y), zeros, ones);
}

// x ^ y equals both (x & ~y) + (~x & y) and (x | y) - (x & y). Each term is bounded on its own.
function xorHalves(x: IntType, y: IntType): IntResult {
  const lo = i64(least('and', x, not(y)) + least('and', not(x), y));
  const hi = i64(greatest('or', x, y) - least('and', x, y));
  const zeros = i64((x.zeroBits & y.zeroBits) | (x.oneBits & y.oneBits));
  const ones = i64((x.zeroBits & y.oneBits) | (x.oneBits & y.zeroBits));
  return IntType.withinHalf(x.width, lo, hi, zeros, ones) ?? EMPTY;
}

function least(op: MaskOp, x: IntType, y: IntType): bigint {
  if (y.isConstant) return combine(op, raise(x, decidingBits(op, y.lo)), y.lo);
  return smin(raiseInTurn(op, x, y), raiseInTurn(op, y, x));
}

function greatest(op: MaskOp, x: IntType, y: IntType): bigint {
  if (y.isConstant) return combine(op, lower(x, decidingBits(op, y.lo)), y.lo);
  return smax(lowerInTurn(op, x, y), lowerInTurn(op, y, x));
}

function raiseInTurn(op: MaskOp, first: IntType, second: IntType): bigint {
  const member = raise(first, decidingBits(op, second.lo));
  return combine(op, member, raise(second, decidingBits(op, member)));
}

function lowerInTurn(op: MaskOp, first: IntType, second: IntType): bigint {
  const member = lower(first, decidingBits(op, second.hi));
  return combine(op, member, lower(second, decidingBits(op, member)));
}

/** The bits of the result that one operand decides alone. */
function decidingBits(op: MaskOp, operand: bigint): bigint {
  return op === 'or' ? operand : i64(operand ^ -1n);
}

function combine(op: MaskOp, a: bigint, b: bigint): bigint {
  return op === 'or' ? i64(a | b) : i64(a & b);
}

/** The member that sets the highest of the `spare` bits that `lo` can, and as few as possible below it. */
function raise(half: IntType, spare: bigint): bigint {
  const changing = i64(smear(i64(spare & ((half.lo | half.zeroBits) ^ -1n))));
  return i64((half.lo & (changing ^ -1n)) | (changing ^ (changing >> 1n)) | half.oneBits);
}

/** The member that clears the highest of the `spare` bits that `hi` can, and as few as possible below it. */
function lower(half: IntType, spare: bigint): bigint {
  const changing = i64(smear(i64(spare & half.hi & freeBits(half))));
  return i64((half.hi | changing) & (((changing ^ (changing >> 1n)) | half.zeroBits) ^ -1n));
}
