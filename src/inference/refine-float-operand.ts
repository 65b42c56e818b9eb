// Every rule here works on bounds. Rounding keeps order and leaves an operand as it is, so a bound that
// holds of the operand exactly still holds when it is computed in doubles.

import type { Op } from '../graph/op.js';
import { FLOAT_FORMATS, nextDown, nextUp } from '../internal/float.js';
import type { FloatKind } from '../internal/kind.js';
import { FloatType } from '../type/float-type.js';
import { IntType } from '../type/int-type.js';
import { ANY, EMPTY, type Type } from '../type/type.js';
import { arc } from './transfer/arc.js';
import { transferUnchecked as transfer } from './transfer/index.js';
import { clip, signedRange, unsignedRange } from './transfer/range.js';

/** `refineOperand` for an operation that gives a float. */
export function refineFloatOperand(
  op: Op,
  result: FloatType,
  operands: readonly Type[],
  index: number,
): Type {
  const operand = operands[index];
  if (operand instanceof IntType) return convertedInteger(op === 'sitofp', result, operand);
  if (!(operand instanceof FloatType)) return ANY;
  const { kind } = operand;
  const { lo, hi, least, greatest, integersOnly, mayBeNegativeZero, mayBeNaN } = result;
  if (op === 'fneg') return transfer(op, kind, [result]);
  if (op === 'fabs') return operand.join(result).meet(operand.join(transfer('fneg', kind, [result])));
  if (op === 'fpext') return FloatType.canonical(kind, lo, hi, integersOnly, mayBeNegativeZero, mayBeNaN);
  // The other operations give NaN if an operand is NaN, but for the two that pass over it.
  if (mayBeNaN || op === 'fminnum' || op === 'fmaxnum') return ANY;
  if (op === 'fmin') return FloatType.fromParts(kind, { lo: least });
  if (op === 'fmax') return FloatType.fromParts(kind, { hi: greatest });
  if (op === 'fceil' || op === 'ffloor' || op === 'ftrunc' || op === 'fnearest') {
    return numbers(kind, op === 'ffloor' ? least : least - 1, op === 'fceil' ? greatest : greatest + 1);
  }
  const other = operands[1 - index];
  if ((op === 'fadd' || op === 'fsub') && other instanceof FloatType)
    return summand(op, result, other, index);
  return numbers(kind, -Infinity, Infinity);
}

/** Before it was rounded, the result lay between the neighbours of its bounds. */
function summand(op: 'fadd' | 'fsub', result: FloatType, other: FloatType, index: number): Type {
  const { kind, least, greatest } = result;
  const from = least === -Infinity ? least : nextDown(kind, least);
  const to = greatest === Infinity ? greatest : nextUp(kind, greatest);
  if (op === 'fadd') return numbers(kind, from - other.greatest, to - other.least);
  if (index === 0) return numbers(kind, from + other.least, to + other.greatest);
  return numbers(kind, other.least - to, other.greatest - from);
}

/** The floats in a range, with both zeros or neither. An end that is NaN, as from two infinities, is no limit. */
function numbers(kind: FloatKind, from: number, to: number): Type {
  const lo = Number.isNaN(from) ? -Infinity : from;
  const hi = Number.isNaN(to) ? Infinity : to;
  return FloatType.canonical(kind, lo, hi, false, lo <= 0 && hi >= 0, false);
}

/** A bound carries over if it is so small that the integers around it convert exactly. */
function convertedInteger(isSigned: boolean, { kind, lo, hi }: FloatType, operand: IntType): Type {
  const { integralFrom } = FLOAT_FORMATS[kind];
  const range = isSigned ? signedRange(operand) : unsignedRange(operand);
  const { least, greatest } = clip(
    range,
    Math.abs(lo) <= integralFrom ? BigInt(Math.ceil(lo)) : range.least,
    Math.abs(hi) <= integralFrom ? BigInt(Math.floor(hi)) : range.greatest,
  );
  return least <= greatest ? arc(operand.width, least, greatest) : EMPTY;
}
