import { applyFloatBinary, applyFloatUnary } from '../../graph/float-semantics.js';
import type { FloatBinaryOp, FloatUnaryOp } from '../../graph/op.js';
import { nextDown, roundTo } from '../../internal/float.js';
import type { FloatKind } from '../../internal/kind.js';
import { FloatType } from '../../type/float-type.js';
import { EMPTY, type Type } from '../../type/type.js';
import { between, hasNumbers, overPieces, type Piece, piecesOf } from './float-pieces.js';

type ArithmeticOp = 'fadd' | 'fsub' | 'fmul' | 'fdiv' | 'frem';

/** Negation, absolute value, square root or rounding. */
export function floatUnary(op: FloatUnaryOp, type: FloatType): Type {
  const { kind } = type;
  const apply = (value: number): number => roundTo(kind, applyFloatUnary(op, value));
  return overPieces(type, ({ lo, hi, integersOnly }) => {
    const givesIntegers = op === 'fneg' || op === 'fabs' ? integersOnly : op !== 'fsqrt';
    return between(kind, apply(lo), apply(hi), givesIntegers);
  });
}

/** A sum, difference, product, quotient or remainder. */
export function floatArithmetic(op: ArithmeticOp, a: FloatType, b: FloatType): Type {
  const all = FloatType.all(a.kind);
  if (op !== 'frem' && a.equals(all) && b.equals(all)) return all;
  const others = piecesOf(b);
  return overPieces(a, (x) => {
    let result: Type = EMPTY;
    for (const y of others)
      result = result.meet(op === 'frem' ? remainder(a.kind, x, y) : corners(op, a.kind, x, y));
    return result;
  });
}

/** A minimum or maximum of either family: each operand, cut off at the other's bound. It is optimal. */
export function floatMinMax(op: Exclude<FloatBinaryOp, ArithmeticOp>, a: FloatType, b: FloatType): Type {
  const isMin = op === 'fmin' || op === 'fminnum';
  const ignoresNaN = op === 'fminnum' || op === 'fmaxnum';
  const chosenOver = (type: FloatType, other: FloatType): Type => {
    if (ignoresNaN && other.mayBeNaN) return type;
    if (!hasNumbers(other)) return other;
    const lo = isMin ? -Infinity : other.least;
    const hi = isMin ? other.greatest : Infinity;
    return type.join(FloatType.fromParts(type.kind, { lo, hi, mayBeNaN: !ignoresNaN }));
  };
  return chosenOver(a, b).meet(chosenOver(b, a));
}

function corners(op: ArithmeticOp, kind: FloatKind, x: Piece, y: Piece): Type {
  const p = applyFloatBinary(op, x.lo, y.lo);
  const q = applyFloatBinary(op, x.lo, y.hi);
  const r = applyFloatBinary(op, x.hi, y.lo);
  const s = applyFloatBinary(op, x.hi, y.hi);
  // An integer that must be rounded is so large that its neighbours are integers too.
  const givesIntegers = op !== 'fdiv' && x.integersOnly && y.integersOnly;
  return between(
    kind,
    roundTo(kind, Math.min(p, q, r, s)),
    roundTo(kind, Math.max(p, q, r, s)),
    givesIntegers,
  );
}

// The one operation that is not monotone. Its result has the sign of x, and is no larger than x and smaller than y.
function remainder(kind: FloatKind, x: Piece, y: Piece): Type {
  const sample = applyFloatBinary('frem', x.lo, y.lo);
  if (Number.isNaN(sample) || (x.lo === x.hi && y.lo === y.hi)) return FloatType.constant(kind, sample);
  const largest = Math.max(-x.lo, x.hi);
  if (largest < Math.min(Math.abs(y.lo), Math.abs(y.hi))) return between(kind, x.lo, x.hi, x.integersOnly);
  const limit = Math.min(largest, nextDown(kind, Math.max(-y.lo, y.hi)));
  const sign = Math.sign(x.lo);
  return between(kind, sign * 0, sign * limit, x.integersOnly && y.integersOnly);
}
