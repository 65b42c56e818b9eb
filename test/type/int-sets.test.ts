// Integer types against plain sets. A set is a mask in which bit `u` stands for the unsigned value `u`.

import { type IntKind, IntType, type Type } from 'latticework';
import { allIntTypes, checkLattice, intLattice } from 'latticework/laws';
import { describe, expect, test } from 'vitest';

const FIELDS = ['lo', 'hi', 'ulo', 'uhi', 'zeros', 'ones'] as const;

const span = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
const orderedPairs = (items: number[]) =>
  items.flatMap((a, at) => items.slice(at).map((b) => [a, b] as const));

function modelOf(bits: number) {
  const size = 2 ** bits;
  const values = span(0, size - 1);
  const signed = (value: number) => (value < size / 2 ? value : value - size);
  const setWhere = (test: (value: number) => boolean) =>
    values.reduce((set, value) => set | (Number(test(value)) << value), 0);

  const signedRanges = orderedPairs(span(-size / 2, size / 2 - 1)).map(([lo, hi]) => {
    return { lo, hi, set: setWhere((value) => lo <= signed(value) && signed(value) <= hi) };
  });
  const unsignedRanges = orderedPairs(values).map(([ulo, uhi]) => {
    return { ulo, uhi, set: setWhere((value) => ulo <= value && value <= uhi) };
  });
  const patterns = values.flatMap((zeros) =>
    values
      .filter((ones) => (zeros & ones) === 0)
      .map((ones) => ({
        zeros,
        ones,
        set: setWhere((value) => (value & zeros) === 0 && (value & ones) === ones),
      })),
  );
  const tightestFields = (set: number) => {
    const members = values.filter((value) => set & (1 << value));
    return {
      lo: Math.min(...members.map(signed)),
      hi: Math.max(...members.map(signed)),
      ulo: Math.min(...members),
      uhi: Math.max(...members),
      zeros: members.reduce((known, value) => known & ~value, size - 1),
      ones: members.reduce((known, value) => known & value),
    };
  };
  return { signedRanges, unsignedRanges, patterns, setWhere, tightestFields };
}

/** Every field, so that a result that is not canonical differs. */
function isIdentical(actual: Type, expected: IntType | undefined) {
  if (!(actual instanceof IntType && expected)) return actual.isEmpty && !expected;
  return (
    actual.lo === expected.lo &&
    actual.hi === expected.hi &&
    actual.unsignedFirst === expected.unsignedFirst &&
    actual.unsignedLast === expected.unsignedLast &&
    actual.zeroBits === expected.zeroBits &&
    actual.oneBits === expected.oneBits
  );
}

describe.each([
  [1, 3],
  [2, 15],
  [3, 134],
  [4, 1732],
])('width %i', (bits, count) => {
  const kind = `i${bits}` as IntKind;
  const { signedRanges, unsignedRanges, patterns, setWhere, tightestFields } = modelOf(bits);
  const types = allIntTypes(kind).map((type) => ({ type, set: setWhere((value) => type.contains(value)) }));
  const bySet: (IntType | undefined)[] = new Array(2 ** (2 ** bits)).fill(undefined);
  for (const { type, set } of types) bySet[set] = type;

  test(`has ${count} types, each with the tightest fields of its set`, () => {
    expect(new Set(types.map(({ set }) => set)).size).toBe(count);
    expect(types.map(({ type }) => FIELDS.map((field) => Number(type[field])))).toEqual(
      types.map(({ set }) => Object.values(tightestFields(set))),
    );
  });

  test('any constraints give the one type of their set', () => {
    const wrong = [];
    for (const { lo, hi, set: signedSet } of signedRanges) {
      for (const { ulo, uhi, set: unsignedSet } of unsignedRanges) {
        for (const { zeros, ones, set } of patterns) {
          const constraints = { lo, hi, ulo, uhi, zeros, ones };
          if (!isIdentical(IntType.of(kind, constraints), bySet[signedSet & unsignedSet & set]))
            wrong.push(constraints);
        }
      }
    }
    expect(wrong.slice(0, 3)).toEqual([]);
  });

  test('on all pairs, join is the intersection, meet the least cover and the order is inclusion', () => {
    const sets = types.map(({ set }) => set);
    const covers: (number | undefined)[] = new Array(bySet.length).fill(undefined);
    const leastCover = (union: number) => {
      covers[union] ??= sets.reduce((least, set) => ((union & ~set) === 0 ? least & set : least), -1);
      return covers[union];
    };
    const wrong = [];
    for (const { type: a, set: setA } of types) {
      for (const { type: b, set: setB } of types) {
        if (!isIdentical(a.join(b), bySet[setA & setB])) wrong.push(`${a} join ${b}`);
        if (!isIdentical(a.meet(b), bySet[leastCover(setA | setB)])) wrong.push(`${a} meet ${b}`);
        if (a.isSubsetOf(b) !== ((setA & ~setB) === 0)) wrong.push(`${a} within ${b}`);
      }
    }
    expect(wrong.slice(0, 3)).toEqual([]);
  });
});

test('every law holds on all types of width 2', async () => {
  const { laws } = await checkLattice({ ...intLattice('i2'), elements: allIntTypes('i2'), canonical: true });
  expect(laws).toContainEqual({ law: 'meet is associative', cases: 15 ** 3, exhaustive: true });
});
