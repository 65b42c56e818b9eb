import { shiftAmount } from '../graph/int-semantics.js';
import type { Op } from '../graph/op.js';
import { type Width, wrap } from '../internal/width.js';
import { FloatType } from '../type/float-type.js';
import { IntType } from '../type/int-type.js';
import { ANY, type Type } from '../type/type.js';
import { transferUnchecked as transfer } from './transfer/index.js';

/** The float operations that give NaN whenever an operand is NaN, and that have no better rule. */
const SPREADS_NAN: readonly Op[] = [
  ...(['fadd', 'fsub', 'fmul', 'fdiv', 'frem', 'fsqrt', 'fptrunc'] as const),
  ...(['fceil', 'ffloor', 'ftrunc', 'fnearest'] as const),
];

/**
 * A type that holds operand `index` whenever the operation's result is in `result`: the reverse of a
 * transfer function. `ANY` where nothing follows.
 */
export function refineOperand(op: Op, result: Type, operands: readonly Type[], index: number): Type {
  const operand = operands[index];
  if (result instanceof FloatType && operand instanceof FloatType) return floatOperand(op, result, operand);
  if (!(result instanceof IntType && operand instanceof IntType)) return ANY;
  if (operands.length === 1) return unaryOperand(op, result, operand);
  const other = operands[1 - index];
  if (!(other instanceof IntType)) return ANY;
  if (op === 'shl' || op === 'lshr' || op === 'ashr') {
    return index === 0 && other.isConstant ? shiftedOperand(op, result, operand, other) : ANY;
  }
  return binaryOperand(op, result, other, index === 0);
}

function unaryOperand(op: Op, result: IntType, operand: IntType): Type {
  const { kind } = operand;
  if (op === 'neg' || op === 'not' || op === 'bswap') return transfer(op, kind, [result]);
  if (op === 'abs') return operand.join(result).meet(operand.join(transfer('neg', kind, [result])));
  if (op === 'sext' || op === 'zext') return transfer('trunc', kind, [result]);
  return op === 'trunc' ? truncatedOperand(result, operand) : ANY;
}

/** The low bits come back always, and the whole value where the truncation lost nothing. */
function truncatedOperand(result: IntType, operand: IntType): Type {
  const { min, max, unsignedMax } = result.width;
  if (operand.lo >= min && operand.hi <= max) return transfer('sext', operand.kind, [result]);
  if (operand.uhi <= unsignedMax) return transfer('zext', operand.kind, [result]);
  return IntType.of(operand.kind, { ulo: result.ulo, zeros: result.zeros, ones: result.ones });
}

function binaryOperand(op: Op, result: IntType, other: IntType, isLeft: boolean): Type {
  const { kind } = result;
  if (op === 'add') return transfer('sub', kind, [result, other]);
  if (op === 'sub')
    return isLeft ? transfer('add', kind, [result, other]) : transfer('sub', kind, [other, result]);
  if (op === 'xor') return transfer('xor', kind, [result, other]);
  if (op === 'and')
    return IntType.of(kind, { ulo: result.ulo, zeros: result.zeros & other.ones, ones: result.ones });
  if (op === 'or')
    return IntType.of(kind, { uhi: result.uhi, zeros: result.zeros, ones: result.ones & other.zeros });
  if (op !== 'smin' && op !== 'smax' && op !== 'umin' && op !== 'umax') return ANY;
  // The result is one of the operands, and bounds both.
  if (other.join(result).isEmpty) return result;
  if (op === 'smin') return IntType.of(kind, { lo: result.lo });
  if (op === 'smax') return IntType.of(kind, { hi: result.hi });
  return IntType.of(kind, op === 'umin' ? { ulo: result.ulo } : { uhi: result.uhi });
}

function shiftedOperand(
  op: 'shl' | 'lshr' | 'ashr',
  result: IntType,
  operand: IntType,
  count: IntType,
): Type {
  const { kind, width } = result;
  const amount = shiftAmount(width, count.width, count.lo);
  if (op !== 'shl') {
    const lostBits = IntType.interval(width, 0n, (1n << amount) - 1n);
    return transfer('add', kind, [transfer('shl', kind, [result, count]), lostBits]);
  }
  // A left shift that loses nothing can be undone.
  if (fitsSigned(width, operand.lo << amount) && fitsSigned(width, operand.hi << amount)) {
    return transfer('ashr', kind, [result, count]);
  }
  if (operand.uhi << amount <= width.unsignedMax) return transfer('lshr', kind, [result, count]);
  return IntType.of(kind, { zeros: result.zeros >> amount, ones: result.ones >> amount });
}

function fitsSigned(width: Width, value: bigint): boolean {
  return wrap(width, value) === value;
}

function floatOperand(op: Op, result: FloatType, operand: FloatType): Type {
  const { kind } = operand;
  const { lo, hi, integersOnly, mayBeNegativeZero, mayBeNaN } = result;
  if (op === 'fneg') return transfer(op, kind, [result]);
  if (op === 'fabs') return operand.join(result).meet(operand.join(transfer('fneg', kind, [result])));
  if (op === 'fpext') return FloatType.canonical(kind, lo, hi, integersOnly, mayBeNegativeZero, mayBeNaN);
  if (mayBeNaN) return ANY;
  if (op === 'fmin') return FloatType.of(kind, { lo: result.least });
  if (op === 'fmax') return FloatType.of(kind, { hi: result.greatest });
  return SPREADS_NAN.includes(op) ? FloatType.range(kind, -Infinity, Infinity) : ANY;
}
