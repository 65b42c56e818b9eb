import { type Expression, ExpressionGraph, type Kind, MinMaxSimplifier, type Op } from 'latticework';
import { describe, expect, test } from 'vitest';
import { findDifference } from '../support/oracle.js';
import { Random } from '../support/random.js';
import { randomConstant, randomVariable } from './trials.js';

const COMPARISONS: Op[] = ['slt', 'sle', 'ult', 'ule', 'eq', 'ne'];

/** Mostly one operation, on many constants and offsets of just two variables, so that a few samples tell much. */
function randomRun(random: Random, graph: ExpressionGraph, kind: Kind): Expression {
  const extrema: Op[] =
    kind === 'f32' ? ['fmin', 'fmax', 'fminnum', 'fmaxnum'] : ['smin', 'smax', 'umin', 'umax'];
  const usual = random.pick(extrema);
  const variables = [...'ab'].map((name) => randomVariable(random, graph, name, kind));
  const leaf = () => {
    const [variable, constant] = [random.pick(variables), randomConstant(random, graph, kind)];
    if (kind === 'f32' || random.chance(0.4)) return random.pick([variable, constant]);
    return graph.make('add', kind, [variable, constant]);
  };
  const tree = (size: number): Expression => {
    if (size === 0) return leaf();
    const leftSize = random.int(0, size - 1);
    const op = random.chance(0.7) ? usual : random.pick(extrema);
    return graph.make(op, kind, [tree(leftSize), tree(size - 1 - leftSize)]);
  };
  return tree(random.int(3, 12));
}

/** A comparison of small min/max terms, or a select on one, that is nearly a min/max term itself. */
function randomChoice(random: Random, graph: ExpressionGraph): Expression {
  const parts = [...'ab'].map((name) => randomVariable(random, graph, name, 'i3'));
  parts.push(randomConstant(random, graph, 'i3'), randomConstant(random, graph, 'i3'));
  const two = () => random.shuffle(parts).slice(0, 2);
  while (parts.length < 7) parts.push(graph.make(random.pick<Op>(['smin', 'smax', 'umin']), 'i3', two()));
  const condition = graph.make(random.pick(COMPARISONS), 'i1', two());
  return random.chance(0.5) ? condition : graph.make('select', 'i3', [condition, ...two()]);
}

// In `simplify` the pattern rules come first, and would hide a fault in a procedure.
describe.each<[string, (random: Random, graph: ExpressionGraph) => Expression, number, string[]]>([
  ['runs of integers', (random, graph) => randomRun(random, graph, 'i3'), 300, ['chain', 'lattice']],
  ['runs of floats', (random, graph) => randomRun(random, graph, 'f32'), 100, ['chain', 'lattice']],
  ['choices', randomChoice, 600, ['lattice-comparison', 'lattice-select']],
])('on %s', (_, randomTerm, count, rules) => {
  test.each(rules)('%s by itself keeps every value', (rule) => {
    const random = new Random(9);
    let fired = 0;
    for (let trial = 0; trial < count; trial++) {
      const graph = new ExpressionGraph();
      const term = randomTerm(random, graph);
      const rewrite = new MinMaxSimplifier(graph).step(term, rule);
      if (rewrite === undefined) continue;
      const samples = Array.from({ length: 30 }, () => random.assignment(graph, [term]));
      expect(findDifference(graph, term, rewrite.node, samples), String(rewrite)).toBeUndefined();
      fired++;
    }
    expect(fired).toBeGreaterThan(count / 20);
  });
});

test.each([
  '(select (slt a b) (smax (pi a (slt a b)) b) a)',
  '(select (sle b a) a (smax (pi a (slt a b)) b))',
])('the order that holds in one arm of %s is not assumed of the whole', (text) => {
  const graph = new ExpressionGraph({ a: 'i3', b: 'i3' });
  const simplifier = new MinMaxSimplifier(graph);
  expect(simplifier.areEqual(graph.parse(text), graph.variable('b'))).toBe(false);
  expect(simplifier.step(graph.parse(text), 'lattice-select')).toBeUndefined();
});

test('a comparison of another width is not read as one of the arms', () => {
  const graph = new ExpressionGraph({ a: 'i3' });
  const choice = graph.parse('(select (slt 0 a) 0:i8 0:i8)');
  expect(new MinMaxSimplifier(graph).step(choice, 'lattice-select')).toBeUndefined();
});

test('a choice between references is left alone', () => {
  const graph = new ExpressionGraph({ r: 'ref', s: 'ref' });
  const choice = graph.parse('(select (eq r s) r s)');
  expect(new MinMaxSimplifier(graph).simplify(choice)).toBe(choice);
});

describe('a term of more than five leaves', () => {
  const graph = new ExpressionGraph(Object.fromEntries([...'abcdef'].map((name) => [name, 'i32'])));

  test.each([
    [
      'lattice',
      '(smax (smin (smin c (smax c d)) (smax a b)) (smin e (smax f (smin f d))))',
      '(smax (smin c (smax a b)) (smin e f))',
    ],
    [
      'chain',
      '(smin (smin (smin a 9) (smin b 3)) (smin (smin c d) (smin e (smin 5 f))))',
      '(smin (smin a (smin b 3)) (smin (smin c d) (smin e f)))',
    ],
  ])('loses its needless parts by %s', (rule, text, expected) => {
    const rewrite = new MinMaxSimplifier(graph).step(graph.parse(text), rule);
    expect(String(rewrite?.node)).toBe(String(graph.parse(expected)));
  });
});
