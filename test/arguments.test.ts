import { inspect } from 'node:util';
import {
  AccessMerger,
  ClassHierarchy,
  ExpressionGraph,
  FloatType,
  IntType,
  LinearAnalysis,
  LoopAnalysis,
  MemPointerParser,
  MinMaxSimplifier,
  NoOverflowInt,
  toGraphviz,
  validate,
} from 'latticework';
import { checkLattice, intLattice } from 'latticework/laws';
import { describe, expect, test } from 'vitest';

const graph = new ExpressionGraph({ x: 'i32', y: 'i32' });
const x = graph.variable('x');

describe('a misspelt option is named', () => {
  const target = { byteOrder: 'little', valueKinds: ['i32'], unAligned: true };

  test.each([
    ['mayBeNan', () => FloatType.of('f64', { mayBeNan: true } as never)],
    ['min', () => IntType.of('i32', { min: 0 } as never)],
    ['arrayInterface', () => ClassHierarchy.declare({}, { arrayInterface: [] } as never)],
    ['support', () => new ExpressionGraph({}, { support: () => false } as never)],
    ['labels', () => toGraphviz(graph, [x], { labels: String } as never)],
    ['unAligned', () => new AccessMerger(graph, target as never)],
    ['distinct', () => new MemPointerParser(graph, undefined, { distinct: () => true } as never)],
    ['maxnodes', () => new MinMaxSimplifier(graph, undefined, { maxnodes: 5 } as never)],
    ['runs', () => checkLattice(intLattice('i8'), { runs: 5 } as never)],
  ])('%s', async (field, call) => {
    await expect(async () => call()).rejects.toThrow(
      new RegExp(`expected only the fields .*, got '${field}'`),
    );
  });
});

test('a type can stand for its parts, and a flag must be a boolean', () => {
  const all = FloatType.all('f64');
  expect(FloatType.of('f64', all)).toEqual(all);
  expect(String(FloatType.of('f64', { ...all, mayBeNaN: false }))).toBe('f64 notnan');
  expect(String(IntType.of('i32', IntType.range('i32', 1, 5)))).toBe('i32 1..5');
  expect(() => FloatType.of('f64', { integersOnly: 'no' } as never)).toThrow(
    "integersOnly: expected a boolean, got 'no'",
  );
});

test('one node in place of the roots is refused', () => {
  expect(() => validate(graph, x as never)).toThrow('roots: expected an array of nodes, got an object');
  expect(() => toGraphviz(graph, 'xy' as never)).toThrow("roots: expected an array of nodes, got 'xy'");
});

test.each([
  ['make', '(smin (smin x 20) 10)', "builder.make('smin', ...): expected a node, got undefined"],
  ['makeConstant', '(slt (smin x 3) 5)', "builder.makeConstant('i1', ...): expected a node, got undefined"],
])('a %s that returns nothing is named', (method, text, message) => {
  const forgetful = new ExpressionGraph({ x: 'i32' });
  const term = forgetful.parse(text);
  Object.assign(forgetful, { [method]: () => undefined });
  expect(() => new MinMaxSimplifier(forgetful).simplify(term)).toThrow(message);
});

test('console.log shows answers as they print', () => {
  const pointers = new MemPointerParser(graph);
  const p = pointers.parse({ address: graph.parse('(add x 4)'), size: 4 });
  const aliasing = p.aliasing(pointers.parse({ address: x, size: 4 }));
  const form = new LinearAnalysis(graph).formOf(graph.parse('(sub x y)'));
  for (const answer of [
    IntType.range('i8', 0, 5),
    NoOverflowInt.of(3),
    x,
    form,
    p,
    aliasing,
    aliasing.distances,
  ]) {
    expect(inspect(answer)).toBe(String(answer));
  }
});

test('a loop analysis names the argument that is wrong', () => {
  const loop = { variable: x, step: 1, isInvariant: () => true };
  expect(() => new LoopAnalysis(graph as never, loop)).toThrow('parser: expected a MemPointerParser');
  expect(() => new LoopAnalysis(new MemPointerParser(graph), { variable: x, step: 1 } as never)).toThrow(
    'loop.isInvariant: expected a function, got undefined',
  );
});
