// A float type falls into at most seven pieces: NaN, each infinity, each zero, and the other numbers of
// each sign. On pieces an operation gives NaN always or never, and is monotone in each operand, as is
// rounding. So its results at the ends bound all the others.

import { FLOAT_FORMATS } from '../../internal/float.js';
import type { FloatKind } from '../../internal/kind.js';
import { FloatType } from '../../type/float-type.js';
import { EMPTY, type Type } from '../../type/type.js';

/** One special value, or finite numbers of one sign without zero. */
export interface Piece {
  readonly lo: number;
  readonly hi: number;
  readonly integersOnly: boolean;
}

/** Whether the type holds anything but NaN. */
export function hasNumbers(type: FloatType): boolean {
  return type.lo <= type.hi || type.mayBeNegativeZero;
}

/** The pieces of a type. */
export function piecesOf(type: FloatType): Piece[] {
  const { kind, lo, hi, integersOnly } = type;
  const { largest, tiniest } = FLOAT_FORMATS[kind];
  const pieces: Piece[] = [];
  const addValue = (value: number): void => {
    pieces.push({ lo: value, hi: value, integersOnly: value === 0 });
  };
  const addNumbers = (from: number, to: number): void => {
    const part = FloatType.canonical(kind, Math.max(lo, from), Math.min(hi, to), integersOnly, false, false);
    if (part.kind !== 'empty') pieces.push({ lo: part.lo, hi: part.hi, integersOnly: part.integersOnly });
  };
  if (type.mayBeNaN) addValue(Number.NaN);
  if (lo === -Infinity) addValue(-Infinity);
  if (lo < 0) addNumbers(-largest, -tiniest);
  if (type.mayBeNegativeZero) addValue(-0);
  if (lo <= 0 && hi >= 0) addValue(0);
  if (hi > 0) addNumbers(tiniest, largest);
  if (hi === Infinity) addValue(Infinity);
  return pieces;
}

/** Unites a rule's results on the pieces of a type. */
export function overPieces(type: FloatType, rule: (piece: Piece) => Type): Type {
  return piecesOf(type).reduce<Type>((result, piece) => result.meet(rule(piece)), EMPTY);
}

/**
 * The floats from one result to another, in either order, or NaN if they are NaN. It holds -0 only as
 * an end: the only results that run through zero are sums, and a sum that cancels is 0.
 */
export function between(kind: FloatKind, one: number, another: number, finiteAreIntegers: boolean): Type {
  const lo = Math.min(one, another);
  const hi = Math.max(one, another);
  if (Number.isNaN(lo)) return FloatType.constant(kind, lo);
  const integersOnly = finiteAreIntegers && lo > -Infinity && hi < Infinity;
  return FloatType.fromParts(kind, {
    lo,
    hi,
    integersOnly,
    mayBeNegativeZero: Object.is(lo, -0) || Object.is(hi, -0),
  });
}
