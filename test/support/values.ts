/** Values and kinds as the tests see them, written without any of the library's own arithmetic. */
import type { FloatType, IntType, Kind, Type, Value } from 'latticework';

/** A value for each variable. An integer is a signed `bigint`, so a true `i1` is -1n. */
export type Assignment<N> = ReadonlyMap<N, Value>;

export function isFloatKind(kind: string): boolean {
  return kind === 'f32' || kind === 'f64';
}

export function isIntKind(kind: string): boolean {
  return /^i\d+$/.test(kind);
}

/** The number of bits of a value. A reference is modelled as a 64-bit address. */
export function widthOf(kind: Kind): number {
  return isIntKind(kind) || isFloatKind(kind) ? Number(kind.slice(1)) : 64;
}

/** Wraps an integer to its kind, or rounds a float to it. */
export function fitToKind(kind: Kind, value: Value): Value {
  if (!isFloatKind(kind)) return BigInt.asIntN(widthOf(kind), BigInt(value));
  return kind === 'f32' ? Math.fround(Number(value)) : Number(value);
}

export function floatFromBits(kind: Kind, bits: bigint): number {
  const view = new DataView(new ArrayBuffer(8));
  view.setBigUint64(0, bits);
  return kind === 'f32' ? view.getFloat32(4) : view.getFloat64(0);
}

export function bitsOfFloat(kind: Kind, value: number): bigint {
  const view = new DataView(new ArrayBuffer(8));
  if (kind === 'f32') view.setFloat32(4, value);
  else view.setFloat64(0, value);
  return view.getBigUint64(0);
}

// Types are told apart by their fields, so that those of src/ and of the built package both work.
export function isIntType(type: Type | undefined): type is IntType {
  return type !== undefined && 'ulo' in type;
}

export function isFloatType(type: Type | undefined): type is FloatType {
  return type !== undefined && 'mayBeNaN' in type;
}

/** Membership, read off the type's fields. Types of references and aggregates hold anything. */
export function isMember(type: Type | undefined, value: Value): boolean {
  if (isIntType(type)) {
    const signed = BigInt.asIntN(widthOf(type.kind), BigInt(value));
    const unsigned = BigInt.asUintN(widthOf(type.kind), signed);
    const inRanges = type.lo <= signed && signed <= type.hi && type.ulo <= unsigned && unsigned <= type.uhi;
    return inRanges && (unsigned & type.zeros) === 0n && (unsigned & type.ones) === type.ones;
  }
  if (!isFloatType(type)) return !type?.isEmpty;
  if (Number.isNaN(value)) return type.mayBeNaN;
  if (Object.is(value, -0)) return type.mayBeNegativeZero;
  return type.lo <= value && value <= type.hi && (!type.integersOnly || Number.isInteger(value));
}

/** Every integer of a narrow kind, signed and ascending. */
export function allIntegers(kind: Kind): bigint[] {
  const count = 2 ** widthOf(kind);
  if (count > 2 ** 16) throw new RangeError(`${kind} has too many values to list`);
  return Array.from({ length: count }, (_, index) => BigInt(index - count / 2));
}

/** The floats at which operations change their behaviour. */
export function edgeFloats(kind: Kind): number[] {
  const extremes = kind === 'f32' ? [2 ** -149, (2 - 2 ** -23) * 2 ** 127] : [5e-324, Number.MAX_VALUE];
  const magnitudes = [0, 0.5, 1, 1.5, 2.5, 255, 2 ** 31, 2 ** 32, 2 ** 53, 2 ** 63, ...extremes, Infinity];
  return [Number.NaN, ...magnitudes.flatMap((magnitude) => [magnitude, -magnitude])];
}

/** The order for sorting integers. */
export function ascending(a: bigint, b: bigint): number {
  return Math.sign(Number(a - b));
}
