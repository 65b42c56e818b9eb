import type { NoWrap } from '../../graph/graph.js';
import type { Op } from '../../graph/op.js';
import type { FloatKind, Kind } from '../../internal/kind.js';
import { widthOf } from '../../internal/width.js';
import type { FloatType } from '../../type/float-type.js';
import { IntType } from '../../type/int-type.js';
import { ANY, EMPTY, type Type } from '../../type/type.js';
import { absolute, add, negate, subtract } from './add.js';
import { inEither } from './any-kinds.js';
import { countBits, swapBytes } from './bit-counts.js';
import { and, not, or, xor } from './bitwise.js';
import { areEqual, areOrdered, compareFloatTypes, negation, truthOfType, typeOfTruth } from './compare.js';
import { signedDivide, signedRemainder, unsignedDivide, unsignedRemainder } from './divide.js';
import { floatArithmetic, floatMinMax, floatUnary } from './float-arithmetic.js';
import { changePrecision, convertToFloat, convertToInt } from './float-conversions.js';
import { signedMax, signedMin, unsignedMax, unsignedMin } from './min-max.js';
import { multiply } from './multiply.js';
import { withoutWrapping } from './no-wrap.js';
import { signExtend, truncate, zeroExtend } from './resize.js';
import { shift } from './shift.js';

/** An operation whose type follows from the types of its inputs alone. */
export type TransferOp = Exclude<Op, 'const' | 'opaque' | 'pi'>;

/** `transfer` for arguments that are known to match the operation's signature. */
export function transferUnchecked(
  op: TransferOp,
  kind: Kind,
  inputs: readonly Type[],
  noWrap?: NoWrap,
): Type {
  if (op === 'phi') return inputs.reduce(inEither, EMPTY);
  const first = inputs[0] as Type;
  const last = inputs[inputs.length - 1] as Type;
  return op === 'select'
    ? select(first, inputs[1] as Type, last)
    : transferOperands(op, kind, first, last, noWrap);
}

/** `transferUnchecked` without the array. An operation on one operand takes it twice. */
export function transferOperands(
  op: Exclude<TransferOp, 'phi' | 'select'>,
  kind: Kind,
  first: Type,
  second: Type,
  noWrap?: NoWrap,
): Type {
  if (first.kind === 'empty' || second.kind === 'empty') return EMPTY;
  // The signature says which of these two views of the operands is the true one.
  const a = first as IntType;
  const b = second as IntType;
  const x = first as FloatType;
  const y = second as FloatType;
  switch (op) {
    case 'add':
      return noWrap === undefined ? add(a, b) : withoutWrapping(op, a, b, noWrap);
    case 'sub':
      return noWrap === undefined ? subtract(a, b) : withoutWrapping(op, a, b, noWrap);
    case 'mul':
      return noWrap === undefined ? multiply(a, b) : withoutWrapping(op, a, b, noWrap);
    case 'and':
      return and(a, b);
    case 'or':
      return or(a, b);
    case 'xor':
      return xor(a, b);
    case 'shl':
    case 'lshr':
    case 'ashr':
    case 'rotl':
    case 'rotr':
      return shift(op, a, b, noWrap);
    case 'sext':
      return signExtend(a, widthOf(kind));
    case 'zext':
      return zeroExtend(a, widthOf(kind));
    case 'trunc':
      return truncate(a, widthOf(kind));
    case 'smin':
      return signedMin(a, b);
    case 'smax':
      return signedMax(a, b);
    case 'umin':
      return unsignedMin(a, b);
    case 'umax':
      return unsignedMax(a, b);
    case 'sdiv':
      return signedDivide(a, b);
    case 'udiv':
      return unsignedDivide(a, b);
    case 'srem':
      return signedRemainder(a, b);
    case 'urem':
      return unsignedRemainder(a, b);
    case 'eq':
      return typeOfTruth(widthOf(kind), areEqual(first, second));
    case 'ne':
      return typeOfTruth(widthOf(kind), negation(areEqual(first, second)));
    case 'slt':
    case 'sle':
    case 'ult':
    case 'ule':
      return typeOfTruth(widthOf(kind), areOrdered(op, a, b));
    case 'eqz':
      return typeOfTruth(widthOf(kind), negation(truthOfType(a)));
    case 'copy':
      return first;
    case 'offset':
      // An address within an object is not that object, and the lattice knows nothing of addresses.
      return kind === 'ref' ? ANY : IntType.full(b.width);
    case 'neg':
      return negate(a);
    case 'not':
      return not(a);
    case 'abs':
      return absolute(a);
    case 'clz':
    case 'ctz':
    case 'popcnt':
      return countBits(op, a);
    case 'bswap':
      return swapBytes(a);
    case 'fadd':
    case 'fsub':
    case 'fmul':
    case 'fdiv':
    case 'frem':
      return floatArithmetic(op, x, y);
    case 'fmin':
    case 'fmax':
    case 'fminnum':
    case 'fmaxnum':
      return floatMinMax(op, x, y);
    case 'fneg':
    case 'fabs':
    case 'fsqrt':
    case 'fceil':
    case 'ffloor':
    case 'ftrunc':
    case 'fnearest':
      return floatUnary(op, x);
    case 'feq':
    case 'fne':
    case 'flt':
    case 'fle':
      return typeOfTruth(widthOf(kind), compareFloatTypes(op, x, y));
    case 'fpext':
    case 'fptrunc':
      return changePrecision(x, kind as FloatKind);
    case 'sitofp':
    case 'uitofp':
      return convertToFloat(op, a, kind as FloatKind);
    case 'fptosi':
    case 'fptoui':
    case 'fptosisat':
    case 'fptouisat':
    case 'fptoimod':
      return convertToInt(op, x, widthOf(kind));
  }
}

// The arm that is not chosen need not have a value, so an empty arm does not empty the result.
function select(condition: Type, ifTrue: Type, ifFalse: Type): Type {
  if (condition.kind === 'empty') return EMPTY;
  const truth = truthOfType(condition as IntType);
  return truth === undefined ? inEither(ifTrue, ifFalse) : truth ? ifTrue : ifFalse;
}
