import { ClassHierarchy, RefType } from 'latticework';
import { describe, expect, test } from 'vitest';
import { boundsOf, setUp, typeOf } from './typing.js';

/** The counter in the body of `for (i = start; test; i += step)`. */
const body = (start: string, test: string, step: string) =>
  `(let (i (phi i32 ${start} (add (pi i ${test}) ${step}))) (pi i ${test}))`;

describe('counted loops', () => {
  test('for (i = 0; i < 100; i += 4) has a multiple of 4 in 0..96 in its body', () => {
    expect(typeOf(body('0', '(slt i 100)', '4'))).toBe('i32 0..96 bits ..00');
  });

  test.each([
    ['0', '(slt i n)', '1', '0..2147483646'],
    ['0', '(ult i length)', '1', '0..2147483646'],
    ['0', '(sle i small)', '7', '0..1000'],
    ['0', '(ne i 100)', '1', '0..99'],
    ['0', '(ne i 100)', '4', '0..96'],
    ['100', '(ne i 0)', '-1', '1..100'],
    ['(sub length 1)', '(sle 0 i)', '-1', '0..2147483646'],
    ['small', '(slt 0 i)', '-3', '1..1000'],
    ['0', '(slt (add i 3) small)', '4', '0..996'],
    ['0', '(slt (sext i64 i) 50)', '1', '0..49'],
    ['0', '(and (slt i 10) c)', '1', '0..9'],
    ['5', '(slt i 5)', '1', 'min..max'],
  ])('from %s while %s by %s: %s', (start, test, step, expected) => {
    expect(boundsOf(body(start, test, step))).toBe(expected);
  });

  test('a counter that can wrap is not bounded below', () => {
    expect(boundsOf(body('0', '(sle i n)', '1'))).toBe('min..max');
    expect(boundsOf(body('0', '(slt i n)', '2'))).toBe('min..2147483646');
  });

  test.each([
    ['(slt (add i 1) 100)', '0..99'],
    ['(ne (add i 1) 100)', '0..99'],
    ['(slt (add i 1) n)', '0..2147483646'],
    ['(slt i 99)', '0..99'],
  ])('tested at the bottom by %s: %s', (test, expected) => {
    expect(boundsOf(`(let (i (phi i32 0 (pi (add i 1) ${test}))) i)`)).toBe(expected);
  });

  test('the exit knows where the counter stopped', () => {
    const loop = '(let (i (phi i32 0 (add (pi i (slt i 100)) 1))) (pi i (eqz (slt i 100))))';
    expect(typeOf(loop)).toBe('i32 100');
  });
});

describe('other cycles', () => {
  test.each([
    ['(phi i32 7 i)', '7..7'],
    ['(phi i32 1 (mul i i))', '1..1'],
    ['(phi i32 0 (and (add i 1) 255))', '0..255'],
    ['(phi i32 0 (urem (add i 1) 10))', '0..9'],
    ['(phi i32 0 (select (slt i 9) (add i 1) 0))', '0..9'],
    ['(phi i32 0 (select (eq (add i 1) 60) 0 (add i 1)))', '0..59'],
    ['(phi i32 0 (smin (add i 5) 1000))', '0..1000'],
    ['(phi i32 small (lshr i 1))', '0..1000'],
    ['(phi i32 0 (add.nsw i 1))', '0..max'],
    ['(phi i32 0 (add i 1))', 'min..max'],
    ['(phi i32 0 (mul (urem (add i 1) 10) 3))', '0..27'],
  ])('%s: %s', (phi, expected) => {
    expect(boundsOf(`(let (i ${phi}) i)`)).toBe(expected);
  });

  test('a head that keeps its old value does not keep what widening another head lost', () => {
    const { graph, types } = setUp();
    const [i, kept] = [graph.phi('i32', 'i'), graph.phi('i32', 'kept')];
    const zero = graph.makeConstant('i32', 0);
    graph.closePhi(i, [zero, graph.parse('(mul (urem (add (xor i kept) 1) 10) 3)')]);
    graph.closePhi(kept, [zero, graph.parse('(select c kept (mul i 1001))')]);
    expect(types.intTypeOf(kept).lo).toBe(0n);
  });

  test('a loop that nothing enters has no value', () => {
    expect(typeOf('(let (i (phi i32 (add i 1))) i)')).toBe('empty');
  });

  test('float counters stay integers, and unbounded sums settle', () => {
    expect(typeOf('(let (i (phi f64 0 (fadd (pi i (flt i 100)) 1))) i)')).toBe('f64 integers 0..100');
    expect(typeOf('(let (i (phi f64 1 (fmul i 1.5))) i)')).toBe('f64 1..Infinity');
    expect(typeOf('(let (i (phi f64 0 (fadd i number))) i)')).toContain('NaN');
  });

  test('a reference that goes round a loop keeps its class', () => {
    const classes = ClassHierarchy.declare({ Shape: {}, Circle: { extends: 'Shape' } });
    const shape = RefType.instanceOf(classes.class('Shape'));
    const { graph, types } = setUp({ shape, circle: RefType.exactly(classes.class('Circle')) });
    expect(types.typeOf(graph.parse('(let (r (phi ref circle (select c r shape))) r)'))).toEqual(shape);
  });
});

describe('nested loops', () => {
  test('an outer counter keeps its bounds through an inner loop', () => {
    const { graph, types } = setUp();
    const [i, carried, j] = [graph.phi('i32', 'i'), graph.phi('i32', 'carried'), graph.phi('i32', 'j')];
    const close = (phi: typeof i, ...inputs: string[]) =>
      graph.closePhi(
        phi,
        inputs.map((input) => graph.parse(input, 'i32')),
      );
    close(j, '0', '(add (pi j (slt j carried)) 1)');
    close(carried, '(pi i (slt i 100))', '(pi carried (slt j carried))');
    close(i, '0', '(add (pi carried (sle carried j)) 1)');
    expect([i, carried, j].map((phi) => String(types.typeOf(phi)))).toEqual([
      'i32 0..100',
      'i32 0..99',
      'i32 0..99',
    ]);
  });
});
