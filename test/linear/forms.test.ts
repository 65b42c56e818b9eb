import { ExpressionGraph } from 'latticework/expression';
import { TypeInference } from 'latticework/inference';
import { LinearAnalysis } from 'latticework/linear';
import { IntType } from 'latticework/type';
import { describe, expect, test } from 'vitest';
import { ArrayGraph } from '../support/array-graph.js';

const VARIABLES = {
  x: 'i32',
  y: 'i32',
  i: 'i32 0..100',
  big: 'i32 2147483640..2147483647',
  w: 'i64',
  f: 'f64',
};

function analyse() {
  const graph = new ExpressionGraph(VARIABLES);
  return { parse: (text) => graph.parse(text), linear: new LinearAnalysis(graph), graph };
}

describe('formOf', () => {
  test.each([
    ['(add (mul (sub x 1) 3) (shl y 2))', '3*x + 4*y - 3'],
    ['(sub (add x y) x)', 'y'],
    ['(sub 0 (not (neg x)))', '-x + 1'],
    ['(xor x -1)', '-x - 1'],
    ['(xor x -2147483648)', 'x - 2147483648'],
    ['(or (shl x 2) 3)', '4*x + 3'],
    ['(and (add (shl x 3) 5) -8)', '8*x'],
    ['(shl x 33)', '2*x'],
    ['(shl.nsw x y)', '(shl.nsw x y)'],
    ['(mul (shl x 16) 65536)', '0'],
    ['(sext i64 (add i 1))', 'i + 1'],
    ['(sext i64 (add big 100))', 'big - 4294967196'],
    ['(zext i64 (sub i 200))', 'i + 4294967096'],
    ['(sext i64 (add x 1))', '(add x 1)'],
    ['(sext i64 (add.nsw x 1))', 'x + 1'],
    ['(zext i64 x)', '(zext i64 x)'],
    ['(trunc i32 (add w 4294967297))', 'w + 1'],
    ['(add (mul x y) 1)', '(mul x y) + 1'],
  ])('%s is %s', (text, form) => {
    const { parse, linear } = analyse();
    expect(`${linear.formOf(parse(text))}`).toBe(form);
  });

  test('lists summands in the order of the operands, whatever was asked before', () => {
    const { parse, linear } = analyse();
    linear.formOf(parse('(add y x)'));
    expect(linear.formOf(parse('(sub x y)')).summands).toEqual([
      { scale: 1n, variable: parse('x') },
      { scale: -1n, variable: parse('y') },
    ]);
  });

  test('past sixteen variables, only a subterm becomes one', () => {
    const { parse, linear, graph } = analyse();
    const names = Array.from({ length: 18 }, (_, index) => graph.declare(`v${index}`, 'i32'));
    const sum = names.reduce((total, name) => graph.make('add', 'i32', [total, name]));
    expect(linear.formOf(sum).summands).toHaveLength(2);
    expect(linear.difference(graph.make('add', 'i32', [sum, parse('7:i32')]), sum).constant).toBe(7n);
  });

  test('follows an edit', () => {
    const graph = new ArrayGraph();
    const x = graph.addVariable('i32', IntType.range('i32', 0, 9));
    const wide = graph.add('sext', 'i64', [graph.add('add', 'i32', [x, graph.addConstant('i32', 1)])]);
    const inference = new TypeInference(graph);
    const linear = new LinearAnalysis(graph, inference);
    expect(linear.formOf(wide).constant).toBe(1n);
    graph.at(x).type = undefined;
    inference.invalidate(x);
    expect(linear.formOf(wide).constant).toBe(0n);
  });
});

test.each([
  ['(add i 1)', 'signed', 'i + 1'],
  ['(sub i 1)', 'unsigned', undefined],
  ['(add x 1)', 'signed', undefined],
  ['x', 'signed', 'x'],
  ['x', 'unsigned', undefined],
  ['(add.nuw x i)', 'unsigned', undefined],
])('exactFormOf %s, %s, is %s', (text, signedness, form) => {
  const { parse, linear } = analyse();
  expect(linear.exactFormOf(parse(text), signedness)?.toString()).toBe(form);
});

describe('difference', () => {
  test.each([
    ['(add x 1)', 'x', undefined, '1'],
    ['(add x 1)', 'x', 'signed', '{-4294967295, 1}'],
    ['(and (add x 1) 255)', '(and x 255)', undefined, '{-255, 1}'],
    ['(and x -4)', 'x', undefined, '{-3, -2, -1, 0}'],
    ['(xor x 4)', 'x', undefined, '{-4, 4}'],
    ['(lshr (add i 4) 1)', '(lshr i 1)', undefined, '2'],
    ['(srem x 3)', 'x', 'signed', '-2147483649..2147483649, 0 mod 3'],
    ['(lshr (add (shl i 2) (and x 1)) 2)', 'i', undefined, '0'],
    ['(lshr (add (shl i 2) (mul (and x 3) 3)) 2)', 'i', undefined, '{0, 1, 2}'],
    ['(lshr i y)', '0:i32', undefined, '0..100'],
    ['(sdiv i -3)', '0:i32', undefined, '-33..0'],
    ['(select y (add x 1) x)', 'x', 'signed', '{-4294967295, 0, 1}'],
    ['(ashr (shl (add x 1) 24) 24)', '(ashr (shl x 24) 24)', undefined, '{-255, 1}'],
    ['(lshr (add x 8) 3)', '(lshr x 3)', undefined, '{-536870911, 1}'],
    ['(add (mul i 8) 4)', '400:i32', undefined, '-396..404, 4 mod 8'],
    ['(select (slt x y) (add x 1) 9)', '(select (slt x y) x 7)', undefined, '{1, 2}'],
  ])('%s minus %s (%s) is %s', (a, b, signedness, values) => {
    const { parse, linear } = analyse();
    expect(`${linear.difference(parse(a), parse(b), signedness)}`).toBe(values);
  });

  test('gives bounds, a congruence and members', () => {
    const { parse, linear } = analyse();
    const values = linear.difference(parse('(mul i 12)'), parse('7:i32'));
    expect([values.lo, values.hi, values.congruence]).toEqual([-7n, 1193n, { modulus: 12n, residue: 5n }]);
    expect([values.constant, values.values]).toEqual([undefined, undefined]);
    expect([values.contains(5), values.contains(6), values.intersects(6, 16)]).toEqual([true, false, false]);
  });
});

test('mistakes name their cause', () => {
  const { parse, linear, graph } = analyse();
  expect(() => linear.formOf(parse('f'))).toThrow('node f: expected an integer, got f64');
  expect(() => linear.difference(parse('x'), parse('w'))).toThrow(
    'node w: expected an i32 like the other operand',
  );
  expect(() => linear.decide('sgt', parse('x'), parse('y'))).toThrow(/op: expected one of 'eq'.*got 'sgt'/);
  expect(() => linear.exactFormOf(parse('x'), 'Signed')).toThrow(/signedness: expected one of/);
  expect(() => new LinearAnalysis(graph, {})).toThrow('inference: expected a TypeInference, got an object');
});
