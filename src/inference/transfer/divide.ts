import { i64, lowestBit } from '../../internal/word.js';
import { IntType } from '../../type/int-type.js';
import { EMPTY } from '../../type/type.js';
import { add } from './add.js';
import { arc, arcWithBits } from './arc.js';
import { exponentOf, shiftRight, shiftRightUnsigned } from './constant-shift.js';
import { aboveTrailingZeros, freeBits, type IntResult, overHalfPairs, withoutZero } from './halves.js';
import { clip, magnitudeRange, type Range, unsignedRange } from './range.js';
import { greatestResidue, leastResidue } from './residues.js';

/** The signed quotient, rounded toward zero. */
export function signedDivide(a: IntType, b: IntType): IntResult {
  return overDivisions(a, b, signedDivideHalves);
}

/** The unsigned quotient. */
export function unsignedDivide(a: IntType, b: IntType): IntResult {
  return overDivisions(a, b, unsignedDivideHalves);
}

/** The remainder that has the sign of the dividend. */
export function signedRemainder(a: IntType, b: IntType): IntResult {
  return overDivisions(a, b, signedRemainderHalves);
}

/** The unsigned remainder. */
export function unsignedRemainder(a: IntType, b: IntType): IntResult {
  return overDivisions(a, b, unsignedRemainderHalves);
}

/** Division by zero has no value, so the rules see the halves of the divisor without it. */
function overDivisions(a: IntType, b: IntType, rule: (x: IntType, y: IntType) => IntResult): IntResult {
  return overHalfPairs(a, b, (x, divisor) => {
    const y = withoutZero(divisor);
    return y === undefined ? EMPTY : rule(x, y);
  });
}

function signedDivideHalves(x: IntType, y: IntType): IntResult {
  const exponent = exponentOf(y);
  if (exponent !== undefined) {
    // A shift rounds down. The bias makes that toward zero.
    const biased = x.lo < 0n ? add(x, IntType.single(x.width, y.lo - 1n)) : x;
    return biased.kind === 'empty' ? biased : shiftRight(biased, exponent);
  }
  // The signs say which corners are extreme. Only the minimum over -1 wraps, which the arc allows for.
  const least = (y.lo < 0n ? x.hi : x.lo) / (x.lo < 0n ? y.lo : y.hi);
  const greatest = (y.lo < 0n ? x.lo : x.hi) / (x.lo < 0n ? y.hi : y.lo);
  return arc(x.width, least, greatest);
}

function unsignedDivideHalves(x: IntType, y: IntType): IntResult {
  const exponent = exponentOf(y);
  if (exponent !== undefined) return shiftRightUnsigned(x, exponent);
  return arc(x.width, x.ulo / y.uhi, x.uhi / y.ulo);
}

function signedRemainderHalves(x: IntType, y: IntType): IntResult {
  const dividends = magnitudeRange(x);
  const divisors = magnitudeRange(y);
  if (dividends.greatest < divisors.least) return x;
  const { least, greatest } = remainders(dividends, lowestBit(freeBits(x)), divisors);
  return x.lo < 0n ? withSharedLowBits(x, y, -greatest, -least) : withSharedLowBits(x, y, least, greatest);
}

function unsignedRemainderHalves(x: IntType, y: IntType): IntResult {
  const dividends = unsignedRange(x);
  const divisors = unsignedRange(y);
  if (dividends.greatest < divisors.least) return x;
  const { least, greatest } = remainders(dividends, lowestBit(freeBits(x)), divisors);
  return withSharedLowBits(x, y, least, greatest);
}

/** Bounds on the remainders of dividends that lie `step` apart. They are exact for a single divisor. */
function remainders(dividends: Range, step: bigint, divisors: Range): Range {
  const leastQuotient = dividends.least / divisors.greatest;
  const greatestQuotient = dividends.greatest / divisors.least;
  const limit = divisors.greatest;
  // Consecutive dividends that pass a multiple reach both extremes, but strides may skip them.
  if (divisors.least === limit && step > 1n && leastQuotient !== greatestQuotient) {
    const terms = { least: dividends.least, greatest: dividends.greatest, step };
    return { least: leastResidue(terms, 0n, limit), greatest: greatestResidue(terms, 0n, limit) };
  }
  const least = dividends.least - greatestQuotient * divisors.greatest;
  const greatest = dividends.greatest - leastQuotient * divisors.least;
  return clip({ least, greatest }, 0n, limit - 1n);
}

/** Taking multiples of `y` from `x` leaves as many low bits alone as `y` has trailing zeros. */
function withSharedLowBits(x: IntType, y: IntType, from: bigint, to: bigint): IntResult {
  return arcWithBits(x.width, from, to, x.oneBits, i64(freeBits(x) | aboveTrailingZeros(y)));
}
