import {
  ANY,
  ClassHierarchy,
  type ComparisonOp,
  EMPTY,
  FloatType,
  IntType,
  RefType,
  refineComparison,
  type Type,
  type Value,
} from 'latticework';
import { expect, test } from 'vitest';
import { oracleOp } from '../support/oracle.js';
import { Random } from '../support/random.js';
import { allIntegers, edgeFloats, isMember } from '../support/values.js';

/** Compares the refinement of random types with the least types of the values that take the edge. */
function survey(kind: 'i3' | 'f32', ops: ComparisonOp[], values: Value[], constant: (value: Value) => Type) {
  const random = new Random(1);
  const cover = (members: Value[]) => members.map(constant).reduce((a, b) => a.meet(b), EMPTY);
  const anyType = () => cover(random.shuffle(values).slice(0, random.int(1, 3)));
  return Array.from({ length: 600 }, () => {
    const [op, holds, left, right] = [random.pick(ops), random.chance(0.5), anyType(), anyType()];
    const [lefts = [], rights = []] = [left, right].map((type) =>
      values.filter((value) => isMember(type, value)),
    );
    const takesEdge = (a: Value, b: Value) => (oracleOp(op, 'i1', [a, b], [kind, kind]) !== 0n) === holds;
    const least = [
      cover(lefts.filter((a) => rights.some((b) => takesEdge(a, b)))),
      cover(rights.filter((b) => lefts.some((a) => takesEdge(a, b)))),
    ];
    const refined = refineComparison(op, left, right, holds);
    return {
      question: `${op}(${left}, ${right}) is ${holds}`,
      isSound: refined.every((type, index) => least[index]?.isSubsetOf(type)),
      isLeast: refined.every((type, index) => least[index]?.equals(type)),
    };
  });
}

test('integer refinement is sound, and exact but for inequality', () => {
  const ops: ComparisonOp[] = ['eq', 'ne', 'slt', 'sle', 'ult', 'ule'];
  const results = survey('i3', ops, allIntegers('i3'), (value) => IntType.constant('i3', value));
  expect(results.filter(({ isSound }) => !isSound)).toEqual([]);
  expect(results.filter(({ isLeast, question }) => !isLeast && !/^(eq|ne)/.test(question))).toEqual([]);
});

test('float refinement keeps every value that takes the edge, NaN and both zeros included', () => {
  const values = edgeFloats('f32').filter((value) => !(Math.abs(value) > 2 && Number.isFinite(value)));
  const ops: ComparisonOp[] = ['feq', 'fne', 'flt', 'fle'];
  const results = survey('f32', ops, values, (value) => FloatType.constant('f32', Number(value)));
  expect(results.filter(({ isSound }) => !isSound)).toEqual([]);
});

test.each<[ComparisonOp, number, boolean, string]>([
  ['flt', 1, true, 'f64 integers -3..0|-0'],
  ['fle', -1, true, 'f64 integers -3..-1'],
  ['fle', 1, false, 'f64 integers 2..3'],
  ['fle', -4, true, 'empty'],
  ['feq', 2, true, 'f64 2'],
  ['feq', -2, true, 'f64 -2'],
  ['fne', 3, true, 'f64 integers -3..2|-0'],
  ['fne', -3, true, 'f64 integers -2..3|-0'],
])('an integer in -3..3 for which %s with %d is %s is in %s', (op, bound, holds, expected) => {
  const integers = FloatType.of('f64', { lo: -3, hi: 3, integersOnly: true });
  expect(String(refineComparison(op, integers, FloatType.constant('f64', bound), holds)[0])).toBe(expected);
});

test('a reference that differs from an object may still be null', () => {
  const classes = ClassHierarchy.declare({ Shape: {} });
  const shape = RefType.instanceOf(classes.class('Shape')).orNull();
  const object = RefType.constant({ identity: 1, class: classes.class('Shape') });
  expect(refineComparison('ne', shape, object)).toEqual([shape, object]);
  expect(refineComparison('eq', shape, object)).toEqual([object, object]);
  expect(refineComparison('ne', object, object)).toEqual([EMPTY, EMPTY]);
  expect(() => refineComparison('slt', shape, object)).toThrow('left: expected a type that slt compares');
});

test.each<[ComparisonOp, Type]>([
  ['ne', IntType.constant('i32', 0)],
  ['slt', IntType.all('i32')],
  ['flt', FloatType.all('f64')],
])('%s learns nothing from ANY, and never holds of EMPTY', (op, type) => {
  expect(refineComparison(op, type, ANY)).toEqual([type, ANY]);
  expect(refineComparison(op, ANY, type)).toEqual([ANY, type]);
  expect(refineComparison(op, type, EMPTY)).toEqual([EMPTY, EMPTY]);
});

test('mistakes are refused', () => {
  const [int, long, float] = [IntType.all('i32'), IntType.all('i64'), FloatType.all('f64')];
  expect(() => refineComparison('sgt' as never, int, int)).toThrow("op: expected a comparison, got 'sgt'");
  expect(() => refineComparison('slt', int, long)).toThrow('slt expects types of one kind, got i32 and i64');
  expect(() => refineComparison('slt', float, float)).toThrow(
    'left: expected a type that slt compares, got f64',
  );
  expect(() => refineComparison('slt', int, 5 as never)).toThrow('right: expected a Type, got 5');
  expect(() => refineComparison('eq', float, float)).toThrow('left: expected a type that eq compares');
  expect(() => refineComparison('eq', int, int, 0 as never)).toThrow('holds: expected a boolean, got 0');
});
