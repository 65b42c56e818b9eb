import type { FloatKind } from './kind.js';

/** The constants of one float kind. */
export interface FloatFormat {
  /** The greatest finite value. */
  readonly largest: number;
  /** The least value above zero. */
  readonly tiniest: number;
  /** From this magnitude on, every finite value is an integer. */
  readonly integralFrom: number;
}

/** The format of each float kind. */
export const FLOAT_FORMATS: Readonly<Record<FloatKind, FloatFormat>> = {
  f32: { largest: (2 - 2 ** -23) * 2 ** 127, tiniest: 2 ** -149, integralFrom: 2 ** 23 },
  f64: { largest: Number.MAX_VALUE, tiniest: Number.MIN_VALUE, integralFrom: 2 ** 52 },
};

/** The nearest value of the kind. */
export function roundTo(kind: FloatKind, value: number): number {
  return kind === 'f32' ? Math.fround(value) : value;
}

/** The least value of the kind that is greater than `value`, which is of that kind and below infinity. */
export function nextUp(kind: FloatKind, value: number): number {
  if (value === 0) return FLOAT_FORMATS[kind].tiniest;
  // Floats of one sign are ordered like their bit patterns.
  const bits = new DataView(new ArrayBuffer(8));
  if (kind === 'f32') {
    bits.setFloat32(0, value);
    bits.setInt32(0, bits.getInt32(0) + Math.sign(value));
    return bits.getFloat32(0);
  }
  bits.setFloat64(0, value);
  bits.setBigInt64(0, bits.getBigInt64(0) + BigInt(Math.sign(value)));
  return bits.getFloat64(0);
}

/** The greatest value of the kind that is less than `value`, which is of that kind and above -infinity. */
export function nextDown(kind: FloatKind, value: number): number {
  return -nextUp(kind, -value);
}

/** The least value of the kind that is at least `value`. */
export function roundUpTo(kind: FloatKind, value: number): number {
  const nearest = roundTo(kind, value);
  return nearest < value ? nextUp(kind, nearest) : nearest;
}

/** The greatest value of the kind that is at most `value`. */
export function roundDownTo(kind: FloatKind, value: number): number {
  return -roundUpTo(kind, -value);
}

/** The value of the kind that is nearest to an integer of up to 64 bits, rounded once. */
export function integerToFloat(kind: FloatKind, value: bigint): number {
  const double = Number(value);
  if (kind === 'f64' || Number.isSafeInteger(double)) return roundTo(kind, double);
  // Rounding to a double first could land on a tie between two f32 values. Folding the low bits
  // into one sticky bit makes that step exact and keeps the side of the tie.
  const sticky = (value & 0x7ffn) === 0n ? 0n : 0x800n;
  return Math.fround(Number((value & ~0x7ffn) | sticky));
}
