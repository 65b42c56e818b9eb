import { MemPointerParser, MinMaxSimplifier, TypeInference } from 'latticework';
import { describe, expect, test } from 'vitest';
import { oracleFor } from './support/oracle.js';
import { PASSES, QUERIES, type Query } from './support/scale/queries.js';
import { buildShape, SHAPES, type Shape } from './support/scale/shapes.js';

/** More frames than Node's stack holds. */
const DEEP = 12_000;

/** Between them these take the walks over sums, min/max, facts, conditions and cycles. */
const DEEP_SHAPES: Shape[] = ['maximum of variables', 'chain of pis', 'doubling conditions', 'long loop'];

const MOST_CALLS_A_NODE = 30;

function callsANode(query: Query, shape: Shape, size: number) {
  const { graph, root } = buildShape(shape, size);
  const ask = query(graph, root);
  const nodes = graph.nodes.length;
  ask();
  return graph.calls / nodes;
}

describe.each(DEEP_SHAPES)('on a deep %s', (shape) => {
  test.each(Object.entries(QUERIES))('%s does not overflow the stack', (_, query) => {
    expect(callsANode(query, shape, DEEP)).toBeLessThan(MOST_CALLS_A_NODE);
  });

  test.each(Object.entries(PASSES))('%s reads the graph in linear time', (_, pass) => {
    expect(callsANode(pass, shape, 160)).toBeLessThan(1.5 * callsANode(pass, shape, 80));
  });
});

describe.each(SHAPES)('on the shape "%s"', (shape) => {
  // Work that is exponential in the sharing would never end on 60 links.
  const size = shape.match(/tree|random/) ? 4 : 60;

  test('every entry point reads each node only a few times', () => {
    for (const [name, query] of Object.entries(QUERIES)) {
      expect(callsANode(query, shape, size), name).toBeLessThan(MOST_CALLS_A_NODE);
    }
  });

  test('an adapter that throws once leaves every answer as it would have been', () => {
    for (const [name, query] of Object.entries(QUERIES)) {
      const sound = buildShape(shape, 1);
      const askSound = query(sound.graph, sound.root);
      const callsBefore = sound.graph.calls;
      const expected = String(askSound());
      for (let call = callsBefore + 1; call <= sound.graph.calls; call += 1 + (call >> 1)) {
        const { graph, root } = buildShape(shape, 1);
        const ask = query(graph, root);
        graph.failingCall = call;
        try {
          ask();
        } catch (error) {
          expect(String(error)).toContain('the adapter failed');
        }
        expect(String(ask()), `${name}, failing at call ${call}`).toBe(expected);
      }
    }
  });
});

test('answers stay exact at depth', () => {
  const { graph, root } = buildShape('chain of increments', DEEP);
  expect(String(new TypeInference(graph).typeOf(root))).toBe(`i32 ${DEEP - 1000}..${DEEP + 1000}`);
  const parser = new MemPointerParser(graph);
  const [first, last] = [parser.parse({ address: 0, size: 1 }), parser.parse({ address: root, size: 1 })];
  expect(first.distanceTo(last)).toBe(BigInt(DEEP));
  const simplified = new MinMaxSimplifier(graph).simplify(graph.add('smin', 'i32', [root, 0]));
  expect(oracleFor(graph, simplified)(new Map([[0, 5n]]))).toBe(5n);
});

test('a phi of more inputs than a call can take has the type of them all', () => {
  const { graph, root } = buildShape('wide phi', 150_000);
  expect(String(new TypeInference(graph).typeOf(root))).toBe('i32 0..149999');
});
