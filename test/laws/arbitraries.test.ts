import fc from 'fast-check';
import { type Expression, ExpressionGraph, OPS, validate } from 'latticework';
import {
  allIntTypes,
  arbitraryExpression,
  arbitraryFloat,
  arbitraryFloatType,
  arbitraryHierarchy,
  arbitraryInt,
  arbitraryIntType,
  arbitraryRefType,
  arbitraryTupleType,
} from 'latticework/laws';
import { describe, expect, test } from 'vitest';
import { ArrayGraph } from '../support/array-graph.js';
import { javaClasses } from '../type/java-classes.js';

const sample = <T>(arbitrary: fc.Arbitrary<T>, numRuns = 1000) => fc.sample(arbitrary, { seed: 1, numRuns });

/** What each of several runs shrinks to, when everything that passes the test is a failure. */
function leastOf<T>(arbitrary: fc.Arbitrary<T>, isWanted: (item: T) => boolean = () => true) {
  const property = fc.property(arbitrary, (item) => !isWanted(item));
  return [
    ...new Set([1, 2, 3, 4, 5].map((seed) => String(fc.check(property, { seed }).counterexample?.[0]))),
  ];
}

describe('the edges come up', () => {
  test('of integers', () => {
    expect(sample(arbitraryInt('i64'))).toEqual(
      expect.arrayContaining([0n, -1n, 2n ** 63n - 1n, -(2n ** 63n)]),
    );
    expect(new Set(sample(arbitraryInt('i1')))).toEqual(new Set([0n, -1n]));
  });

  test('of floats', () => {
    const floats = sample(arbitraryFloat('f32'));
    expect(floats).toEqual(expect.arrayContaining([Number.NaN, -0, 0, -Infinity, 2 ** -149, 2 ** 31]));
    expect(floats.map(Math.fround)).toEqual(floats);
  });

  test.each([
    ['integer types', arbitraryIntType('i32'), [/^i32 -?\d+$/, /\|/, /bits/, /2147483647/]],
    ['float types', arbitraryFloatType('f64'), [/^f64 NaN$/, /^f64 -0$/, /integers/, /Infinity/]],
    [
      'reference types',
      arbitraryRefType(javaClasses),
      [/^ref null$/, /@/, /exactly/, /&/, /\[]\[]/, /length \d+\.\./],
    ],
    [
      'hierarchies',
      arbitraryHierarchy(),
      [/final/, /abstract/, /interface \w implements/, /any\[]/, /extends B/],
    ],
  ])('of %s', (_, arbitrary: fc.Arbitrary<unknown>, patterns) => {
    const texts = sample(arbitrary).map(String);
    expect(patterns.filter((pattern) => !texts.some((text) => pattern.test(text)))).toEqual([]);
  });
});

test('each arbitrary shrinks to its simplest', () => {
  expect(leastOf(arbitraryIntType('i64'))).toEqual(['i64 0']);
  expect(leastOf(arbitraryFloatType('f32'))).toEqual(['f32 0']);
  expect(leastOf(arbitraryRefType(javaClasses))).toEqual(['ref null']);
  expect(leastOf(arbitraryTupleType([arbitraryIntType('i8'), arbitraryFloatType('f64')]))).toEqual([
    '(i8 0, f64 0)',
  ]);
  expect(leastOf(arbitraryHierarchy(), (one) => one.classes.some((each) => each.isFinal))).toEqual([
    'Object; final A extends Object',
  ]);
});

test('all integer types can be listed only for narrow kinds', () => {
  expect(allIntTypes('i1').map(String)).toEqual(['i1 0', 'i1 -1', 'i1']);
  expect(() => allIntTypes('i32')).toThrow("kind: expected at most 5 bits, got 'i32'");
});

describe('expressions', () => {
  test('are valid, and use every operation on numbers', () => {
    const graph = new ExpressionGraph({ a: 'i32', w: 'i64', x: 'f32', y: 'f64' });
    const variables = ['a', 'w', 'x', 'y'].map((name) => graph.variable(name));
    const terms = sample(arbitraryExpression(graph, { variables }));
    expect(validate(graph, terms)).toEqual([]);
    const unused = OPS.filter((op) => !terms.some((term) => term.op === op));
    expect(unused).toEqual(['opaque', 'const', 'phi', 'copy', 'pi', 'offset']);
  });

  test('keep to what a builder supports', () => {
    const graph = new ArrayGraph({
      supports: (op) => ['add', 'slt', 'select'].includes(op),
      conditionKind: 'i32',
    });
    const terms = sample(arbitraryExpression(graph, { variables: [graph.addVariable('i32')] }), 100);
    expect(validate(graph, terms)).toEqual([]);
    expect(new Set(terms.map((term) => graph.op(term)))).toEqual(new Set(['add', 'slt', 'select']));
  });

  test('need a variable and an operation', () => {
    const graph = new ExpressionGraph({ a: 'i32' });
    expect(() => arbitraryExpression<Expression>(graph, { variables: [] })).toThrow(
      'variables: expected an array of at least one',
    );
    expect(() => arbitraryExpression(graph, { variables: [graph.variable('a')], ops: ['fadd'] })).toThrow(
      'supports on i32, got none',
    );
  });
});
