import { floatToInt } from '../../graph/float-semantics.js';
import type { FloatToIntOp } from '../../graph/op.js';
import { integerToFloat, roundTo } from '../../internal/float.js';
import type { FloatKind } from '../../internal/kind.js';
import type { Width } from '../../internal/width.js';
import type { FloatType } from '../../type/float-type.js';
import { IntType } from '../../type/int-type.js';
import { EMPTY, type Type } from '../../type/type.js';
import { arc } from './arc.js';
import { between, overPieces, type Piece } from './float-pieces.js';
import type { IntResult } from './halves.js';

/** The nearest floats of another precision. */
export function changePrecision(type: FloatType, kind: FloatKind): Type {
  return overPieces(type, ({ lo, hi, integersOnly }) =>
    between(kind, roundTo(kind, lo), roundTo(kind, hi), integersOnly),
  );
}

/** The floats nearest to some integers. */
export function convertToFloat(op: 'sitofp' | 'uitofp', type: IntType, kind: FloatKind): Type {
  const [least, greatest] = op === 'sitofp' ? [type.lo, type.hi] : [type.ulo, type.uhi];
  return between(kind, integerToFloat(kind, least), integerToFloat(kind, greatest), true);
}

/** The integer parts of some floats. A value that traps gives nothing. */
export function convertToInt(op: FloatToIntOp, type: FloatType, width: Width): Type {
  return overPieces(type, (piece) => convertPiece(op, piece, width));
}

function convertPiece(op: FloatToIntOp, { lo, hi }: Piece, width: Width): IntResult {
  if (op === 'fptoimod' && lo < hi) {
    const [least, greatest] = [BigInt(Math.trunc(lo)), BigInt(Math.trunc(hi))];
    return greatest - least < width.modulus ? arc(width, least, greatest) : IntType.full(width);
  }
  const from = floatToInt(op, width, lo);
  const to = floatToInt(op, width, hi);
  // If the end that is nearer to zero traps, all do. If only the other does, results run up to the limit.
  if (from === undefined && to === undefined) return EMPTY;
  const [least, greatest] = op === 'fptosi' ? [width.min, width.max] : [0n, width.unsignedMax];
  return arc(width, from ?? least, to ?? greatest);
}
