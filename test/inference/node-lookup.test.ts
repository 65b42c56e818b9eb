import { type Graph, TypeInference } from 'latticework';
import { describe, expect, test } from 'vitest';
import { ArrayGraph } from '../support/array-graph.js';
import { chain } from './shapes.js';

const LENGTH = 600;

/** The same graph under other handles. */
function renamed<N>(
  graph: ArrayGraph,
  handles: readonly N[],
  denseIndex?: (node: number) => number,
): Graph<N> {
  const numbers = new Map(handles.map((handle, node) => [handle, node]));
  const numberOf = (handle: N) => numbers.get(handle) as number;
  return {
    op: (handle) => graph.op(numberOf(handle)),
    kind: (handle) => graph.kind(numberOf(handle)),
    inputs: (handle) => graph.inputs(numberOf(handle)).map((input) => handles[input] as N),
    constant: (handle) => graph.constant(numberOf(handle)),
    type: (handle) => graph.type(numberOf(handle)),
    denseIndex: denseIndex && ((handle) => denseIndex(numberOf(handle))),
  };
}

const HOSTS: [string, (node: number) => unknown, ((node: number) => number)?][] = [
  ['small integers', (node) => node],
  ['addresses', (node) => 2 ** 30 + 4096 * node],
  ['integers that agree in their low 32 bits', (node) => node * 2 ** 32],
  ['negative numbers and fractions', (node) => (100 - node) / 4],
  ['strings', (node) => `${node}`],
  ['objects', () => ({})],
  ['objects with dense indices', () => ({}), (node) => node],
  ['objects with indices that collide', () => ({}), (node) => node % 7],
];

describe.each(HOSTS)('nodes that are %s', (_, handleOf, denseIndex) => {
  test.each(['invalidate', 'reset'] as const)('are read once, and again after %s', (method) => {
    const graph = new ArrayGraph();
    const nodes = chain(graph, LENGTH);
    const handles = graph.nodes.map((_, node) => handleOf(node));
    const types = new TypeInference(renamed(graph, handles, denseIndex));
    const least = (link: number) => types.intTypeOf(handles[nodes[link] as number]).lo;
    expect(least(LENGTH)).toBe(BigInt(LENGTH));

    const { calls } = graph;
    expect(nodes.map((_, link) => Number(least(link)))).toEqual([...nodes.keys()]);
    expect(graph.calls).toBe(calls);

    for (const [count, link] of [1, 300, LENGTH].entries()) {
      graph.at(nodes[link] as number).op = 'sub';
      types[method](handles[nodes[link] as number]);
      expect(least(LENGTH)).toBe(BigInt(LENGTH - 2 * (count + 1)));
    }
  });
});
