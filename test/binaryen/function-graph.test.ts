import binaryen from 'binaryen';
import { MemPointerParser, TypeInference, validate } from 'latticework';
import { FunctionGraph, optimizeModule, UnknownControlFlowError, type WasmValue } from 'latticework/binaryen';
import { expect, test } from 'vitest';
import { generateModule } from './generate.js';
import { parse } from './wasm.js';

function graphOf(body: string) {
  const module = parse(`(module (memory 1) (func $f (param i32 i32) (result i32) (local i32) ${body}))`);
  const graph = FunctionGraph.of(binaryen, module, 'f');
  return { graph, result: [...graph.values.values()].at(-1) as WasmValue };
}

test.each([
  ['(local.get 0) (local.get 0)', true],
  ['(local.get 0) (local.tee 0 (local.get 1))', false],
  ['(local.tee 0 (local.get 1)) (local.get 0)', true],
  ['(i32.load (local.get 0)) (i32.load (local.get 0))', true],
  ['(i32.load (local.get 0)) (i32.load8_u (local.get 0))', false],
  [
    '(i32.load (local.get 0)) (block (result i32) (i32.store (local.get 1) (i32.const 0)) (i32.load (local.get 0)))',
    false,
  ],
])('%s are one node: %s', (operands, same) => {
  const [left, right] = graphOf(`(i32.sub ${operands})`).result.inputs;
  expect(left === right).toBe(same);
});

test('a loop counter has its range after the loop', () => {
  const { graph, result } = graphOf(`
    (loop $again (br_if $again (i32.lt_u (local.tee 2 (i32.add (local.get 2) (i32.const 1))) (i32.const 10))))
    (local.get 2)`);
  expect(String(new TypeInference(graph).typeOf(result))).toBe('i32 10');
});

test('runs of stores can be parsed', () => {
  const { graph } = graphOf(`(i32.store (local.get 0) (local.get 1))
    (i32.store offset=4 (local.get 0) (local.get 1)) (i32.const 0)`);
  const parser = new MemPointerParser(graph);
  const distances = graph.storeRuns.map((run) => run.map((store) => parser.parse(store).constant));
  expect(distances).toEqual([[0n, 4n]]);
});

test('the graphs of generated functions are valid, and reading changes nothing', () => {
  for (let seed = 0; seed < 10; seed++) {
    const module = parse(generateModule(seed));
    const before = module.emitText();
    for (const graph of FunctionGraph.all(binaryen, module)) {
      expect(validate(graph, [...graph.values.values()])).toEqual([]);
    }
    expect(module.emitText()).toBe(before);
  }
});

test('a missing function and unknown control flow are errors', () => {
  const module = parse('(module (func $f (try (do) (catch_all))))', binaryen.Features.All);
  expect(() => FunctionGraph.of(binaryen, module, 'g')).toThrow(
    "name: expected that of a function with a body, got 'g'",
  );
  expect(() => FunctionGraph.of(binaryen, module, 'f')).toThrow(UnknownControlFlowError);
  expect([...FunctionGraph.all(binaryen, module)]).toEqual([]);
});

const SIZE = 10_000;

type Wrap = (module: binaryen.Module, inner: number, level: number) => number;

const parameter = (module: binaryen.Module) => module.local.get(0, binaryen.i32);
const assign = (module: binaryen.Module, level: number) => module.local.set(level, parameter(module));

const NESTINGS: Record<string, Wrap> = {
  blocks: (m, inner, level) =>
    m.block(`l${level}`, [
      m.br_if(`l${level}`, m.local.get(level, binaryen.i32)),
      inner,
      assign(m, level + 1),
    ]),
  loops: (m, inner, level) =>
    m.loop(
      `l${level}`,
      m.block(null, [assign(m, level), inner, m.br_if(`l${level}`, m.i32.load(0, 0, parameter(m)))]),
    ),
  ifs: (m, inner, level) =>
    m.if(m.i32.ne(parameter(m), m.i32.const(level)), m.block(null, [assign(m, level), inner])),
};

test.each(Object.entries(NESTINGS))('%s nest deeply, each with a local of its own', (_, wrap) => {
  const module = parse('(module (memory 1))');
  let body = module.drop(module.i32.ge_u(parameter(module), module.i32.const(0)));
  for (let level = 1; level < SIZE; level++) body = wrap(module, body, level);
  module.addFunction('f', binaryen.i32, binaryen.none, new Array(SIZE).fill(binaryen.i32), body);
  expect(FunctionGraph.of(binaryen, module, 'f').values.size).toBeGreaterThan(SIZE);
  expect(optimizeModule(binaryen, module).functions).toHaveLength(1);
});
