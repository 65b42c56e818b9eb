import { ClassHierarchy, RefType } from 'latticework';
import { describe, expect, test } from 'vitest';
import { boundsOf, setUp, typeOf } from './typing.js';

const INTEGER_CASES = [
  ['x', '(slt x 10)', 'min..9'],
  ['x', '(eqz (slt x 10))', '10..max'],
  ['x', '(ult x small)', '0..999'],
  ['small', '(ne small 0)', '1..1000'],
  ['small', 'small', '1..1000'],
  ['x', '(eq x small)', '0..1000'],
  ['x', '(ult (add x 5) 10)', '-5..4'],
  ['x', '(ult (sub 20 x) 10)', '11..20'],
  ['x', '(ult (sext i64 x) 10)', '0..9'],
  ['x', '(slt (zext i64 x) 10)', '0..9'],
  ['small', '(slt (trunc i16 small) 10)', '0..9'],
  ['x', '(eq (and x -16) 32)', '32..47'],
  ['x', '(ult (or x y) 8)', '0..7'],
  ['x', '(eq (lshr x 8) 1)', '256..511'],
  ['x', '(eq (ashr x 4) -1)', '-16..-1'],
  ['small', '(slt (shl small 2) 40)', '0..9'],
  ['x', '(ult (abs x) 5)', '-4..4'],
  ['x', '(slt (smax x y) 5)', 'min..4'],
  ['x', '(slt (copy x) 5)', 'min..4'],
  ['x', '(and (sle 0 x) (slt x 10))', '0..9'],
  ['x', '(eqz (or (slt:i32 x 0) (slt:i32 9 x)))', '0..9'],
  ['x', '(or (eq x 3) (eq x 8))', '3..8'],
  ['x', '(eqz (and (ne x 3) (ne x 8)))', '3..8'],
  ['x', '(xor (slt:i32 x 10) 1)', '10..max'],
  ['x', '(ne (zext i32 (slt x 10)) 0)', 'min..9'],
  ['x', '(select (sle 0 x) (slt x 10) 0)', '0..9'],
  ['x', '(or (slt x 10) c)', 'min..max'],
  ['small', '(eqz (and (slt:i32 small 10) (add small 1)))', '0..1000'],
  ['length', '(ult 5 (umin length y))', '6..max'],
  ['(and x 255)', '(eq (trunc i8 x) 7)', '7..7'],
  ['x', '(slt (add x 1) 10)', 'min..max'],
  ['(add small 1)', '(slt small 10)', '1..10'],
  ['x', '(slt (pi x (sle 0 x)) 10)', '0..9'],
  ['x', '(ult (neg x) 10)', '-9..0'],
  ['x', '(ult (not x) 10)', '-10..-1'],
  ['x', '(eq (bswap x) 16777216)', '1..1'],
  ['x', '(slt 5 (smin x y))', '6..max'],
  ['x', '(ult (umax x y) 10)', '0..9'],
  ['x', '(slt (smin x small) 0)', 'min..-1'],
  ['(sext i32 byte)', '(slt (trunc i8 (sext i32 byte)) 10)', '-128..9'],
  ['(sext i32 byte)', '(slt (shl (sext i32 byte) 2) 40)', '-128..9'],
  ['length', '(ult (shl length 1) 20)', '0..9'],
];

describe.each(INTEGER_CASES)('%s where %s', (value, condition, expected) => {
  test(`is ${expected}, by a pi and by a view`, () => {
    const { graph, types } = setUp();
    const inView = types.assuming(graph.parse(condition)).typeOf(graph.parse(value));
    expect(boundsOf(`(pi ${value} ${condition})`)).toBe(expected);
    expect(String(inView)).toBe(typeOf(`(pi ${value} ${condition})`));
  });
});

describe('floats', () => {
  test('(flt (fmin x 1) 2) is undecided while x may be NaN, and true once it cannot be', () => {
    const { graph, types } = setUp();
    const question = graph.parse('(flt (fmin f 1) 2)');
    expect(types.truthOf(question)).toBeUndefined();
    expect(types.assuming(graph.parse('(flt f g)'), false).truthOf(question)).toBeUndefined();
    expect(types.assuming(graph.parse('(flt f g)')).truthOf(question)).toBe(true);
    expect(types.assuming(graph.parse('(fne f f)'), false).truthOf(question)).toBe(true);
    expect(types.truthOf(graph.parse('(flt (fmin number 1) 2)'))).toBe(true);
  });

  test.each([
    ['(fle 1 f)', 'f64 1..Infinity'],
    ['(eqz (flt f 1))', 'f64 1..Infinity|NaN'],
    ['(feq f 0)', 'f64 0|-0'],
    ['(fle 0 f)', 'f64 0..Infinity|-0'],
    ['(fne f f)', 'f64 NaN'],
    ['(feq f f)', 'f64 notnan'],
    ['(fle (fabs f) 2)', 'f64 -2..2|-0'],
    ['(flt (fadd f g) 2)', 'f64 notnan'],
    ['(fle 1 (fmin f g))', 'f64 1..Infinity'],
    ['(fle (fmax f g) -1)', 'f64 -Infinity..-1'],
    ['(fle (fmaxnum f g) -1)', 'f64'],
    ['(fle 1 (fneg f))', 'f64 -Infinity..-1'],
  ])('f where %s is %s', (condition, expected) => {
    expect(typeOf(`(pi f ${condition})`)).toBe(expected);
  });
});

describe('selects', () => {
  test.each([
    ['(select (slt x 0) 0 x)', '0..max'],
    ['(select (slt x 0) 0 (select (slt 255 x) 255 x))', '0..255'],
    ['(select (slt x small) x small)', 'min..1000'],
    ['(select (ult x 10) (mul x 3) 0)', '0..27'],
    ['(select (slt small 0) (pi x (slt small 0)) 4)', '4..4'],
  ])('%s is %s', (select, expected) => {
    expect(boundsOf(select)).toBe(expected);
  });
});

describe('an operation on one value twice', () => {
  test.each([
    ['(sub x x)', 'i32 0'],
    ['(xor x x)', 'i32 0'],
    ['(slt:i32 x x)', 'i32 0'],
    ['(and (add x x) 1)', 'i32 0'],
    ['(and (mul x x) 2)', 'i32 0'],
    ['(slt:i32 (mul (sext i32 byte) (sext i32 byte)) 0)', 'i32 0'],
    ['(feq:i32 f f)', 'i32 0..1'],
    ['(feq:i32 number number)', 'i32 1'],
    ['(fne:i32 number number)', 'i32 0'],
    ['(feq:i32 1:f64 1:f64)', 'i32 1'],
    ['(fsub number number)', 'f64 0|NaN'],
    ['(fmul number number)', 'f64 0..Infinity'],
  ])('%s is %s', (expression, expected) => {
    expect(typeOf(expression)).toBe(expected);
  });
});

describe('references', () => {
  test('a null check refines both edges', () => {
    const classes = ClassHierarchy.declare({ Shape: {} });
    const shape = RefType.instanceOf(classes.class('Shape')).orNull();
    const { graph, types } = setUp({ shape, none: RefType.null(classes) });
    const [isNull, node] = [graph.parse('(eq shape none)'), graph.variable('shape')];
    expect(types.assuming(isNull).typeOf(node)).toEqual(RefType.null(classes));
    expect(types.assuming(isNull, false).refTypeOf(node)?.mayBeNull).toBe(false);
    expect(types.assuming(isNull).assuming(isNull, false).refTypeOf(node)).toBeUndefined();
    expect(types.refTypeOf(graph.declare('unknown', 'ref'))).toBeUndefined();
    expect(types.assuming(isNull, false).typeOf(node)).toEqual(shape.withoutNull());
  });

  test('a test of references implies no comparison of integers', () => {
    const { graph, types } = setUp({ r: 'ref', s: 'ref' });
    expect([...types.assuming(graph.parse('(eq r s)')).comparisonsAssumed()]).toEqual([]);
  });
});

describe('views', () => {
  test('nest, and tell neither their parents nor their siblings', () => {
    const { graph, types } = setUp();
    const x = graph.variable('x');
    const outer = types.assuming(graph.parse('(ule n 100)'));
    const inner = outer.assuming(graph.parse('(ult x (add n 1))'));
    const sibling = outer.assuming(graph.parse('(slt x 0)'), false);
    expect([inner, sibling, outer, types].map((view) => String(view.typeOf(x)))).toEqual([
      'i32 0..100',
      'i32 0..2147483647',
      'i32',
      'i32',
    ]);
  });

  test.each([
    ['(pi x (ult x n))', 'i32 0..99'],
    ['(select (ult x n) x n)', 'i32 0..100'],
    ['(pi x (eqz (ule (add n 1) x)))', 'i32 0..100'],
  ])('sharpen the condition of %s', (guarded, expected) => {
    const { graph, types } = setUp();
    const view = types.assuming(graph.parse('(ule n 100)'));
    expect(String(view.typeOf(graph.parse(guarded)))).toBe(expected);
  });

  test('a pi tells neither its input nor that input’s other users', () => {
    const { graph, types } = setUp();
    expect(String(types.typeOf(graph.parse('(pi x (ult x 10))')))).toBe('i32 0..9');
    expect(String(types.typeOf(graph.parse('(copy x)')))).toBe('i32');
  });

  test('say nothing of the value that a phi took from an earlier iteration', () => {
    const { graph, types } = setUp();
    const previous = graph.parse('(phi i32 0 small)');
    expect(String(types.assuming(graph.parse('(eq small 0)')).typeOf(previous))).toBe('i32 0..1000');
  });

  test('that are impossible have empty types, on which nothing folds', () => {
    const { graph, types } = setUp();
    const view = types.assuming(graph.parse('(slt small 0)'));
    expect(view.typeOf(graph.variable('x')).isEmpty).toBe(true);
    expect(String(view.intTypeOf(graph.variable('x')))).toBe('i32');
    expect(String(view.floatTypeOf(graph.variable('f')))).toBe('f64');
    expect(view.truthOf(graph.variable('c'))).toBeUndefined();
  });
});

describe('the comparisons that a condition implies', () => {
  test.each([
    ['(slt x y)', false, ['sle y x']],
    ['(and (slt x y) (eqz (ult y n)))', true, ['slt x y', 'ule n y']],
    ['(and (slt x y) (ult y n))', false, []],
    ['(or (slt x y) (eq y n))', false, ['sle y x', 'ne n y']],
    ['(xor (slt x y) 1)', true, ['ne (slt x y) 1:i1', 'sle y x']],
    ['(select (slt x y) 1 (ult y n))', false, ['sle y x', 'ule n y']],
    ['(select (slt x y) (ult y n) 0)', true, ['slt x y', 'ult y n']],
    ['(sub x y)', false, ['eq x y']],
    ['(flt f g)', false, []],
    ['(not (slt x y))', true, ['sle y x']],
    ['(not (slt:i32 x y))', true, []],
    ['(copy (pi (sext i32 (zext i8 (slt x y))) c))', true, ['slt x y']],
    ['(trunc i1 (slt:i32 x y))', false, ['sle y x']],
    ['(trunc i8 (sub x y))', true, ['ne x y']],
    ['(trunc i8 (sub x y))', false, []],
    ['(and (slt:i32 x y) 1)', false, ['sle y x']],
    ['(and (sub x y) 1)', false, []],
    ['(or 0 (sub x y))', true, ['ne x y']],
    ['(eq (slt:i32 x y) 0)', true, ['eq (slt:i32 x y) 0:i32', 'sle y x']],
    ['(ne (slt:i32 x y) 0)', true, ['ne (slt:i32 x y) 0:i32', 'slt x y']],
    ['(ne (sub x y) 1)', true, ['ne (sub x y) 1:i32']],
  ])('%s being %s', (condition, holds, expected) => {
    const { graph, types } = setUp();
    const implied = [...types.assuming(graph.parse(condition), holds).comparisonsAssumed()];
    expect(implied.map(({ op, left, right }) => `${op} ${left.node} ${right.node}`)).toEqual(expected);
  });
});

test('a condition whose sharing doubles at each level is followed only so far', () => {
  const { graph, types } = setUp();
  let condition = graph.parse('(slt x 10)');
  for (let level = 0; level < 60; level++) condition = graph.make('and', 'i1', [condition, condition]);
  for (const holds of [true, false]) {
    const view = types.assuming(condition, holds);
    expect([...view.comparisonsAssumed()].length).toBeLessThan(100);
    expect(view.intTypeOf(graph.variable('x')).contains(holds ? 9 : 10)).toBe(true);
  }
});
