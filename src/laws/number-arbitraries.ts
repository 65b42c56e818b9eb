import * as fc from 'fast-check';
import { mistake } from '../internal/arguments.js';
import { FLOAT_FORMATS, roundTo } from '../internal/float.js';
import type { FloatKind, IntKind } from '../internal/kind.js';
import { toUnsigned, widthOf, wrap } from '../internal/width.js';
import { smax, smin } from '../internal/word.js';
import { FloatType } from '../type/float-type.js';
import { IntType } from '../type/int-type.js';
import type { Type } from '../type/type.js';
import { itemOf } from './cases.js';

/** With this, `fc.oneof` shrinks every choice toward its first. */
export const TOWARD_FIRST = { withCrossShrink: true } as const;

const MOST_BITS_TO_LIST = 5;

/** Signed integers of the kind: mostly small, or near a power of two or an extreme. They shrink toward 0. */
export function arbitraryInt(kind: IntKind): fc.Arbitrary<bigint> {
  const width = widthOf(kind);
  const powers = Array.from({ length: width.bits }, (_, bit) => 1n << BigInt(bit));
  const around = (centres: readonly bigint[]): fc.Arbitrary<bigint> =>
    fc.tuple(itemOf(centres), fc.bigInt(-2n, 2n)).map(([centre, offset]) => wrap(width, centre + offset));
  return fc.oneof(
    TOWARD_FIRST,
    fc.bigInt(smax(width.min, -8n), smin(width.max, 8n)),
    around([0n, width.min]),
    around(powers.flatMap((power) => [power, -power])),
    fc.bigInt(width.min, width.max),
  );
}

/** Integer types: constants, signed and unsigned ranges, known bits and their mixtures. They shrink toward 0. */
export function arbitraryIntType(kind: IntKind): fc.Arbitrary<IntType> {
  const width = widthOf(kind);
  const value = arbitraryInt(kind);
  const signed = fc.tuple(value, value).map(([a, b]) => IntType.range(kind, smin(a, b), smax(a, b)));
  const unsigned = fc.tuple(value, value).map(([a, b]) => {
    const [x, y] = [toUnsigned(width, a), toUnsigned(width, b)];
    return x < y ? IntType.unsignedRange(kind, x, y) : IntType.unsignedRange(kind, y, x);
  });
  const mixed = fc.tuple(fc.oneof(signed, unsigned), value, value).map(([range, known, bits]) => {
    const narrowed = range.join(IntType.of(kind, { zeros: known & ~bits, ones: known & bits }));
    return narrowed.kind === 'empty' ? range : narrowed;
  });
  return fc.oneof(
    TOWARD_FIRST,
    coverOf(value.map((one) => IntType.constant(kind, one))),
    signed,
    unsigned,
    mixed,
  );
}

/** Every integer type of a kind of up to 5 bits, constants first, for exhaustive checks. */
export function allIntTypes(kind: IntKind): IntType[] {
  if (widthOf(kind).bits > MOST_BITS_TO_LIST) {
    throw new RangeError(mistake('kind', `at most ${MOST_BITS_TO_LIST} bits`, kind));
  }
  // Each type is the meet of its members. A Map's iterator also visits what is added on the way.
  const constants = allInts(kind).map((value) => IntType.constant(kind, value));
  const types = new Map(constants.map((type) => [String(type), type]));
  for (const type of types.values()) {
    for (const constant of constants) {
      const wider = type.meet(constant);
      types.set(String(wider), wider);
    }
  }
  return [...types.values()];
}

/** Every signed integer of a narrow kind, in unsigned order. */
export function allInts(kind: IntKind): bigint[] {
  const width = widthOf(kind);
  return Array.from({ length: 2 ** width.bits }, (_, bits) => wrap(width, BigInt(bits)));
}

/** Floats of the kind, with NaN, both zeros, infinities, subnormals and the limits of integers. They shrink toward 0. */
export function arbitraryFloat(kind: FloatKind): fc.Arbitrary<number> {
  const { largest, tiniest, integralFrom } = FLOAT_FORMATS[FloatType.all(kind).kind];
  const limits = [tiniest, largest, integralFrom, integralFrom - 0.5, 2 ** 31, 2 ** 31 - 1, 2 ** 32, 2 ** 63];
  return fc.oneof(
    TOWARD_FIRST,
    fc.integer({ min: -8, max: 8 }).map((halves) => halves / 2),
    itemOf([0, Number.NaN, -0, Infinity, -Infinity]),
    itemOf(limits.flatMap((limit) => [roundTo(kind, limit), -roundTo(kind, limit)])),
    kind === 'f32' ? fc.float() : fc.double(),
  );
}

/** Float types: constants and intervals, with and without fractions, -0 and NaN. They shrink toward 0. */
export function arbitraryFloatType(kind: FloatKind): fc.Arbitrary<FloatType> {
  const value = arbitraryFloat(kind);
  const bound = value.filter((one) => !Number.isNaN(one));
  const flags = fc.record({
    integersOnly: fc.boolean(),
    mayBeNegativeZero: fc.boolean(),
    mayBeNaN: fc.boolean(),
  });
  const fromParts = fc
    .tuple(bound, bound, flags)
    .map(([a, b, rest]) => FloatType.of(kind, { lo: Math.min(a, b), hi: Math.max(a, b), ...rest }))
    .filter((type) => type instanceof FloatType);
  return fc.oneof(TOWARD_FIRST, coverOf(value.map((one) => FloatType.constant(kind, one))), fromParts);
}

/** The meet of a few types, which shrinks by dropping some. */
export function coverOf<T extends Type>(part: fc.Arbitrary<T>): fc.Arbitrary<T> {
  return fc.array(part, { minLength: 1, maxLength: 4 }).map((parts) => parts.reduce((a, b) => a.meet(b)));
}
