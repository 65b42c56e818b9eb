import { type Graph, IntType, type Op, type Type, type Value } from 'latticework';
import { checkAdapter } from 'latticework/laws';
import { expect, test } from 'vitest';
import { violationOf } from './lattices.js';

// A host whose nodes are indices, 0 included, into a list of instructions.
const CODE = [
  ['param'],
  ['param'],
  ['plus', 0, 1],
  ['shift', 0, 1],
  ['saturatingShift', 0, 1],
  ['floorDivide', 0, 1],
  ['totalDivide', 0, 1],
  ['divide', 0, 1],
  ['lowByte', 0],
  ['choose', 1, 7, 0],
  ['plus', 8, 8],
  ['plus', 4, 0],
  ['seven'],
] as const;

type Name = (typeof CODE)[number][0];

const SEMANTICS: Record<Exclude<Name, 'param' | 'choose'>, (a: number, b: number) => number | undefined> = {
  plus: (a, b) => (a + b) | 0,
  shift: (a, b) => a << b,
  saturatingShift: (a, b) => (b >>> 0 < 32 ? a << b : 0),
  floorDivide: (a, b) => (b === 0 ? undefined : Math.floor(a / b) | 0),
  totalDivide: (a, b) => (a / b) | 0,
  divide: (a, b) => (b === 0 ? undefined : (a / b) | 0),
  lowByte: (a) => a & 255,
  seven: () => 7,
};

const nameOf = (node: number) => CODE[node]?.[0] as Name;
const inputsOf = (node: number) => CODE[node]?.slice(1) as number[];

function run(node: number, input: (variable: number) => Value): number | undefined {
  const name = nameOf(node);
  if (name === 'param') return Number(input(node));
  const [a, b, c] = inputsOf(node).map((operand) => run(operand, input));
  return name === 'choose' ? (a ? b : c) : SEMANTICS[name](a ?? 0, b ?? 0);
}

const HONEST: Partial<Record<Name, Op>> = {
  plus: 'add',
  shift: 'shl',
  divide: 'sdiv',
  choose: 'select',
  seven: 'const',
};

function adapter(ops: typeof HONEST = {}, types: Record<number, Type> = {}): Graph<number> {
  return {
    op: (node) => ({ ...HONEST, ...ops })[nameOf(node)] ?? 'opaque',
    kind: () => 'i32',
    inputs: inputsOf,
    constant: () => 7,
    type: (node) => types[node],
    describe: (node) => `v${node}`,
  };
}

const check = (graph: Graph<number>, terms: number[], numRuns?: number) =>
  checkAdapter({ graph, terms, evaluate: run }, { seed: 1, numRuns });

test('an honest adapter passes', async () => {
  const graph: Graph<number> = {
    ...adapter({}, { 8: IntType.range('i32', 0, 255) }),
    noWrap: (node) => (node === 10 ? 'both' : undefined),
  };
  const { laws } = await check(graph, [...CODE.keys()], 20);
  expect(new Set(laws.map(({ law }) => law)).size).toBe(4);
});

test('a saturating shift is found inside a term', async () => {
  const { law, counterexample } = await violationOf(check(adapter({ saturatingShift: 'shl' }), [11]));
  expect(law).toBe('each operation has its meaning');
  expect(counterexample).toMatchObject({ node: '(shl v0 v1)', "host's value": 0n });
});

test('floor division is found', async () => {
  const { counterexample } = await violationOf(check(adapter({ floorDivide: 'sdiv' }), [5]));
  expect(counterexample.op).toBe('sdiv');
  expect(counterexample["host's value"]).toBe(BigInt(String(counterexample["library's value"])) - 1n);
});

test('a division by zero that has a value is found', async () => {
  const { counterexample } = await violationOf(check(adapter({ totalDivide: 'sdiv' }), [6]));
  expect(counterexample).toMatchObject({ operands: [0n, 0n], "library's value": 'none' });
});

test('a wrong constant is found', async () => {
  const { counterexample } = await violationOf(check({ ...adapter(), constant: () => 8 }, [12]));
  expect(counterexample).toMatchObject({ "host's value": 7n, "library's value": 8n });
});

test('a false type of an opaque node is found', async () => {
  const { law } = await violationOf(check(adapter({}, { 8: IntType.range('i32', 0, 127) }), [10]));
  expect(law).toBe('declared types are true');
});

test("a variable's type is true only if the host's evaluator guarantees it", async () => {
  const index = IntType.range('i32', 0, 9);
  const graph = adapter({}, { 0: index });
  expect((await violationOf(check(graph, [2]))).law).toBe('declared types are true');
  const evaluate = (node: number, input: (variable: number, type: Type) => Value) =>
    run(node, (variable) => input(variable, index));
  await expect(
    checkAdapter({ graph, terms: [2], evaluate }, { seed: 1, numRuns: 50 }),
  ).resolves.toBeDefined();
});

test('a false no-wrap promise is found', async () => {
  const { law } = await violationOf(check({ ...adapter(), noWrap: () => 'signed' }, [2], 200));
  expect(law).toBe('no-wrap promises are true');
});

test('a host that does not wrap is found, with the values that show it', async () => {
  const evaluate = (node: number, input: (variable: number) => Value) =>
    node === 2 ? BigInt(input(0)) + BigInt(input(1)) : input(node);
  const { counterexample } = await violationOf(
    checkAdapter({ graph: adapter(), terms: [2], evaluate }, { seed: 1 }),
  );
  expect(counterexample).toMatchObject({
    term: '(add v0 v1)',
    variables: expect.stringContaining('-2147483648'),
  });
  expect(String(counterexample.thrown)).toContain('evaluate: expected an i32');
});

test('a mistake of form is found first', async () => {
  const { law, message } = await violationOf(check(adapter({ lowByte: 'and' }), [10]));
  expect(law).toBe('the adapter is well formed');
  expect(message).toContain('node v8: and expects 2 inputs, got 1');
});
