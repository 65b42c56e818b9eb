// What bigint lacks. big-integer is slow and converts through doubles, so it stays behind these guards.

import bigInt from 'big-integer';
import { min, mod, powerOfTwoFactor } from './integers.js';

/** The greatest common divisor of two positive integers. */
export function gcd(a: bigint, b: bigint): bigint {
  // Strides are nearly always multiples of each other or powers of two.
  if (a % b === 0n) return b;
  if (b % a === 0n) return a;
  const [twosOfA, twosOfB] = [powerOfTwoFactor(a), powerOfTwoFactor(b)];
  if (twosOfA === a || twosOfB === b) return min(twosOfA, twosOfB);
  return BigInt(bigInt.gcd(bigInt(a), bigInt(b)).toString());
}

/** The inverse, from 0 up to a positive modulus, of a value that is coprime to it. */
export function modularInverse(value: bigint, modulus: bigint): bigint {
  if (modulus === 1n) return 0n;
  return BigInt(bigInt(mod(value, modulus)).modInv(bigInt(modulus)).toString());
}
