// Arithmetic on unbounded integers. The helpers of word.ts must not see these, or V8 slows them down.

/** The lesser integer. */
export function min(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}

/** The greater integer. */
export function max(a: bigint, b: bigint): bigint {
  return a < b ? b : a;
}

/** Ascending order, for sorting. */
export function compare(a: bigint, b: bigint): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** The magnitude. */
export function abs(value: bigint): bigint {
  return value < 0n ? -value : value;
}

/** The remainder from 0 up to a positive modulus. */
export function mod(value: bigint, modulus: bigint): bigint {
  const remainder = value % modulus;
  return remainder < 0n ? remainder + modulus : remainder;
}

/** The quotient by a positive divisor, rounded down. */
export function floorDiv(value: bigint, divisor: bigint): bigint {
  return (value - mod(value, divisor)) / divisor;
}

/** The quotient by a positive divisor, rounded up. */
export function ceilDiv(value: bigint, divisor: bigint): bigint {
  return -floorDiv(-value, divisor);
}

/** The greatest power of two that divides a nonzero integer. */
export function powerOfTwoFactor(value: bigint): bigint {
  return value & -value;
}
