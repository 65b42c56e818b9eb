import { ANY, FloatType, GraphError, IntType, TypeInference } from 'latticework';
import { describe, expect, test } from 'vitest';
import { ArrayGraph, type ArrayNode } from '../support/array-graph.js';
import { setUp } from './typing.js';

describe('mistakes in the graph', () => {
  test.each<[Partial<ArrayNode>, RegExp]>([
    [{ op: 'plus' as never }, /node 2: op: expected a known operation.*got 'plus'/],
    [{ kind: 'u32' as never }, /node 2: kind: expected .*got 'u32'/],
    [{ inputs: [0] }, /node 2: add expects 2 inputs, got 1/],
    [{ inputs: [0, 1] }, /node 2: add expects two integers of the result kind, got \(i32, i64\)/],
    [{ op: 'const', constant: 1.5 }, /node 2: constant: expected a safe integer or a bigint, got 1.5/],
    [{ type: FloatType.all('f64') }, /node 2: type: expected a type of kind i32, got f64/],
    [{ op: 'phi', inputs: [] }, /node 2: phi expects at least 1 input/],
    [{ inputs: [0, 2] }, /node 2: expected every cycle to pass through a phi/],
    [{ inputs: [0, 3] }, /expected every cycle to pass through a phi/],
  ])('%o is named on every query, and can be mended', (mistake, message) => {
    const graph = new ArrayGraph();
    const x = graph.addVariable('i32', IntType.range('i32', 0, 4));
    graph.addVariable('i64');
    const sum = graph.add('add', 'i32', [x, x]);
    const root = graph.add('copy', 'i32', [sum]);
    const sound = { ...graph.at(sum) };
    const types = new TypeInference(graph);

    Object.assign(graph.at(sum), mistake);
    expect(() => types.typeOf(root)).toThrow(message);
    expect(() => types.typeOf(root)).toThrow(GraphError);
    Object.assign(graph.at(sum), sound);
    expect(types.intTypeOf(root).hi).toBe(8n);
  });

  test('a cycle without a phi is found inside a loop that has one', () => {
    const graph = new ArrayGraph();
    const zero = graph.addConstant('i32', 0);
    const phi = graph.add('phi', 'i32', [zero, 3]);
    const sum = graph.add('add', 'i32', [phi, 3]);
    graph.add('copy', 'i32', [sum]);
    expect(() => new TypeInference(graph).typeOf(phi)).toThrow(/node [23]: expected every cycle/);
  });
});

test('mistakes in a query are refused', () => {
  const { graph, types } = setUp();
  expect(() => new TypeInference({} as never)).toThrow('graph.op: expected a function');
  expect(() => types.typeOf(undefined as never)).toThrow('node: expected a node, got undefined');
  expect(() => types.intTypeOf(graph.variable('f'))).toThrow("node f: kind: expected an integer, got 'f64'");
  expect(() => types.floatTypeOf(graph.variable('x'))).toThrow("expected a float, got 'i32'");
  expect(() => types.refTypeOf(graph.variable('x'))).toThrow("expected a reference, got 'i32'");
  expect(() => types.assuming(graph.variable('f'))).toThrow('expected an integer condition');
  expect(() => types.assuming(graph.variable('c'), 0 as never)).toThrow('holds: expected a boolean, got 0');
});

test('an adapter that throws, at whichever call, leaves the inference usable', () => {
  const source = setUp().graph;
  const graph = new ArrayGraph();
  const root = graph.copy(
    source,
    source.parse('(let (i (phi i32 0 (add (pi i (slt i small)) 1))) (mul i 2))'),
  );
  const expected = new TypeInference(graph).typeOf(root);
  for (let call = graph.calls; call > 0; call--) {
    const types = new TypeInference(graph);
    graph.failingCall = graph.calls + call;
    expect(() => types.typeOf(root)).toThrow('the adapter failed');
    expect(types.typeOf(root)).toEqual(expected);
  }
});

test('an adapter that queries the inference in mid-read is refused', () => {
  class Circular extends ArrayGraph {
    override type = (node: number) => types.typeOf(node);
  }
  const graph = new Circular();
  const types: TypeInference<number> = new TypeInference(graph);
  expect(() => types.typeOf(graph.addVariable('i32'))).toThrow('an adapter must not query the inference');
});

test('what the host declares is intersected with what is inferred', () => {
  const graph = new ArrayGraph();
  const x = graph.addVariable('i32', IntType.range('i32', 0, 100));
  const cast = graph.add('copy', 'i32', [x], { type: IntType.range('i32', 50, 200) });
  const unknown = [graph.addVariable('i32', ANY), graph.addVariable('ref'), graph.addVariable('other')];
  const types = new TypeInference(graph);
  const printed = [cast, x, ...unknown].map((node) => String(types.typeOf(node)));
  expect(printed).toEqual(['i32 50..100', 'i32 0..100', 'i32', 'any', 'any']);
});

test('nodes of kind other may merge unrelated types', () => {
  const graph = new ArrayGraph();
  const values = [IntType.all('i8'), FloatType.all('f32')].map((type) => graph.addVariable('other', type));
  const select = graph.add('select', 'other', [graph.addVariable('i1'), ...values]);
  const phi = graph.add('phi', 'other', [...values, graph.nodes.length]);
  const types = new TypeInference(graph);
  expect([types.typeOf(select), types.typeOf(phi)]).toEqual([ANY, ANY]);
});
