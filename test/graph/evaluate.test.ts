import { type Expression, ExpressionGraph, evaluate, GraphError, type Value } from 'latticework';
import { expect, test } from 'vitest';
import { ArrayGraph } from '../support/array-graph.js';
import { boundsCases, minMaxCases } from '../support/cases.js';
import { oracleFor } from '../support/oracle.js';
import { Random } from '../support/random.js';

function run(text: string, values: Record<string, Value>) {
  const graph = new ExpressionGraph({ a: 'i8', b: 'i8' });
  return evaluate(graph, graph.parse(text), (leaf) => values[leaf.name ?? ''] as Value);
}

test('agrees with an independent evaluator on the case files', () => {
  const random = new Random(1);
  for (const { vars, expr } of [...boundsCases(), ...minMaxCases()]) {
    const graph = new ExpressionGraph(vars);
    const root = graph.parse(expr);
    const assignment = random.assignment(graph, [root]);
    const leafValue = (leaf: Expression) => assignment.get(leaf) as Value;
    expect(evaluate(graph, root, leafValue), expr).toBe(oracleFor(graph, root)(assignment));
  }
});

test('a leaf may be given unsigned, and the result is signed', () => {
  expect(run('(add a b)', { a: 200, b: 1n })).toBe(-55n);
  expect(run('(ult a b)', { a: 1, b: -1 })).toBe(-1n);
});

test('there is no value after a division by zero or a pi that does not hold', () => {
  expect(run('(mul (udiv a b) 0)', { a: 1, b: 0 })).toBeUndefined();
  expect(run('(pi a (slt a b))', { a: 1, b: 0 })).toBeUndefined();
  expect(run('(pi a (slt a b))', { a: 1, b: 2 })).toBe(1n);
});

test('only the chosen arm of a select is evaluated', () => {
  expect(run('(select b (udiv a b) 7)', { b: 0 })).toBe(7n);
  expect(run('(select b (udiv a b) 7)', { a: 9, b: 2 })).toBe(4n);
  expect(run('(select b b a)', { b: 2 })).toBe(2n);
});

test('a phi is a leaf', () => {
  expect(run('(let (i (phi i8 0 (add i 1))) (add i 1))', { i: 5 })).toBe(6n);
});

test('a missing or wrong leaf value names the leaf', () => {
  expect(() => run('(neg a)', {})).toThrow(
    'node a: value: expected a safe integer or a bigint, got undefined',
  );
  expect(() => run('(neg a)', { a: 256 })).toThrow('node a: value: expected an i8 in -128..255, got 256');
});

test('a cycle without a phi is an error', () => {
  for (const inputOfFirst of [0, 1]) {
    const graph = new ArrayGraph();
    graph.add('neg', 'i8', [inputOfFirst]);
    expect(() => evaluate(graph, graph.add('neg', 'i8', [0]), () => 0n)).toThrow(GraphError);
  }
});

test('sharing that doubles at each of 100,000 levels is evaluated, asking for the leaf once', () => {
  const graph = new ArrayGraph();
  let node = graph.addVariable('i32');
  for (let depth = 0; depth < 100_000; depth++) node = graph.add('smax', 'i32', [node, node]);
  let asked = 0;
  expect(evaluate(graph, node, () => ++asked)).toBe(1n);
  expect(asked).toBe(1);
});
