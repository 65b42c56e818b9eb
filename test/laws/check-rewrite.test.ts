import { type Expression, ExpressionGraph } from 'latticework';
import { arbitraryExpression, checkRewrite } from 'latticework/laws';
import { expect, test } from 'vitest';
import { violationOf } from './lattices.js';

const graph = new ExpressionGraph({
  a: 'i32',
  b: 'i32',
  i: 'i32 0..100',
  w: 'i64',
  x: 'f64',
  y: 'f64 notnan',
});

const check = (before: string, after: string, numRuns?: number) =>
  checkRewrite(
    { graph, terms: [graph.parse(before)], rewrite: () => graph.parse(after) },
    { seed: 1, numRuns },
  );

test.each([
  ['(smax a (smin a b))', 'a'],
  ['(smax i (add i 1))', '(add i 1)'],
  ['(smax a (add.nsw a 1))', '(add a 1)'],
  ['(ule a (shl.nuw a 3))', '(ule a a)'],
  ['(udiv a a)', '1:i32'],
  ['(fmax y (fmin y 1))', 'y'],
])('%s may become %s', async (before, after) => {
  expect((await check(before, after, 100)).laws[0]?.cases).toBeGreaterThan(0);
});

test.each([
  ['(smax a (add a 1))', '(add a 1)', '[a: 2147483647]'],
  ['(smax a (add.nuw a 1))', '(add a 1)', '[a: 2147483647]'],
  ['(slt w 123456789012)', '(sle w 123456789012)', '[w: 123456789012]'],
  ['(smin i 99)', 'i', '[i: 100]'],
  ['(fmax y (fmin y x))', 'y', '[y: 0, x: NaN]'],
  ['(fadd x 0)', 'x', '[x: -0]'],
  ['(sub a a)', '(urem a a)', '[a: 0]'],
  ['(sext i64 a)', 'a', '[a: 0]'],
])('%s may not become %s, as %s shows', async (before, after, variables) => {
  const { counterexample } = await violationOf(check(before, after));
  expect(counterexample).toMatchObject({ term: before, variables });
});

test('a generated term shrinks to the operation at fault', async () => {
  const terms = arbitraryExpression(graph, { variables: [graph.variable('a'), graph.variable('b')] });
  const rewrite = (term: Expression) =>
    term.op === 'umin' ? graph.make('smin', term.kind, term.inputs) : term;
  for (const seed of [1, 2, 3]) {
    const { counterexample } = await violationOf(checkRewrite({ graph, terms, rewrite }, { seed }));
    expect(counterexample.term).toMatch(/^\(umin [^(]+\)$/);
  }
});

test('a term that never has a value does not pass', async () => {
  await expect(check('(udiv a 0)', 'a', 10)).rejects.toThrow('expected a case with a value to test');
});
