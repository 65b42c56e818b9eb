import { TypeInference } from 'latticework/inference';
import { MemPointerParser } from 'latticework/mem-pointer';
import { IntType } from 'latticework/type';
import { describe, expect, test } from 'vitest';
import { ArrayGraph } from '../support/array-graph.js';
import { checkHistory } from './history.js';

test('a pointer outlives the death of a node inside it', () => {
  const graph = new ArrayGraph();
  const x = graph.addVariable('i32');
  const [one, otherOne] = [graph.addConstant('i32', 1), graph.addConstant('i32', 1)];
  const [next, sameNext] = [one, otherOne].map((constant) => graph.add('add', 'i32', [x, constant]));
  const addresses = [x, next].map((index) => graph.add('sext', 'i64', [index]));
  const inference = new TypeInference(graph);
  const parser = new MemPointerParser(graph, inference);
  const [p, q] = addresses.map((address) => parser.parse({ address, size: 1 }));
  graph.at(addresses[1]).inputs = [sameNext];
  Object.assign(graph.at(next), { op: 'opaque', type: IntType.constant('i32', 0) });
  inference.invalidate(next);
  expect(q.summands).toEqual([{ scale: 1n, variable: sameNext }]);
  expect(p.aliasing(q).distances.values).toEqual([1n - 2n ** 32n, 1n]);
});

test('a pointer follows an edit that changes its address', () => {
  const graph = new ArrayGraph();
  const [x, gap] = [graph.addVariable('i32'), graph.addConstant('i32', 4)];
  const parser = new MemPointerParser(graph);
  const [p, q] = [x, graph.add('add', 'i32', [x, gap])].map((address) => parser.parse({ address, size: 4 }));
  expect([p.distanceTo(q), p.neverOverlaps(q)]).toEqual([4n, true]);
  graph.at(gap).constant = 2;
  parser.inference.invalidate(gap);
  expect([p.distanceTo(q), p.neverOverlaps(q)]).toEqual([2n, false]);
});

describe('between edits and failures of the adapter', () => {
  const seeds = Array.from({ length: 60 }, (_, seed) => seed);

  test('answers are those of a fresh parser', () => {
    expect(seeds.flatMap((seed) => checkHistory(seed).wrong)).toEqual([]);
  });

  test('the check catches an inference that ignores edits', () => {
    class Deaf extends TypeInference {
      invalidate() {}
    }
    expect(seeds.some((seed) => checkHistory(seed, Deaf).wrong.length > 0)).toBe(true);
  });
});
