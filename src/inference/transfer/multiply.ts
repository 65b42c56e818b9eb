import { type Width, wrap } from '../../internal/width.js';
import { i64, lowestBit } from '../../internal/word.js';
import { IntType } from '../../type/int-type.js';
import { EMPTY } from '../../type/type.js';
import { arcWithBits, withBits } from './arc.js';
import { exponentOf, shiftLeft } from './constant-shift.js';
import {
  aboveTrailingZeros,
  freeBits,
  type IntResult,
  isFull,
  overHalfPairs,
  union,
  withoutZero,
} from './halves.js';
import { productRange, signedRange } from './range.js';
import { greatestResidue, leastResidue, type Progression } from './residues.js';

/** Products that go round more often than this come so near the extremes that exact bounds do not pay. */
const MOST_LAPS = 256n;

/** The wrapping product. */
export function multiply(a: IntType, b: IntType): IntResult {
  return isFull(a) ? multiplesOf(b) : isFull(b) ? multiplesOf(a) : overHalfPairs(a, b, multiplyHalves);
}

/** Of a product with an arbitrary integer, only the factor's trailing zeros are left. */
function multiplesOf(factor: IntType): IntResult {
  return withBits(factor.width, 0n, aboveTrailingZeros(factor));
}

// Zero is set apart, as it would fill the gap between itself and the other products.
function multiplyHalves(a: IntType, b: IntType): IntResult {
  const x = withoutZero(a);
  const y = withoutZero(b);
  const zero = x === a && y === b ? EMPTY : IntType.single(a.width, 0n);
  if (x === undefined || y === undefined) return zero;
  return union(zero, x.isConstant ? multiplyNonZero(y, x) : multiplyNonZero(x, y));
}

// If only one factor is a constant, it is `y`. The paths for a constant keep the rule monotone: each
// knows all that the general one does, and smaller operands that take one path never fall back to a weaker one.
function multiplyNonZero(x: IntType, y: IntType): IntResult {
  const { width } = x;
  const exponent = exponentOf(y);
  if (exponent !== undefined) return shiftLeft(x, exponent);
  const { least, greatest } = productRange(signedRange(x), signedRange(y));
  // (x.lo + i * xStep) * (y.lo + j * yStep) differs from x.lo * y.lo by multiples of these three.
  const xStep = lowestBit(freeBits(x));
  const yStep = lowestBit(freeBits(y));
  const unknown = i64(0n - lowestBit(i64((x.lo * yStep) | (y.lo * xStep) | (xStep * yStep))));
  if (least >= width.min && greatest <= width.max) return arcWithBits(width, least, greatest, least, unknown);
  const laps = (greatest - least) / width.modulus;
  if (y.isConstant && !x.isConstant && laps < MOST_LAPS) {
    return wrapProgression(width, { least, greatest, step: xStep * (y.lo < 0n ? -y.lo : y.lo) }, unknown);
  }
  return laps > 0n ? withBits(width, least, unknown) : arcWithBits(width, least, greatest, least, unknown);
}

/** The exact bounds of a wrapped progression, with the low bits that all its terms share. */
function wrapProgression(width: Width, terms: Progression, unknown: bigint): IntResult {
  const { min, modulus } = width;
  return IntType.canonical(
    width,
    leastResidue(terms, min, modulus),
    greatestResidue(terms, min, modulus),
    wrap(width, leastResidue(terms, 0n, modulus)),
    wrap(width, greatestResidue(terms, 0n, modulus)),
    wrap(width, ~(terms.least | unknown)),
    wrap(width, terms.least & ~unknown),
  );
}
