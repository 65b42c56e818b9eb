import { type Expression, ExpressionGraph, MinMaxSimplifier, type Op, type Order } from 'latticework';
import { expect, test } from 'vitest';
import { allAssignments, oracleFor } from '../support/oracle.js';
import { Random } from '../support/random.js';
import { countOps } from '../support/terms.js';
import { smallestTreeSize } from './smallest-tree.js';

interface Family {
  name: string;
  variables: Record<string, string>;
  ops: Op[];
  /** An order and its min. */
  order: [Order, Op];
}

const free = (kind: string, names: string) => Object.fromEntries([...names].map((name) => [name, kind]));

const FAMILIES: Family[] = [
  { name: 'one order', variables: free('i2', 'abcd'), ops: ['smin', 'smax'], order: ['signed', 'smin'] },
  {
    name: 'mixed signs',
    variables: free('i3', 'abc'),
    ops: ['smin', 'smax', 'umin', 'umax'],
    order: ['unsigned', 'umin'],
  },
  {
    name: 'ranges',
    variables: { a: 'i4 -3..2', b: 'i4 2..6', c: 'i4 0..4' },
    ops: ['smin', 'smax'],
    order: ['signed', 'smin'],
  },
  {
    name: 'floats',
    variables: { a: 'f32', b: 'f32 notnan' },
    ops: ['fmin', 'fmax', 'fminnum', 'fmaxnum'],
    order: ['ignoring', 'fminnum'],
  },
];

test.each(FAMILIES)(
  'on $name, the decisions are exactly what all values show',
  ({ variables, ops, order: [order, min] }) => {
    const graph = new ExpressionGraph(variables);
    const simplifier = new MinMaxSimplifier(graph);
    const random = new Random(3);
    const terms = Object.keys(variables).map((name) => graph.variable(name));
    const assignments = [...allAssignments(graph, terms)];
    const { kind } = terms[0] as Expression;
    while (terms.length < 24)
      terms.push(graph.make(random.pick(ops), kind, [random.pick(terms), random.pick(terms)]));
    const areEqual = (a: Expression, b: Expression) => {
      const [first, second] = [oracleFor(graph, a), oracleFor(graph, b)];
      return assignments.every((assignment) => Object.is(first(assignment), second(assignment)));
    };
    for (const a of terms) {
      for (const b of terms) {
        expect(simplifier.areEqual(a, b), `${a} = ${b}`).toBe(areEqual(a, b));
        expect(simplifier.isAtMost(a, b, order), `${a} <= ${b}`).toBe(
          areEqual(a, graph.make(min, kind, [a, b])),
        );
      }
    }
  },
);

test('a clamp made of selects equals one made of min and max', () => {
  const graph = new ExpressionGraph({ a: 'i32' });
  const clamp = graph.parse('(select (slt a 0) 0 (select (slt 255 a) 255 a))');
  const simplifier = new MinMaxSimplifier(graph);
  expect(simplifier.areEqual(clamp, graph.parse('(smax (smin a 255) 0)'))).toBe(true);
  expect(simplifier.areEqual(clamp, graph.parse('(smax (smin a 254) 0)'))).toBe(false);
});

test('every function of four leaves gets a smallest tree', () => {
  const graph = new ExpressionGraph(free('i32', 'abcd'));
  const simplifier = new MinMaxSimplifier(graph);
  const join = (op: string, parts: string[]) => parts.reduce((left, right) => `(${op} ${left} ${right})`);

  // A monotone function is a set of subsets of the leaves, none inside another.
  const functions: number[][] = [[]];
  for (let next = 1; next < 16; next++) {
    const extensible = functions.filter((sets) => sets.every((set) => (set & next) !== set));
    functions.push(...extensible.map((sets) => [...sets, next]));
  }
  expect(functions).toHaveLength(167);
  for (const sets of functions.slice(1)) {
    const term = graph.parse(
      join(
        'smax',
        sets.map((set) =>
          join(
            'smin',
            [...'abcd'].filter((_, leaf) => set & (1 << leaf)),
          ),
        ),
      ),
    );
    const result = simplifier.simplify(term);
    expect(simplifier.areEqual(term, result)).toBe(true);
    expect(countOps(graph, result), String(term)).toBeLessThanOrEqual(smallestTreeSize(graph, term, true));
  }
});
