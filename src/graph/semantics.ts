import { mistake } from '../internal/arguments.js';
import { integerToFloat, roundTo } from '../internal/float.js';
import type { FloatKind, Kind } from '../internal/kind.js';
import { isKind, toUnsigned, widthOf, wrap } from '../internal/width.js';
import { applyFloatBinary, applyFloatUnary, compareFloats, floatToInt } from './float-semantics.js';
import {
  applyIntBinary,
  applyIntUnary,
  applyShift,
  compareInts,
  fromTruth,
  shiftAmount,
} from './int-semantics.js';
import type { Op } from './op.js';
import { toValue } from './read.js';
import { isOp, signatureProblem } from './signature.js';

/** An integer as a signed bigint, a float as a number, or a reference as its address in a bigint. */
export type Value = bigint | number;

/** A value with its kind. */
export interface Operand {
  /** The kind of the value. */
  readonly kind: Kind;
  /** The value. */
  readonly value: Value;
}

/** An operation whose result follows from its operands alone. */
export type ComputedOp = Exclude<Op, 'opaque' | 'const' | 'phi'>;

/** Whether the result of the operation follows from its operands alone. */
export function isComputed(op: Op): op is ComputedOp {
  return op !== 'opaque' && op !== 'const' && op !== 'phi';
}

/**
 * The result, of the given kind, of one operation. It is undefined where there is none: after a division
 * by zero, a trapping conversion, or a `pi` whose condition is false. Integers may come signed or unsigned.
 */
export function evaluateOp(op: ComputedOp, kind: Kind, operands: readonly Operand[]): Value | undefined {
  if (!isOp(op) || !isComputed(op)) throw new TypeError(mistake('op', 'an operation on operands', op));
  if (!isKind(kind)) throw new TypeError(mistake('kind', 'a known kind', kind));
  const problem = signatureProblem(op, kind, operands);
  if (problem !== undefined) throw new TypeError(problem);
  const checked = operands.map((operand, index) => ({
    kind: operand.kind,
    value: toValue(operand.kind, operand.value, `operand ${index}`),
  }));
  return applyOp(op, kind, checked);
}

/** `evaluateOp` for operands that match the signature, with integers signed and floats rounded. */
export function applyOp(op: ComputedOp, kind: Kind, operands: readonly Operand[]): Value | undefined {
  const [first, second = first, third = first] = operands as [Operand, ...Operand[]];
  // The signature says which of these two views of the operands is the true one.
  const [a, b] = [first.value as bigint, second.value as bigint];
  const [x, y] = [first.value as number, second.value as number];
  const floatKind = kind as FloatKind;
  switch (op) {
    case 'copy':
      return first.value;
    case 'pi':
      return b === 0n ? undefined : first.value;
    case 'select':
      return a === 0n ? third.value : second.value;
    case 'offset':
      return wrap(widthOf(second.kind), a + b);
    case 'eqz':
      return fromTruth(widthOf(kind), a === 0n);
    case 'add':
    case 'sub':
    case 'mul':
    case 'sdiv':
    case 'udiv':
    case 'srem':
    case 'urem':
    case 'and':
    case 'or':
    case 'xor':
    case 'smin':
    case 'smax':
    case 'umin':
    case 'umax':
      return applyIntBinary(op, widthOf(kind), a, b);
    case 'shl':
    case 'lshr':
    case 'ashr':
    case 'rotl':
    case 'rotr':
      return applyShift(op, widthOf(kind), a, shiftAmount(widthOf(kind), widthOf(second.kind), b));
    case 'neg':
    case 'not':
    case 'abs':
    case 'clz':
    case 'ctz':
    case 'popcnt':
    case 'bswap':
      return applyIntUnary(op, widthOf(kind), a);
    case 'eq':
    case 'ne':
    case 'slt':
    case 'sle':
    case 'ult':
    case 'ule':
      return fromTruth(widthOf(kind), compareInts(op, a, b));
    case 'sext':
    case 'trunc':
      return wrap(widthOf(kind), a);
    case 'zext':
      return toUnsigned(widthOf(first.kind), a);
    case 'fadd':
    case 'fsub':
    case 'fmul':
    case 'fdiv':
    case 'frem':
    case 'fmin':
    case 'fmax':
    case 'fminnum':
    case 'fmaxnum':
      return roundTo(floatKind, applyFloatBinary(op, x, y));
    case 'fneg':
    case 'fabs':
    case 'fsqrt':
    case 'fceil':
    case 'ffloor':
    case 'ftrunc':
    case 'fnearest':
      return roundTo(floatKind, applyFloatUnary(op, x));
    case 'feq':
    case 'fne':
    case 'flt':
    case 'fle':
      return fromTruth(widthOf(kind), compareFloats(op, x, y));
    case 'fpext':
    case 'fptrunc':
      return roundTo(floatKind, x);
    case 'sitofp':
      return integerToFloat(floatKind, a);
    case 'uitofp':
      return integerToFloat(floatKind, toUnsigned(widthOf(first.kind), a));
    case 'fptosi':
    case 'fptoui':
    case 'fptosisat':
    case 'fptouisat':
    case 'fptoimod':
      return floatToInt(op, widthOf(kind), x);
  }
}
