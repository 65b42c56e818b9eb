import { ExpressionGraph, MinMaxSimplifier } from 'latticework';
import { describe, expect, test } from 'vitest';
import { ArrayGraph } from '../support/array-graph.js';
import { minMaxCases, reportedMinMaxCases, type TermProblem } from '../support/cases.js';
import { minMaxProblems } from '../support/generators/index.js';
import { findDifference } from '../support/oracle.js';
import { Random } from '../support/random.js';
import { countOps, postOrder } from '../support/terms.js';
import { proveEqual } from '../support/z3.js';
import { leavesOf, smallestTreeSize } from './smallest-tree.js';
import { SELECTS_ONLY } from './trials.js';

function simplified({ vars, expr }: TermProblem) {
  const graph = new ExpressionGraph(vars);
  const original = graph.parse(expr);
  const simplifier = new MinMaxSimplifier(graph);
  return { graph, original, simplifier, result: simplifier.simplify(original) };
}

function expectEqualOnSamples(problem: TermProblem) {
  const { graph, original, result, simplifier } = simplified(problem);
  const random = new Random(1);
  const samples = Array.from({ length: 40 }, () => random.assignment(graph, [original]));
  expect(findDifference(graph, original, result, samples), problem.expr).toBeUndefined();
  expect(simplifier.simplify(result), problem.expr).toBe(result);
  return countOps(graph, result);
}

test('every case of min-max.jsonl comes out equal, and as small as its best', () => {
  for (const problem of minMaxCases()) {
    expect(expectEqualOnSamples(problem), problem.expr).toBeLessThanOrEqual(problem.bestOps);
  }
});

describe('reported-min-max.jsonl', () => {
  test.each(reportedMinMaxCases())('$family $name', (problem) => {
    const { graph, original, result } = simplified(problem);
    expect(expectEqualOnSamples(problem)).toBeLessThanOrEqual(countOps(graph, graph.parse(problem.best)));
    if (problem.best === problem.expr) expect(result).toBe(original);
  });
});

describe('fresh terms', () => {
  test('are equal to their results for all values, by Z3', async () => {
    for (const problem of minMaxProblems(11, 35)) {
      const { graph, original, result } = simplified(problem);
      expect(await proveEqual(graph, original, result), problem.expr).toEqual({ status: 'proved' });
    }
  });

  test('of up to four leaves under one order become smallest trees', () => {
    for (const problem of minMaxProblems(12, 400, ['pure', 'clamps', 'ranged', 'selects'])) {
      const { graph, original, result } = simplified(problem);
      if (leavesOf(graph, original).length > 4) continue;
      const smallest = smallestTreeSize(graph, original, !problem.expr.includes('(u'));
      expect(countOps(graph, result), problem.expr).toBeLessThanOrEqual(smallest);
    }
  });

  test('of selects come back as the fewest selects on a host without min and max, leaving no litter', () => {
    for (const problem of minMaxProblems(13, 100, ['selects'])) {
      const { graph, original, result } = simplified(problem);
      const host = new ArrayGraph(SELECTS_ONLY);
      const root = host.copy(graph, original);
      const size = host.nodes.length;
      const lowered = new MinMaxSimplifier(host).simplify(root);
      expect(countOps(host, lowered), problem.expr).toBeLessThanOrEqual(2 * countOps(graph, result));
      expect(postOrder(host, [lowered]).filter((node) => node >= size)).toHaveLength(
        host.nodes.length - size,
      );
    }
  });
});
