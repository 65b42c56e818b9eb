import type { NoWrap } from '../graph/graph.js';
import { shiftAmount } from '../graph/int-semantics.js';
import type { Op } from '../graph/op.js';
import { abs, max } from '../internal/integers.js';
import { fitsSigned } from '../internal/width.js';
import { FloatType } from '../type/float-type.js';
import { IntType } from '../type/int-type.js';
import { ANY, type Type } from '../type/type.js';
import { refineFloatOperand } from './refine-float-operand.js';
import { truthOfType } from './transfer/compare.js';
import { transferUnchecked as transfer } from './transfer/index.js';

/**
 * A type that holds operand `index` whenever the operation's result is in `result`: the reverse of a
 * transfer function. `ANY` where nothing follows.
 */
export function refineOperand(
  { op, noWrap }: { op: Op; noWrap: NoWrap | undefined },
  result: Type,
  operands: readonly Type[],
  index: number,
): Type {
  if (result instanceof FloatType) return refineFloatOperand(op, result, operands, index);
  const operand = operands[index];
  if (!(result instanceof IntType && operand instanceof IntType)) return ANY;
  if (operands.length === 1) return unaryOperand(op, result, operand);
  const other = operands[1 - index];
  if (!(other instanceof IntType)) return ANY;
  if (op === 'shl' || op === 'lshr' || op === 'ashr') {
    return index === 0 && other.isConstant ? shiftedOperand(op, result, operand, other, noWrap) : ANY;
  }
  if (op === 'sdiv' || op === 'udiv' || op === 'srem' || op === 'urem') {
    return index === 0 ? dividend(op, result, operand, other) : ANY;
  }
  if (op === 'mul') return factor(result, operand, other, noWrap);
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
  const { width } = result;
  if (operand.lo >= width.min && operand.hi <= width.max) return transfer('sext', operand.kind, [result]);
  if (operand.uhi <= width.unsignedMax) return transfer('zext', operand.kind, [result]);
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

/** A product that does not wrap can be divided again, unless the other factor may have been zero. */
function factor(product: IntType, operand: IntType, other: IntType, noWrap: NoWrap | undefined): Type {
  if (!truthOfType(product) && !truthOfType(other)) return ANY;
  const { kind, width } = product;
  if (noWrap === 'signed' || noWrap === 'both' || magnitude(operand) * magnitude(other) <= width.max) {
    return transfer('sdiv', kind, [product, other]);
  }
  const fitsUnsigned = noWrap === 'unsigned' || operand.uhi * other.uhi <= width.unsignedMax;
  return fitsUnsigned ? transfer('udiv', kind, [product, other]) : ANY;
}

function magnitude({ lo, hi }: IntType): bigint {
  return max(abs(lo), abs(hi));
}

/** The dividend is the quotient times the divisor, which may wrap, plus the remainder, which never does. */
function dividend(
  op: 'sdiv' | 'udiv' | 'srem' | 'urem',
  result: IntType,
  operand: IntType,
  divisor: IntType,
): Type {
  const { kind } = result;
  const isSigned = op === 'sdiv' || op === 'srem';
  const typeOf = (part: typeof op): Type => (part === op ? result : transfer(part, kind, [operand, divisor]));
  const multiple = transfer('mul', kind, [typeOf(isSigned ? 'sdiv' : 'udiv'), divisor]);
  return transfer(
    'add',
    kind,
    [multiple, typeOf(isSigned ? 'srem' : 'urem')],
    isSigned ? 'signed' : 'unsigned',
  );
}

function shiftedOperand(
  op: 'shl' | 'lshr' | 'ashr',
  result: IntType,
  operand: IntType,
  count: IntType,
  noWrap: NoWrap | undefined,
): Type {
  const { kind, width } = result;
  const amount = shiftAmount(width, count.width, count.lo);
  if (op !== 'shl') {
    const lostBits = IntType.interval(width, 0n, (1n << amount) - 1n);
    return transfer('add', kind, [transfer('shl', kind, [result, count]), lostBits]);
  }
  // A left shift that loses nothing can be undone.
  const keepsSign = fitsSigned(width, operand.lo << amount) && fitsSigned(width, operand.hi << amount);
  if (keepsSign || noWrap === 'signed' || noWrap === 'both') return transfer('ashr', kind, [result, count]);
  if (noWrap === 'unsigned' || operand.uhi << amount <= width.unsignedMax) {
    return transfer('lshr', kind, [result, count]);
  }
  return IntType.of(kind, { zeros: result.zeros >> amount, ones: result.ones >> amount });
}
