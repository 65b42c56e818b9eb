import fc from 'fast-check';
import { ANY, EMPTY, FloatType, IntType, TupleType, type Type } from 'latticework';
import {
  allIntTypes,
  arbitraryFloat,
  arbitraryFloatType,
  arbitraryReference,
  arbitraryRefType,
  arbitraryTupleType,
  checkLattice,
  typeLattice,
} from 'latticework/laws';
import { expect, test } from 'vitest';
import { javaClasses } from './java-classes.js';

const byte = IntType.range('i32', 0, 255);
const tuple = (...fields: Type[]) => TupleType.of(fields);

// With one element for each set and an exact join, the algebraic laws make meet the least cover.
test('every law holds on all pairs of narrow integers, and each set has one element', async () => {
  const elements = [EMPTY, ...allIntTypes('i1')].flatMap((a) => allIntTypes('i2').map((b) => tuple(a, b)));
  const values = [0, 1].flatMap((a) => [0, 1, 2, 3].map((b) => [a, b]));
  const { laws } = await checkLattice({ ...typeLattice([...new Set(elements)], values), canonical: true });
  expect(laws).toContainEqual({ law: 'each set has one element', cases: 46 ** 2, exhaustive: true });
});

test('every law holds on nested tuples of floats and references', async () => {
  const elements = arbitraryTupleType([
    arbitraryFloatType('f64'),
    arbitraryTupleType([arbitraryRefType(javaClasses)]),
  ]);
  const values = fc.tuple(arbitraryFloat('f64'), fc.tuple(arbitraryReference(javaClasses)));
  await expect(checkLattice(typeLattice(elements, values), { seed: 1, numRuns: 150 })).resolves.toBeDefined();
});

test('a tuple is empty if a field is', () => {
  expect(tuple(byte, EMPTY)).toBe(EMPTY);
  expect(tuple(byte, byte).join(tuple(byte, IntType.constant('i32', -1)))).toBe(EMPTY);
});

test('a tuple is constant if every field is', () => {
  expect(
    [tuple(), tuple(IntType.constant('i1', 0)), tuple(byte), tuple(ANY)].map((one) => one.isConstant),
  ).toEqual([true, true, false, false]);
});

test('it keeps its own copy of the fields', () => {
  const fields = [byte, FloatType.all('f64')];
  const type = TupleType.of(fields);
  fields.pop();
  expect(String(type)).toBe('(i32 0..255, f64)');
});

test('tuples of different shapes are unequal, and do not combine', () => {
  expect([tuple(byte).equals(tuple(byte, byte)), tuple(byte).equals(tuple(FloatType.all('f32')))]).toEqual([
    false,
    false,
  ]);
  expect(tuple(byte).contains([1, 2])).toBe(false);
  expect(() => tuple(byte).meet(tuple())).toThrow('expected tuples of one length, got (i32 0..255) and ()');
  expect(() => tuple(byte).join(tuple(FloatType.all('f32')))).toThrow('expected types of one kind');
  expect(() => tuple(byte, 5 as never)).toThrow('field 1: expected a Type, got 5');
});
