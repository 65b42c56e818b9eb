import {
  ANY,
  type Expression,
  ExpressionGraph,
  FloatType,
  IntType,
  type Kind,
  MinMaxSimplifier,
  validate,
} from 'latticework';
import { describe, expect, expectTypeOf, test } from 'vitest';

describe('hash-consing', () => {
  test('equal expressions are one node, and nothing is folded or reordered', () => {
    const graph = new ExpressionGraph({ a: 'i32', b: 'i32' });
    expect(graph.make('add', 'i32', [graph.variable('a'), graph.variable('b')])).toBe(
      graph.parse('(add a b)'),
    );
    const texts = ['(add a b)', '(add b a)', '(sub a b)', '(add.nsw a b)', '(add.nuw a b)', '(add a 0)', 'a'];
    const distinct = [...texts, '(slt a b)', '(slt:i32 a b)'].map((text) => graph.parse(text));
    expect(new Set(distinct).size).toBe(distinct.length);
  });

  test('integers are normalised', () => {
    const graph = new ExpressionGraph();
    expect(graph.makeConstant('i8', 255)).toBe(graph.makeConstant('i8', -1n));
    expect(graph.makeConstant('i8', 255).value).toBe(-1n);
    expect(graph.makeConstant('i8', -0)).toBe(graph.makeConstant('i8', 0n));
    expect(graph.makeConstant('i1', -1).value).toBe(1n);
    expect(graph.makeConstant('i8', 1)).not.toBe(graph.makeConstant('i16', 1));
  });

  test('the zeros differ, NaN is one constant, and an f32 is rounded', () => {
    const graph = new ExpressionGraph();
    expect(graph.makeConstant('f64', 0)).not.toBe(graph.makeConstant('f64', -0));
    expect(graph.makeConstant('f64', Number.NaN)).toBe(graph.makeConstant('f64', Infinity - Infinity));
    expect(graph.makeConstant('f32', 0.1)).toBe(graph.makeConstant('f32', Math.fround(0.1)));
  });

  test('nodes stay apart where there are enough of them for hashes to collide', () => {
    const graph = new ExpressionGraph();
    const leaves = Array.from({ length: 400 }, (_, index) => graph.makeConstant('i32', index));
    const makeAll = () => leaves.flatMap((a) => leaves.map((b) => graph.make('add', 'i32', [a, b])));
    const sums = makeAll();
    expect(new Set(sums).size).toBe(400 * 400);
    expect(makeAll().every((sum, index) => sum === sums[index])).toBe(true);
  });

  test("a node does not keep its caller's array", () => {
    const graph = new ExpressionGraph({ a: 'i32' });
    const inputs = [graph.variable('a')];
    const node = graph.make('neg', 'i32', inputs);
    inputs.pop();
    expect(String(node)).toBe('(neg a)');
  });
});

describe('declarations', () => {
  test.each([
    ['i32 0..100', IntType.range('i32', 0, 100)],
    ['\ufeff  I32\t-0x10 .. +1e2\u00a0\r\n', IntType.range('i32', -16, 100)],
    ['i64 -9223372036854775808..9223372036854775807', IntType.all('i64')],
    ['f64 NotNaN', FloatType.range('f64', -Infinity, Infinity)],
    ['f32 0.1..0.1', FloatType.constant('f32', 0.1)],
    ['f64 -0..Infinity', FloatType.range('f64', -0, Infinity)],
    [IntType.unsignedRange('i8', 100, 200), IntType.unsignedRange('i8', 100, 200)],
  ])('%s', (declaration, type) => {
    expect(new ExpressionGraph({ x: declaration }).variable('x')).toMatchObject({ kind: type.kind, type });
  });

  test.each([
    ['int', "variable x: expected a declaration like 'i32', 'i32 0..100' or 'f64 notnan', got 'int'"],
    ['i32 notnan', 'expected a declaration like'],
    ['i32 0...5', 'expected a declaration like'],
    ['i32 1 000..2 000', 'expected a declaration like'],
    ['ref 0..5', 'expected a declaration like'],
    ['i8 0..255', "variable x, declared 'i8 0..255': hi: expected"],
    ['i32 5..1', 'hi: expected'],
    ['i32 0..1.5', "expected an integer of at most 64 bits, got '1.5'"],
    ['f64 0..NaN', 'got NaN'],
    [ANY, 'expected a type that has a kind, got any'],
    [32 as never, 'or a Type, got 32'],
  ])('%s is refused', (declaration, message) => {
    expect(() => new ExpressionGraph({ x: declaration })).toThrow(message);
  });

  test.each(['__proto__', 'constructor', 'add', 'let', 'i32', 'inf', 'e5', '%1', 'a.b', 'größe'])(
    'a variable may be called %s',
    (name) => {
      const graph = new ExpressionGraph(Object.fromEntries([[name, 'i32']]));
      const text = `(sext i64 (add ${name} 1))`;
      expect(graph.print(graph.parse(text))).toBe(text);
      expect(() => new ExpressionGraph().variable(name)).toThrow('expected a declared name');
    },
  );

  test.each(['', '5', '-x', '0x', 'NaN', 'infinity', 'a b', 'a:b', 'a(', 'a\n'])('but not %j', (name) => {
    expect(() => new ExpressionGraph({ [name]: 'i32' })).toThrow('name: expected one word');
  });

  test('a variable can be declared again only in the same way', () => {
    const graph = new ExpressionGraph({ x: 'i32 0..9', y: 'i32' });
    expect(graph.declare('x', IntType.range('i32', 0, 9))).toBe(graph.variable('x'));
    expect(() => graph.declare('x', 'i32')).toThrow('cannot declare x as i32: it is already i32 0..9');
    expect(() => graph.declare('y', 'i32 0..9')).toThrow('it is already i32');
    expect(() => graph.declare('y', 'i64')).toThrow('it is already i32');
    expect(() => graph.phi('i32', 'y')).toThrow('cannot declare y as a phi of i32');
    graph.phi('i32', 'i');
    expect(() => graph.declare('i', 'i32')).toThrow('it is already a phi of i32');
  });
});

describe('phis', () => {
  test('are opaque until they are closed', () => {
    const graph = new ExpressionGraph();
    const i = graph.phi('i32', 'i');
    const next = graph.parse('(add i 1)');
    expect([graph.op(i), String(next)]).toEqual(['opaque', '(add i 1)']);
    graph.closePhi(i, [graph.makeConstant('i32', 0), next]);
    expect([graph.op(i), String(next)]).toEqual(['phi', '(let (i (phi i32 0 (add i 1))) (add i 1))']);
    expect(graph.describe(next)).toBe('(add i 1)');
    expect(validate(graph, [next])).toEqual([]);
  });

  test('are never merged, since two with equal inputs may sit at different joins', () => {
    const graph = new ExpressionGraph({ a: 'i32', phi1: 'i32' });
    const [first, second] = graph.parse('(sub (phi i32 a 0) (phi i32 a 0))').inputs;
    expect(first).not.toBe(second);
    expect(new ExpressionGraph({ phi1: 'i32' }).phi('i32').name).toBe('phi2');
  });

  test('are closed once, with inputs of their kind', () => {
    const graph = new ExpressionGraph({ a: 'i32', b: 'i64' });
    const [phi, a, b] = [graph.phi('i32', 'i'), graph.variable('a'), graph.variable('b')];
    expect(() => graph.closePhi(phi, [])).toThrow('phi expects at least 1 input');
    expect(() => graph.closePhi(phi, [a, b])).toThrow('got i64 -> i32');
    expect(() => graph.closePhi(a, [a])).toThrow('expected a phi, got a');
    graph.closePhi(phi, [a]);
    expect(() => graph.closePhi(phi, [a, phi])).toThrow('phi i is already closed with other inputs');
  });
});

test('the options describe the host, and do not restrict what its user builds', () => {
  const graph = new ExpressionGraph({ a: 'i32' }, { supports: (op) => op !== 'smin', conditionKind: 'i32' });
  expect([graph.supports('smin', 'i32'), graph.supports('add', 'i32')]).toEqual([false, true]);
  expect(String(graph.parse('(select 1 (smin a 0) a)'))).toBe('(select 1:i32 (smin a 0) a)');
  expect(graph.parse('(slt a 0)').kind).toBe('i1');
});

test('an analysis that builds nodes is inferred to return an Expression, never undefined', () => {
  const graph = new ExpressionGraph({ a: 'i32' });
  const simplified = new MinMaxSimplifier(graph).simplify(graph.parse('(smin a a)'));
  expectTypeOf(simplified).toEqualTypeOf<Expression>();
  expect(simplified.name).toBe('a');
});

test('wrong arguments are named, and add no node', () => {
  const graph = new ExpressionGraph({ a: 'i32' });
  const a = graph.variable('a');
  const foreign = new ExpressionGraph({ a: 'i32' }).variable('a');
  const mistakes: [() => unknown, string][] = [
    [() => graph.make('add', 'i32', [a]), 'add expects 2 inputs, got 1'],
    [() => graph.make('neg', 'i64', [a]), 'got (i32) -> i64'],
    [() => graph.make('const', 'i32', []), "expected an operation on inputs, got 'const'"],
    [() => graph.make('neg', 'u32' as Kind, [a]), "expected a known kind, got 'u32'"],
    [() => graph.make('neg', 'i32', a as never), 'inputs: expected an array'],
    [() => graph.make('neg', 'i32', [foreign]), 'input: expected a node of this graph'],
    [() => graph.make('neg', 'i32', [undefined as unknown as Expression]), 'got undefined'],
    [() => graph.make('add', 'i32', [a, a], a, 'nsw' as never), "noWrap: expected 'signed'"],
    [() => graph.makeConstant('i8', 256), 'expected an i8 in -128..255, got 256'],
    [() => graph.makeConstant('i32', 1.5), 'expected a safe integer or a bigint, got 1.5'],
    [() => graph.makeConstant('ref', 0), 'expected an integer or float kind'],
    [() => graph.constant(a), 'expected a constant, got a'],
    [() => graph.print(foreign), 'expected a node of this graph'],
    [() => graph.parse(5 as never), 'text: expected a string, got 5'],
    [() => new ExpressionGraph(new Map() as never), 'variables: expected a plain object'],
    [() => new ExpressionGraph({}, { conditionKind: 'f32' }), 'conditionKind: expected an integer kind'],
    [() => new ExpressionGraph({}, { supports: [] as never }), 'supports: expected a function'],
  ];
  for (const [mistake, message] of mistakes) expect(mistake).toThrow(message);
  expect(graph.size).toBe(1);
});
