import { IntType, TypeInference } from 'latticework';
import { describe, expect, test } from 'vitest';
import { ArrayGraph } from '../support/array-graph.js';
import { Random } from '../support/random.js';
import { chain, loop } from './shapes.js';

function setUp() {
  const graph = new ArrayGraph();
  const x = graph.addVariable('i32');
  const limit = graph.addConstant('i32', 10);
  const test = graph.add('ult', 'i1', [x, limit]);
  const guarded = graph.add('pi', 'i32', [x, test]);
  return { graph, x, limit, test, guarded, types: new TypeInference(graph) };
}

describe.each(['invalidate', 'reset'] as const)('%s', (method) => {
  test('reaches users and nested views, from whichever view it is called', () => {
    const { graph, x, limit, test, guarded, types } = setUp();
    const inner = types.assuming(test).assuming(graph.addVariable('i1'));
    const answers = () => [types.typeOf(guarded), inner.typeOf(x)].map(String);
    expect(answers()).toEqual(['i32 0..9', 'i32 0..9']);
    for (const [value, caller] of [[20, types] as const, [30, inner] as const]) {
      graph.at(limit).constant = value;
      caller[method](limit);
      expect(answers()).toEqual([`i32 0..${value - 1}`, `i32 0..${value - 1}`]);
    }
  });

  test('clears the entries of tables that rest on the node', () => {
    const { x, limit, test, guarded, types } = setUp();
    const [plain, scoped] = [types.createTable<string>(), types.assuming(test).createTable<string>()];
    plain.set(types.termOf(guarded), 'above the edit');
    plain.set(types.termOf(x), 'beside the edit');
    scoped.set(types.termOf(x), 'under the edited condition');
    types[method](limit);
    expect(plain.get(types.termOf(guarded))).toBeUndefined();
    expect(plain.get(types.termOf(x))).toBe(method === 'reset' ? undefined : 'beside the edit');
    expect(scoped.get(types.termOf(x))).toBeUndefined();
  });
});

test('a replaced node is never read again, and its handle can be reused', () => {
  const { graph, x, limit, guarded, types } = setUp();
  const user = graph.add('neg', 'i32', [guarded]);
  types.typeOf(user);
  graph.at(user).inputs = [limit];
  graph.at(guarded).op = 'dead' as never;
  types.invalidate(guarded);
  expect(String(types.typeOf(user))).toBe('i32 -10');
  Object.assign(graph.at(guarded), { op: 'zext', kind: 'i64', inputs: [x] });
  expect(String(types.typeOf(guarded))).toBe('i64 0..4294967295');
});

test('an edit can close a loop and open it again', () => {
  const graph = new ArrayGraph();
  const nodes = loop(graph, (i) => chain(graph, 1, i));
  const phi = nodes.at(-1) as number;
  const closed = graph.at(phi).inputs;
  const types = new TypeInference(graph);
  for (const inputs of [closed.slice(0, 1), closed, closed.slice(0, 1)]) {
    graph.at(phi).inputs = inputs;
    types.invalidate(phi);
    expect(types.intTypeOf(nodes[1] as number).hi).toBe(inputs === closed ? 100n : 1n);
  }
});

describe('a worklist that edits and invalidates between queries', () => {
  const LENGTH = 300;
  const orders = {
    forward: (nodes: number[]) => nodes,
    backward: (nodes: number[]) => nodes.toReversed(),
    shuffled: (nodes: number[]) => new Random(1).shuffle(nodes),
  };

  test.each(Object.entries(orders))('in %s order reads each node a few times', (_, order) => {
    const graph = new ArrayGraph();
    const nodes = chain(graph, LENGTH);
    const types = new TypeInference(graph);
    types.typeOf(nodes[LENGTH] as number);
    const callsOfOneReading = graph.calls;
    for (const node of order(nodes.slice(1))) {
      types.typeOf(node);
      graph.at(node).op = 'sub';
      types.invalidate(node);
    }
    expect(types.typeOf(nodes[LENGTH] as number)).toEqual(IntType.range('i32', -LENGTH, 9 - LENGTH));
    expect(graph.calls).toBeLessThanOrEqual(3 * callsOfOneReading);
  });

  test('keeps no trace of the nodes that it dropped', () => {
    const { graph, x, limit, types } = setUp();
    for (let edit = 0; edit < LENGTH; edit++) {
      const shortLived = graph.add('add', 'i32', [x, limit]);
      expect(types.termOf(shortLived).id).toBeLessThan(3);
      types.invalidate(shortLived);
    }
    expect(types.termOf(x).users?.size).toBe(0);
  });
});
