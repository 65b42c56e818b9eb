import { ANY, EMPTY, type Graph, GraphError, IntType, type Kind, type Op, validate } from 'latticework';
import { describe, expect, test } from 'vitest';
import { ArrayGraph, type ArrayNode } from '../support/array-graph.js';

const messages = <N>(graph: Graph<N>, ...roots: N[]) => validate(graph, roots).map(({ message }) => message);

/** The complaints about one node, written as `op input-kinds -> kind`. */
function checkShape(shape: string, more: Partial<ArrayNode> = {}) {
  const [op, ...kinds] = shape.replace(' ->', '').split(' ') as [Op, ...Kind[]];
  const graph = new ArrayGraph();
  const root = graph.add(op, kinds.pop() as Kind, []);
  Object.assign(graph.at(root), { inputs: kinds.map((kind) => graph.addVariable(kind)) }, more);
  return messages(graph, root);
}

describe('signatures', () => {
  test.each([
    ...['shl i64 i8 -> i64', 'slt i64 i64 -> i32', 'eq ref ref -> i1', 'eqz i64 -> i32', 'bswap i24 -> i24'],
    ...['select i32 ref ref -> ref', 'pi other i64 -> other', 'phi f32 -> f32', 'const -> ref'],
    ...['offset ref i64 -> ref', 'offset ref i32 -> i32', 'uitofp i1 -> f32', 'fptoimod f64 -> i8'],
  ])('%s is accepted', (shape) => {
    expect(checkShape(shape)).toEqual([]);
  });

  test.each([
    ['add i32 -> i32', 'add expects 2 inputs, got 1'],
    ['neg i32 i32 -> i32', 'neg expects 1 input, got 2'],
    ['phi -> i32', 'phi expects at least 1 input, got 0 (report an unfinished phi as opaque)'],
    ['phi i32 i64 -> i32', 'phi expects inputs of the result kind, got i64 -> i32'],
    ['add i32 i64 -> i32', 'add expects two integers of the result kind, got (i32, i64) -> i32'],
    ['add f64 f64 -> f64', 'add expects two integers of the result kind'],
    ['copy i32 -> i64', 'copy expects an input of the result kind'],
    ['pi i32 f32 -> i32', 'pi expects a value of the result kind and an integer condition'],
    ['select i1 i32 i64 -> i32', 'select expects an integer condition and two values of the result kind'],
    ['offset i64 i64 -> i64', 'offset expects a reference and an integer'],
    ['offset ref i32 -> i64', 'offset expects a reference and an integer'],
    ['shl i32 f32 -> i32', 'shl expects an integer of the result kind and an integer count'],
    ['clz i64 -> i32', 'clz expects an integer of the result kind'],
    ['bswap i12 -> i12', 'bswap expects an integer of the result kind, in whole bytes'],
    ['eqz ref -> i1', 'eqz expects an integer, and an integer result'],
    ['eq f64 f64 -> i1', 'eq expects two integers of one kind or two references'],
    ['ult ref ref -> i1', 'ult expects two integers of one kind, and an integer result'],
    ['sext i32 -> i32', 'sext expects an integer narrower than the result'],
    ['trunc i32 -> i64', 'trunc expects an integer wider than the result'],
    ['fadd f32 f64 -> f64', 'fadd expects two floats of the result kind'],
    ['fneg i32 -> i32', 'fneg expects a float of the result kind'],
    ['flt f64 f64 -> f64', 'flt expects two floats of one kind, and an integer result'],
    ['sitofp f32 -> f64', 'sitofp expects an integer, and a float result'],
    ['fptosi i32 -> i32', 'fptosi expects a float, and an integer result'],
    ['fpext f64 -> f64', 'fpext expects an f32, and an f64 result'],
    ['fptrunc f32 -> f32', 'fptrunc expects an f64, and an f32 result'],
  ])('%s is reported', (shape, message) => {
    expect(checkShape(shape)).toEqual([expect.stringContaining(`node 0: ${message}`)]);
  });
});

test.each<[string, object, string]>([
  ['load -> i32', {}, "op: expected a known operation, or 'opaque' for any other, got 'load'"],
  ['opaque -> i65', {}, "kind: expected 'i1' to 'i64', 'f32', 'f64', 'ref' or 'other', got 'i65'"],
  ['neg -> i32', { inputs: new Set() }, 'inputs: expected an array, got an object'],
  ['neg -> i32', { inputs: [null] }, 'input 0 of neg: expected a node, got null'],
  ['const -> i8', { constant: -129 }, 'constant: expected an i8 in -128..255, got -129'],
  ['const -> i32', { constant: 0.5 }, 'constant: expected a safe integer or a bigint, got 0.5'],
  ['const -> i64', { constant: 2 ** 60 }, 'constant: expected a safe integer or a bigint'],
  ['const -> i1', { constant: true }, 'constant: expected a safe integer or a bigint, got true'],
  ['const -> f64', { constant: 1n }, 'constant: expected a number for an f64'],
  [
    'const -> i8',
    { constant: 5, type: IntType.range('i8', 0, 4) },
    'type: expected one that holds the constant 5',
  ],
  ['opaque -> i32', { type: IntType.range('i64', 0, 4) }, 'type: expected a type of kind i32, got i64 0..4'],
  ['opaque -> i32', { type: 'int' }, "type: expected a Type or undefined, got 'int'"],
  [
    'add i8 i8 -> i8',
    { noWrap: true },
    "noWrap: expected 'signed', 'unsigned', 'both' or undefined, got true",
  ],
  ['const -> i8', {}, 'the adapter threw Error: a constant was asked of the const node 0'],
])('%s with %o is reported', (shape, more, message) => {
  expect(checkShape(shape, more)).toEqual([expect.stringContaining(`node 0: ${message}`)]);
});

test('EMPTY and ANY may be declared for any kind', () => {
  expect([EMPTY, ANY].flatMap((type) => checkShape('opaque -> f32', { type }))).toEqual([]);
});

test('a cycle must pass through a phi, even below one', () => {
  const graph = new ArrayGraph();
  const phi = graph.add('phi', 'i32', [1]);
  const step = graph.add('neg', 'i32', [phi]);
  expect(messages(graph, step)).toEqual([]);
  graph.at(step).inputs = [graph.add('neg', 'i32', [step])];
  expect(messages(graph, phi)).toEqual([
    'node 1: expected every cycle to pass through a phi, got one that does not',
  ]);
});

test('each faulty node is reported once, also below another', () => {
  const graph = new ArrayGraph();
  const lower = graph.addConstant('i8', 1000);
  const upper = graph.add('add', 'i8', [lower]);
  const problems = validate(graph, [graph.add('add', 'i8', [upper, upper]), upper]);
  expect(problems.map(({ node }) => node)).toEqual([upper, lower]);
  expect(problems[0]).toBeInstanceOf(GraphError);
});

describe('with object nodes', () => {
  const faulty: Graph<object> = { op: () => 'neg', kind: () => 'i32', inputs: () => [{}], constant: () => 0 };

  test('an adapter that wraps its inputs afresh is reported', () => {
    expect(messages(faulty, {})).toEqual([
      expect.stringContaining('inputs: expected the same nodes (by ===)'),
    ]);
  });

  test.each([
    [{ name: 'x', id: 3 }, 'x'],
    [{ id: 0 }, '0'],
    [{ toString: () => 'x + 1' }, 'x + 1'],
    [Object.create(null), '<unnamed>'],
    [{ name: 'x'.repeat(500) }, `${'x'.repeat(80)}...`],
  ])('a node goes by its own name: %#', (node, name) => {
    expect(new GraphError(faulty, node, 'wrong').message).toBe(`node ${name}: wrong`);
    expect(new GraphError({ ...faulty, describe: () => 'n7' }, node, 'wrong').message).toBe('node n7: wrong');
  });

  test('a missing method is named', () => {
    const incomplete = { ...faulty, constant: undefined as never };
    expect(() => validate(incomplete, [])).toThrow('graph.constant: expected a function, got undefined');
  });
});

test('a chain 100,000 deep under a phi with as many inputs is valid', () => {
  const graph = new ArrayGraph();
  const chain = [graph.addVariable('i32')];
  for (let node = 0; node < 100_000; node++) chain.push(graph.add('add', 'i32', [node, node]));
  expect(messages(graph, graph.add('phi', 'i32', chain.reverse()))).toEqual([]);
});
