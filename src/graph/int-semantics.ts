// What the integer operations mean. Operands and results are signed values of their width.

import { toUnsigned, type Width, wrap } from '../internal/width.js';
import {
  bitLength,
  countOnes,
  i64,
  isBelow,
  smax,
  smin,
  trailingZeros,
  umax,
  umin,
} from '../internal/word.js';
import type { IntBinaryOp, IntComparisonOp, IntUnaryOp, ShiftOp } from './op.js';

/** The result, or undefined for a division by zero. */
export function applyIntBinary(op: IntBinaryOp, width: Width, a: bigint, b: bigint): bigint | undefined {
  switch (op) {
    case 'add':
      return wrap(width, a + b);
    case 'sub':
      return wrap(width, a - b);
    case 'mul':
      return wrap(width, a * b);
    case 'sdiv':
      return b === 0n ? undefined : wrap(width, a / b);
    case 'srem':
      return b === 0n ? undefined : a % b;
    case 'udiv':
      return b === 0n ? undefined : wrap(width, toUnsigned(width, a) / toUnsigned(width, b));
    case 'urem':
      return b === 0n ? undefined : wrap(width, toUnsigned(width, a) % toUnsigned(width, b));
    case 'and':
      return a & b;
    case 'or':
      return a | b;
    case 'xor':
      return a ^ b;
    case 'smin':
      return smin(a, b);
    case 'smax':
      return smax(a, b);
    case 'umin':
      return umin(a, b);
    case 'umax':
      return umax(a, b);
  }
}

/** How far a count of `countWidth` moves a value of `width`. */
export function shiftAmount(width: Width, countWidth: Width, count: bigint): bigint {
  return toUnsigned(countWidth, count) % BigInt(width.bits);
}

/** The result, for an amount that is below the width. */
export function applyShift(op: ShiftOp, width: Width, value: bigint, amount: bigint): bigint {
  const bits = toUnsigned(width, value);
  switch (op) {
    case 'shl':
      return wrap(width, bits << amount);
    case 'lshr':
      return wrap(width, bits >> amount);
    case 'ashr':
      return value >> amount;
    case 'rotl':
      return wrap(width, (bits << amount) | (bits >> (BigInt(width.bits) - amount)));
    case 'rotr':
      return wrap(width, (bits >> amount) | (bits << (BigInt(width.bits) - amount)));
  }
}

/** The result. The absolute value of the minimum wraps, and zero has as many leading and trailing zeros as bits. */
export function applyIntUnary(op: IntUnaryOp, width: Width, value: bigint): bigint {
  switch (op) {
    case 'neg':
      return wrap(width, -value);
    case 'not':
      return ~value;
    case 'abs':
      return value < 0n ? wrap(width, -value) : value;
    case 'clz':
      return value < 0n ? 0n : wrap(width, BigInt(width.bits - bitLength(value)));
    case 'ctz':
      return wrap(width, BigInt(Math.min(trailingZeros(value), width.bits)));
    case 'popcnt':
      return wrap(width, BigInt(countOnes(i64(toUnsigned(width, value)))));
    case 'bswap':
      return swapBytes(width, value);
  }
}

function swapBytes(width: Width, value: bigint): bigint {
  let swapped = 0n;
  for (let shift = 0n; shift < width.bits; shift += 8n)
    swapped = (swapped << 8n) | ((value >> shift) & 0xffn);
  return wrap(width, swapped);
}

/** Whether the comparison holds. */
export function compareInts(op: IntComparisonOp, a: bigint, b: bigint): boolean {
  switch (op) {
    case 'eq':
      return a === b;
    case 'ne':
      return a !== b;
    case 'slt':
      return a < b;
    case 'sle':
      return a <= b;
    case 'ult':
      return isBelow(a, b);
    case 'ule':
      return !isBelow(b, a);
  }
}

/** A truth as an integer of this width: 0 or 1, where the 1 of an `i1` is -1 when signed. */
export function fromTruth(width: Width, truth: boolean): bigint {
  return truth ? wrap(width, 1n) : 0n;
}
