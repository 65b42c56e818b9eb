import { type FloatKind, type FloatParts, FloatType, type Type } from 'latticework';
import { checkLattice, floatLattice } from 'latticework/laws';
import { describe, expect, test } from 'vitest';

// Float types against plain sets. A set is a mask over a list of witnesses: the bounds in use, and enough
// of their neighbours to tell any two different sets apart.

const FORMATS = {
  f32: { tiniest: 2 ** -149, integral: 2 ** 23, largest: 3.4028234663852886e38 },
  f64: { tiniest: 5e-324, integral: 2 ** 52, largest: Number.MAX_VALUE },
};

/** The nearest value of the kind and the two on either side, through the bit pattern. */
function neighbours(kind: FloatKind, value: number) {
  return [-2, -1, 0, 1, 2].map((step) => {
    const view = new DataView(new ArrayBuffer(8));
    if (kind === 'f32') {
      view.setFloat32(0, value);
      view.setInt32(0, view.getInt32(0) + step);
      return view.getFloat32(0);
    }
    view.setFloat64(0, value);
    view.setBigInt64(0, view.getBigInt64(0) + BigInt(step));
    return view.getFloat64(0);
  });
}

function isInParts(
  { lo, hi, integersOnly, mayBeNegativeZero, mayBeNaN }: Required<FloatParts>,
  value: number,
) {
  if (Number.isNaN(value)) return mayBeNaN;
  if (Object.is(value, -0)) return mayBeNegativeZero;
  return lo <= value && value <= hi && (!integersOnly || Number.isInteger(value));
}

describe.each(['f32', 'f64'] as const)('%s', (kind) => {
  const { tiniest, integral, largest } = FORMATS[kind];
  const positive = [tiniest, 0.1, 1, integral - 0.5, integral, 2 * integral + 2, largest, Infinity];
  const bounds = [0, 2 * tiniest, 2.5, integral - 1, 1e300, ...positive, ...positive.map((bound) => -bound)];
  const around = bounds.flatMap((bound) => [
    bound,
    Math.floor(bound) - 1,
    Math.floor(bound),
    Math.ceil(bound),
    Math.ceil(bound) + 1,
  ]);
  const ordinary = around.flatMap((value) => neighbours(kind, value)).filter((value) => !Number.isNaN(value));
  const witnesses = [Number.NaN, -0, ...new Set(ordinary)];

  const setWhere = (test: (value: number) => boolean) =>
    BigInt(
      `0b${witnesses
        .map((one) => Number(test(one)))
        .reverse()
        .join('')}`,
    );
  const setOfParts = (parts: Required<FloatParts>) => setWhere((value) => isInParts(parts, value));

  // The flags for -0 and NaN are independent of the interval, so they take turns.
  const recipes = bounds
    .flatMap((lo) => bounds.flatMap((hi) => [false, true].map((integersOnly) => ({ lo, hi, integersOnly }))))
    .map((interval, at) => ({ ...interval, mayBeNegativeZero: at % 3 === 0, mayBeNaN: at % 5 < 2 }));
  const made = recipes.map((parts) => ({ type: FloatType.of(kind, parts) as Type, set: setOfParts(parts) }));
  const distinct = [...new Map(made.map((one) => [one.set, one])).values()];

  /** The fields of the least type that holds a set. For a set that is a type, they are its canonical ones. */
  const known = new Map<bigint, Required<FloatParts>>();
  function tightestParts(set: bigint) {
    const cached = known.get(set);
    if (cached !== undefined) return cached;
    const digits = set.toString(2);
    const members = witnesses.filter((_, at) => at >= 2 && digits[digits.length - 1 - at] === '1');
    const parts = {
      lo: Math.min(...members),
      hi: Math.max(...members),
      integersOnly: members.every(Number.isInteger),
      mayBeNegativeZero: (set & 2n) !== 0n,
      mayBeNaN: (set & 1n) !== 0n,
    };
    known.set(set, parts);
    return parts;
  }
  function isTightest(type: Type, set: bigint) {
    if (!(type instanceof FloatType)) return type.isEmpty && set === 0n;
    const parts = tightestParts(set);
    const fields = ['lo', 'hi', 'integersOnly', 'mayBeNegativeZero', 'mayBeNaN'] as const;
    return set !== 0n && fields.every((field) => Object.is(type[field], parts[field]));
  }

  test('a type holds the values that its parts say, and each set has one representation', () => {
    expect(distinct.length).toBeGreaterThan(300);
    expect(distinct.filter(({ type, set }) => setWhere((value) => type.contains(value)) !== set)).toEqual([]);
    expect(made.filter(({ type, set }) => !isTightest(type, set))).toEqual([]);
  });

  test('on all pairs, join is the intersection, meet the least cover and the order is inclusion', () => {
    const wrong = [];
    for (const { type: a, set: setA } of distinct) {
      for (const { type: b, set: setB } of distinct) {
        if (!isTightest(a.join(b), setA & setB)) wrong.push(`${a} join ${b}`);
        if (!isTightest(a.meet(b), setA | setB)) wrong.push(`${a} meet ${b}`);
        if (a.isSubsetOf(b) !== ((setA & setB) === setA)) wrong.push(`${a} within ${b}`);
      }
    }
    expect(wrong.slice(0, 3)).toEqual([]);
  });

  test('every law holds', async () => {
    await expect(checkLattice(floatLattice(kind), { seed: 1, numRuns: 300 })).resolves.toBeDefined();
  });

  test.each([0, -0, Number.NaN, Infinity, -Infinity, tiniest, -largest, 1.5])(
    '%d alone is a constant',
    (value) => {
      const type = FloatType.constant(kind, value);
      expect(type.constant).toBe(value);
      expect(type.isConstant).toBe(true);
      expect(witnesses.filter((one) => type.contains(one) && !Object.is(one, value))).toEqual([]);
      expect(type.meet(FloatType.constant(kind, 3)).isConstant).toBe(false);
    },
  );
});

test.each([0.5, -0, Number.NaN, -Infinity, Infinity])('the type of all floats holds %d', (value) => {
  expect(FloatType.all('f64').contains(value)).toBe(true);
});

test('an end of -0 is stored as 0, since -0 has a flag of its own', () => {
  expect(FloatType.canonical('f64', -0, -0, false, false, false)).toMatchObject({ lo: 0, hi: 0 });
});

test.each<[Type, string]>([
  [FloatType.all('f64'), 'f64'],
  [FloatType.range('f64', -Infinity, Infinity), 'f64 notnan'],
  [FloatType.range('f64', -1, -0), 'f64 -1..-5e-324|-0'],
  [FloatType.range('f64', 0, 1), 'f64 0..1'],
  [FloatType.range('f64', -0, 0), 'f64 0|-0'],
  [FloatType.range('f64', -1, 0), 'f64 -1..0|-0'],
  [FloatType.of('f64', { hi: 1 }), 'f64 -Infinity..1|-0'],
  [FloatType.of('f64', { lo: -1 }), 'f64 -1..Infinity|-0'],
  [FloatType.of('f64', { lo: -0.5, hi: 2.5, integersOnly: true }), 'f64 integers 0..2|-0'],
  [FloatType.of('f32', { lo: 0, integersOnly: true }), 'f32 integers 0..3.4028234663852886e+38'],
  [FloatType.of('f64', { lo: Infinity, integersOnly: true, mayBeNaN: true }), 'f64 NaN'],
  [FloatType.of('f32', { lo: 0.1, hi: 0.1 }), 'empty'],
])('%s prints as %s', (type, text) => {
  expect(String(type)).toBe(text);
});

test.each<[FloatParts, boolean]>([
  [{ lo: -(2 ** 31), hi: 2 ** 31 - 1 }, true],
  [{ lo: 0, hi: 2 ** 31 }, false],
  [{ lo: -(2 ** 31) - 1, hi: 0 }, false],
  [{ lo: 0, hi: 1, integersOnly: false }, false],
  [{ lo: 7, hi: 7, integersOnly: false }, true],
  [{ lo: 0, hi: 1, mayBeNegativeZero: true }, false],
  [{ lo: 0, hi: 1, mayBeNaN: true }, false],
])('isInt32 of %o is %s', (parts, isInt32) => {
  expect(FloatType.of('f64', { integersOnly: true, mayBeNegativeZero: false, ...parts })).toMatchObject({
    isInt32,
  });
});

test.each<[string, () => unknown]>([
  ['NaN has a flag of its own', () => FloatType.range('f64', Number.NaN, 1)],
  ['expected a range that holds an f64, got 0..-0', () => FloatType.range('f64', 0, -0)],
  ["kind: expected 'f32' or 'f64', got 'i32'", () => FloatType.all('i32' as never)],
  ['value: expected a number', () => FloatType.constant('f64', 1n as never)],
])('a mistake is refused: %s', (message, action) => {
  expect(action).toThrow(message);
});
