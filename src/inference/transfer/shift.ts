// A shift by a range of counts is the union of the shifts by each, of which there are at most 64.

import type { NoWrap } from '../../graph/graph.js';
import { shiftAmount } from '../../graph/int-semantics.js';
import type { ShiftOp } from '../../graph/op.js';
import { widthOf, wrap } from '../../internal/width.js';
import { firstMatching } from '../../type/int-bits.js';
import { IntType } from '../../type/int-type.js';
import { EMPTY } from '../../type/type.js';
import { or } from './bitwise.js';
import { shiftLeft, shiftRight, shiftRightUnsigned } from './constant-shift.js';
import { unsignedRemainder } from './divide.js';
import { halvesOf, type IntResult, isFull, overHalves, union } from './halves.js';
import { zeroExtend } from './resize.js';

/** A shift or a rotation. Only `shl` heeds `noWrap`. */
export function shift(op: ShiftOp, value: IntType, count: IntType, noWrap?: NoWrap): IntResult {
  if (count.isConstant) return shiftBy(op, value, shiftAmount(value.width, count.width, count.lo), noWrap);
  let result: IntResult = EMPTY;
  let covered: IntResult = EMPTY;
  // Taken apart, the halves keep the gap in counts like -7..0. Those of a wide count repeat each other.
  for (const half of halvesOf(count)) {
    const amounts = amountsOf(half, value);
    if (!amounts.isSubsetOf(covered)) result = union(result, shiftByEach(op, value, amounts, noWrap));
    covered = amounts;
  }
  return result;
}

/** The counts modulo the width of the value, at 64 bits because that width may not fit their own. */
function amountsOf(count: IntType, value: IntType): IntResult {
  const word = widthOf('i64');
  const wide = count.width === word ? count : zeroExtend(count, word);
  return unsignedRemainder(wide, IntType.single(word, BigInt(value.width.bits)));
}

function shiftByEach(op: ShiftOp, value: IntType, amounts: IntResult, noWrap?: NoWrap): IntResult {
  if (amounts.kind === 'empty') return amounts;
  let result: IntResult = EMPTY;
  for (let amount = amounts.lo; amount <= amounts.hi; amount++) {
    if (firstMatching(amount, amounts.zeroBits, amounts.oneBits) !== amount) continue;
    result = union(result, shiftBy(op, value, amount, noWrap));
    if (result.kind !== 'empty' && isFull(result)) break;
  }
  return result;
}

function shiftBy(op: ShiftOp, value: IntType, amount: bigint, noWrap?: NoWrap): IntResult {
  if (amount === 0n) return value;
  switch (op) {
    case 'shl': {
      const operand = noWrap === undefined ? value : fittingAfterShift(value, amount, noWrap);
      return operand.kind === 'empty' ? operand : shiftLeft(operand, amount);
    }
    case 'lshr':
      return shiftRightUnsigned(value, amount);
    case 'ashr':
      return shiftRight(value, amount);
    case 'rotl':
      return rotateLeft(value, amount);
    case 'rotr':
      return rotateLeft(value, BigInt(value.width.bits) - amount);
  }
}

/** The members that lose nothing in a left shift. */
function fittingAfterShift(value: IntType, amount: bigint, noWrap: NoWrap): IntResult {
  const { width } = value;
  const lo = noWrap === 'signed' ? width.min >> amount : 0n;
  const hi = wrap(width, (noWrap === 'unsigned' ? width.unsignedMax : width.max) >> amount);
  return value.join(IntType.interval(width, lo, hi));
}

function rotateLeft(value: IntType, amount: bigint): IntResult {
  return isFull(value) ? value : overHalves(value, rotateHalfLeft, amount);
}

function rotateHalfLeft(x: IntType, amount: bigint): IntResult {
  const moved = shiftLeft(x, amount);
  return moved.kind === 'empty' ? moved : or(moved, shiftRightUnsigned(x, BigInt(x.width.bits) - amount));
}
