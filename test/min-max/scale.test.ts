import { MinMaxSimplifier, type Op } from 'latticework';
import { expect, test } from 'vitest';
import { ArrayGraph } from '../support/array-graph.js';
import { countOps } from '../support/terms.js';

/** A host with a few variables, and shorthands to build on them. */
class Chains extends ArrayGraph {
  readonly variables = Array.from({ length: 20 }, () => this.addVariable('i32'));

  variable(index: number) {
    return this.variables[index % this.variables.length] as number;
  }

  apply(op: Op, ...inputs: number[]) {
    return this.add(op, op === 'slt' ? 'i1' : 'i32', inputs);
  }
}

type Link = (host: Chains, below: number, level: number) => number;

const guardedMin: Link = (host, below, level) => {
  const condition = host.apply('slt', below, host.variable(level));
  return host.apply('select', condition, host.apply('pi', below, condition), host.variable(level));
};

test.each<[string, number, Link, number]>([
  ['one operation', 100_000, (host, below, level) => host.apply('smin', below, host.variable(level)), 19],
  [
    'min and max by turns',
    20_000,
    (host, below, level) => host.apply(level % 2 ? 'smin' : 'smax', below, host.variable(level % 3)),
    2,
  ],
  [
    'sharing that doubles',
    2000,
    (host, below) =>
      host.apply(
        'smax',
        host.apply('smin', below, host.variable(1)),
        host.apply('smin', below, host.variable(2)),
      ),
    2,
  ],
  [
    'other operations',
    20_000,
    (host, below, level) => host.apply(level === 0 ? 'smin' : 'mul', below, below),
    19_999,
  ],
  ['guarded selects', 2000, guardedMin, 19],
])('a chain of %s, %i deep', (_, depth, link, expectedOps) => {
  const host = new Chains();
  let root = host.variable(0);
  for (let level = 0; level < depth; level++) root = link(host, root, level);
  const result = new MinMaxSimplifier(host).simplify(root);
  expect(host.calls).toBeLessThan(30 * host.nodes.length);
  expect(countOps(host, result)).toBe(expectedOps);
});

test('a step reads only the top of a deep graph', () => {
  const host = new Chains();
  let below = host.variable(0);
  for (let level = 0; level < 1000; level++) below = host.apply('mul', below, host.variable(level));
  expect(new MinMaxSimplifier(host).step(host.apply('smin', below, below))?.node).toBe(below);
  expect(host.calls).toBeLessThan(1000);
});
