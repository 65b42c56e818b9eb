import { ExpressionGraph, MinMaxSimplifier, minMaxRules, type PatternRule } from 'latticework';
import { describe, expect, test } from 'vitest';
import { findDifference } from '../support/oracle.js';
import { Random } from '../support/random.js';
import { postOrder } from '../support/terms.js';
import {
  isConstantVariable,
  kindsFor,
  patternRules,
  RuleInstance,
  type Variant,
  variantsOf,
} from './rule-instances.js';
import { checkRandomTerm, randomConstant, randomTerm, randomVariable } from './trials.js';

test('rules have distinct names', () => {
  const names = minMaxRules().map(({ name }) => name);
  expect(new Set(names).size).toBe(names.length);
});

test('a declaration stands for its duals in each of its orders', () => {
  const absorption = patternRules().find(({ name }) => name === 'absorption') as PatternRule;
  expect(variantsOf(absorption).map(({ pattern }) => pattern.head)).toEqual([
    'smin',
    'smax',
    'umin',
    'umax',
    'fmin',
    'fmax',
    'fminnum',
    'fmaxnum',
  ]);
});

/** Applies the rule to its own pattern with random facts and constants, and checks the result on all values. */
function tryVariant(variant: Variant, random: Random): boolean {
  const graph = new ExpressionGraph();
  const { original } = new RuleInstance(graph, variant, kindsFor(variant, 3), (name, kind) =>
    isConstantVariable(name) || random.chance(0.3)
      ? randomConstant(random, graph, kind)
      : randomVariable(random, graph, name, kind),
  );
  const rewrite = new MinMaxSimplifier(graph).step(original, variant.name);
  if (rewrite === undefined) return false;
  expect(rewrite.rules[0]).toBe(variant.name);
  expect(findDifference(graph, original, rewrite.node), String(rewrite)).toBeUndefined();
  return true;
}

describe('side conditions, as the simplifier decides them', () => {
  test.each(patternRules())('let $name fire, and only where it is right', (rule) => {
    const random = new Random(5);
    const variants = variantsOf(rule);
    let fired = 0;
    for (let trial = 0; trial < 2000 && fired < 24; trial++)
      if (tryVariant(random.pick(variants), random)) fired++;
    expect(fired).toBeGreaterThan(0);
  });
});

test('random terms on random hosts come out equal, smaller or untouched, and final', () => {
  const random = new Random(6);
  const changed = Array.from({ length: 1000 }, () => checkRandomTerm(random)).filter(Boolean);
  expect(changed.length).toBeGreaterThan(300);
});

test('single rules applied in any order come to an end', () => {
  const random = new Random(7);
  const names = minMaxRules().map(({ name }) => name);
  for (let trial = 0; trial < 100; trial++) {
    const graph = new ExpressionGraph();
    const simplifier = new MinMaxSimplifier(graph);
    const weight = (nodes: ReturnType<typeof graph.parse>[]) =>
      nodes.reduce((sum, { op, inputs }) => sum + (op === 'select' ? 1.001 : Math.sign(inputs.length)), 0);
    let node = randomTerm(random, graph);
    for (let isChanging = true; isChanging; ) {
      isChanging = false;
      for (const name of random.shuffle(names)) {
        const next = simplifier.step(node, name)?.node;
        if (next === undefined) continue;
        expect(weight(postOrder(graph, [next]))).toBeLessThan(weight(postOrder(graph, [node])));
        [node, isChanging] = [next, true];
      }
    }
  }
});
