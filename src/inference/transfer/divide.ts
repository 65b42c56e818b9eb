// Division by zero has no value, so each rule first drops zero from the divisor.

import { i64, lowestBit } from '../../internal/word.js';
import { IntType } from '../../type/int-type.js';
import { EMPTY } from '../../type/type.js';
import { add } from './add.js';
import { arc, freeBits, type IntResult, overHalfPairs, overHalves, withoutZero } from './halves.js';
import { greatestResidue, leastResidue } from './residues.js';
import { exponentOf, shiftHalfRight, shiftHalfRightUnsigned } from './shift-half.js';

/** An interval of non-negative unbounded integers. */
interface Magnitudes {
  readonly least: bigint;
  readonly greatest: bigint;
}

/** The signed quotient, rounded toward zero. */
export function signedDivide(a: IntType, b: IntType): IntResult {
  return overHalfPairs(a, b, signedDivideHalves);
}

/** The unsigned quotient. */
export function unsignedDivide(a: IntType, b: IntType): IntResult {
  return overHalfPairs(a, b, unsignedDivideHalves);
}

/** The remainder that has the sign of the dividend. */
export function signedRemainder(a: IntType, b: IntType): IntResult {
  return overHalfPairs(a, b, signedRemainderHalves);
}

/** The unsigned remainder. */
export function unsignedRemainder(a: IntType, b: IntType): IntResult {
  return overHalfPairs(a, b, unsignedRemainderHalves);
}

function signedDivideHalves(x: IntType, divisor: IntType): IntResult {
  const y = withoutZero(divisor);
  if (y === undefined) return EMPTY;
  const exponent = exponentOf(y);
  if (exponent !== undefined) {
    // A shift rounds down. The bias makes that toward zero.
    const biased = x.lo < 0n ? add(x, IntType.single(x.width, y.lo - 1n)) : x;
    return biased.kind === 'empty' ? biased : overHalves(biased, shiftHalfRight, exponent);
  }
  const least = (y.lo < 0n ? x.hi : x.lo) / (x.lo < 0n ? y.lo : y.hi);
  const greatest = (y.lo < 0n ? x.lo : x.hi) / (x.lo < 0n ? y.hi : y.lo);
  return arc(x.width, least, greatest);
}

function unsignedDivideHalves(x: IntType, divisor: IntType): IntResult {
  const y = withoutZero(divisor);
  if (y === undefined) return EMPTY;
  const exponent = exponentOf(y);
  if (exponent !== undefined) return shiftHalfRightUnsigned(x, exponent);
  return arc(x.width, x.ulo / y.uhi, x.uhi / y.ulo);
}

function signedRemainderHalves(x: IntType, divisor: IntType): IntResult {
  const y = withoutZero(divisor);
  if (y === undefined) return EMPTY;
  const dividends = absoluteValues(x);
  const divisors = absoluteValues(y);
  if (dividends.greatest < divisors.least) return x;
  const { least, greatest } = remainders(dividends, lowestBit(freeBits(x)), divisors);
  return x.lo < 0n ? withSharedLowBits(x, y, -greatest, -least) : withSharedLowBits(x, y, least, greatest);
}

function unsignedRemainderHalves(x: IntType, divisor: IntType): IntResult {
  const y = withoutZero(divisor);
  if (y === undefined) return EMPTY;
  const dividends = unsignedValues(x);
  const divisors = unsignedValues(y);
  if (dividends.greatest < divisors.least) return x;
  const { least, greatest } = remainders(dividends, lowestBit(freeBits(x)), divisors);
  return withSharedLowBits(x, y, least, greatest);
}

function absoluteValues({ lo, hi }: IntType): Magnitudes {
  return lo < 0n ? { least: -hi, greatest: -lo } : { least: lo, greatest: hi };
}

function unsignedValues(half: IntType): Magnitudes {
  return { least: half.ulo, greatest: half.uhi };
}

/** Bounds on the remainders of dividends that lie `step` apart. They are exact for a single divisor. */
function remainders(dividends: Magnitudes, step: bigint, divisors: Magnitudes): Magnitudes {
  const fewest = dividends.least / divisors.greatest;
  const most = dividends.greatest / divisors.least;
  const least = dividends.least - most * divisors.greatest;
  const greatest = dividends.greatest - fewest * divisors.least;
  if (fewest === most) return { least, greatest };
  const limit = divisors.greatest;
  if (divisors.least !== limit || step === 1n) {
    return { least: least > 0n ? least : 0n, greatest: greatest < limit ? greatest : limit - 1n };
  }
  const terms = { least: dividends.least, greatest: dividends.greatest, step };
  return { least: leastResidue(terms, 0n, limit), greatest: greatestResidue(terms, 0n, limit) };
}

/** Taking multiples of `y` from `x` leaves as many low bits alone as `y` has trailing zeros. */
function withSharedLowBits(x: IntType, y: IntType, from: bigint, to: bigint): IntResult {
  const changed = i64(0n - lowestBit(i64(y.zeroBits ^ -1n)));
  return arc(x.width, from, to, x.oneBits, i64(freeBits(x) | changed));
}
