import { ExpressionGraph } from 'latticework/expression';
import { TypeInference } from 'latticework/inference';
import { LinearAnalysis } from 'latticework/linear';
import { describe, expect, test } from 'vitest';
import { checkOrder } from './exhaustive.js';
import { checkProgram } from './programs.js';

const LENGTH = 'i32 0..2147483647';
const VARIABLES = { x: 'i32', y: 'i32', z: 'i32', j: LENGTH, k: LENGTH, n: LENGTH, small: 'i32 0..1000000' };

/** The truth of a condition, where `i` may be a loop variable and some conditions are assumed. */
function truth(condition, { loop, assuming = [] } = {}) {
  const graph = new ExpressionGraph(VARIABLES);
  if (loop !== undefined) graph.parse(`(let (i (phi i32 ${loop})) i)`);
  const view = assuming.reduce((outer, text) => outer.assuming(graph.parse(text)), new TypeInference(graph));
  return new LinearAnalysis(graph, view).truthOf(graph.parse(condition));
}

describe('the bounds check of a loop', () => {
  /** `for (i = start; test; i += step)` checks `index <u limit`, with `I` for the variable inside the body. */
  const check = (start, test, step, index, limit) => {
    const inBody = `(pi i ${test})`;
    return truth(`(ult ${index.replaceAll('I', inBody)} ${limit})`, {
      loop: `${start} (add ${inBody} ${step})`,
    });
  };

  test.each([
    ['counting up', '0', '(slt i n)', 1, 'I', 'n'],
    ['counting up, unsigned', '0', '(ult i x)', 1, 'I', 'x'],
    ['up to and including the last', '0', '(sle i (sub n 1))', 1, 'I', 'n'],
    ['counting down', '(sub n 1)', '(sle 0 i)', -1, 'I', 'n'],
    ['counting down from the length', 'n', '(slt 0 i)', -1, '(sub I 1)', 'n'],
    ['counting down until zero', 'x', '(ne i 0)', -1, '(sub I 1)', 'x'],
    ['down in strides', '(sub n 1)', '(sle 0 i)', -7, 'I', 'n'],
    ['a stride that cannot wrap', '0', '(slt i small)', 4, 'I', 'small'],
    ['the next element', '0', '(slt i (sub n 1))', 1, '(add I 1)', 'n'],
    ['an unrolled loop', '0', '(slt i (sub n 3))', 4, '(add I 3)', 'n'],
    ['from the other end', '0', '(slt i n)', 1, '(sub (sub n 1) I)', 'n'],
    ['a sliding window', '0', '(slt i (sub n k))', 1, '(add I k)', 'n'],
    ['pairs', '0', '(slt i (lshr n 1))', 1, '(add (shl I 1) 1)', 'n'],
    ['up to the shorter length', '0', '(slt i (smin n k))', 1, 'I', 'k'],
    ['from a variable start', 'j', '(slt i n)', 1, '(sub I j)', 'n'],
  ])('always passes: %s', (_, ...loop) => expect(check(...loop)).toBe(true));

  test.each([
    ['a stride that can wrap', '0', '(slt i n)', 4, 'I', 'n'],
    ['one too far', '0', '(sle i n)', 1, 'I', 'n'],
    ['the element after the last', '0', '(slt i n)', 1, '(add I 1)', 'n'],
    ['a limit that can wrap', '0', '(slt i (sub x 1))', 1, '(add I 2)', 'x'],
    ['down from the length', 'n', '(sle 0 i)', -1, 'I', 'n'],
    ['down past the end of the width', '(sub n 1)', '(ne i 5)', -1, 'I', 'n'],
    ['an unknown start', 'x', '(slt i n)', 1, 'I', 'n'],
  ])('stays: %s', (_, ...loop) => expect(check(...loop)).toBeUndefined());

  test('stays where the variable has two ways in', () => {
    expect(truth('(sle i n)', { loop: 'n k (add (pi i (slt 0 i)) -1)' })).toBeUndefined();
  });

  test('a variable that grows by a varying step stays above its start', () => {
    expect(truth('(sle j i)', { loop: 'j (add (pi i (slt i small)) small)' })).toBe(true);
  });

  test('a variable that has no start is compared with nothing', () => {
    expect(truth('(sle i n)', { loop: '(add.nsw i 1)' })).toBeUndefined();
  });

  test('a variable that moves both ways stays on neither side of its start', () => {
    const loop = 'n (add (pi i (slt i k)) 1) (add (pi i (slt 0 i)) -1)';
    expect(['(sle n i)', '(sle i n)'].map((order) => truth(order, { loop }))).toEqual([undefined, undefined]);
  });

  test('an assumption about one iteration says nothing of the steps before it', () => {
    expect(truth('(sle i n)', { loop: 'n (add i -1)', assuming: ['(slt 0 i)'] })).toBeUndefined();
  });
});

describe('conditions in force', () => {
  test.each([
    ['(slt x z)', ['(slt x y)', '(sle y z)'], true],
    ['(sle z x)', ['(slt x y)', '(slt y z)'], false],
    ['(sle (add x 1) y)', ['(slt x y)'], true],
    ['(slt (add x 1) y)', ['(slt x y)'], undefined],
    ['(slt (add x 1) (add y 1))', ['(slt x y)'], undefined],
    ['(ult x y)', ['(slt x y)'], undefined],
    ['(slt x n)', ['(ult x n)'], true],
    ['(ult (zext i64 x) (zext i64 y))', ['(ult x y)'], true],
    ['(eq (add x 3) (add y 3))', ['(ne x y)'], false],
    ['(eq (sub x y) 2)', ['(eq x (add y 2))'], true],
    ['(slt (lshr (add j k) 1) k)', ['(slt j k)'], true],
    ['(and (slt x y) (sle x y))', ['(slt x y)'], true],
    ['(or (slt y x) (slt x z))', ['(slt x y)'], undefined],
    ['(eqz (slt y x))', ['(slt x y)'], true],
  ])('%s under %j is %s', (condition, assuming, expected) =>
    expect(truth(condition, { assuming })).toBe(expected),
  );

  test('a fact does not flow back from a pi to its input', () => {
    const graph = new ExpressionGraph(VARIABLES);
    const linear = new LinearAnalysis(graph);
    expect(linear.truthOf(graph.parse('(slt (pi x (slt x y)) y)'))).toBe(true);
    expect(linear.truthOf(graph.parse('(slt x y)'))).toBeUndefined();
  });

  test('a pi in one arm of a select says nothing of the other', () => {
    expect(truth('(slt (select z (pi x (slt x y)) x) y)')).toBeUndefined();
  });
});

test.each([
  ['(slt small (add small 1))', true],
  ['(slt x (add x 1))', undefined],
  ['(slt x (add.nsw x 1))', true],
  ['(ne x (add x 1))', true],
  ['(ult (urem x y) y)', true],
  ['(ule (and x y) y)', true],
  ['(ult (and x small) (add small 1))', true],
  ['(sle (smin x y) (smax y z))', true],
  ['(sle (mul (sdiv x 3) 3) x)', undefined],
  ['(sle (mul (sdiv n 3) 3) n)', true],
  ['(sub (add x 1) x)', true],
  ['(ne (slt small (add small 1)) 0)', true],
  ['(eq 0 (slt:i32 small (add small 1)))', false],
  ['(not (slt small (add small 1)))', false],
  ['(select (slt small (add small 1)) (ne x (add x 1)) 0)', true],
  ['(select (slt x y) (ne x (add x 1)) 0)', undefined],
  ['(pi (ne x (add x 1)) z)', true],
  ['(copy (ne x (add x 1)))', true],
  ['(not (sub (add x 1) x))', true],
  ['(or (slt x y) (ne x (add x 1)))', true],
  ['(and (eq x (add x 1)) (slt x y))', false],
  ['(xor (ne x (add x 1)) (ne y (add y 1)))', false],
  ['(xor (eq x (add x 1)) (ne y (add y 1)))', true],
  ['(and (ne:i32 x (add x 1)) (or y 2))', undefined],
  ['(add (add n k) 2)', undefined],
  ['(slt (srem x n) n)', true],
  ['(slt (srem x y) y)', undefined],
  ['(ule (udiv x y) x)', true],
  ['(ule (lshr x y) x)', true],
  ['(sle (mul (udiv n 3) 3) n)', true],
  ['(sle (shl (ashr x 2) 2) x)', true],
  ['(eq (sdiv small -3) -1)', undefined],
  ['(slt small (smin (add small 1) (add small 7)))', true],
  ['(ult (umax small (add small 1)) (add small 7))', true],
  ['(ule x (smax x y))', undefined],
  ['(ule x (umin x y))', undefined],
])('%s is %s', (condition, expected) => expect(truth(condition)).toBe(expected));

test.each([
  ['add', 'small', 'small', 'signed', true],
  ['add', 'n', 'k', 'signed', false],
  ['add', 'n', 'k', 'unsigned', true],
  ['add', '(sub n k)', 'k', 'signed', true],
  ['sub', 'n', 'k', 'unsigned', false],
  ['sub', '(umax x y)', 'y', 'unsigned', true],
  ['mul', 'small', '2000:i32', 'signed', true],
  ['mul', 'small', '3000:i32', 'signed', false],
])('%s of %s and %s, %s, cannot wrap: %s', (op, a, b, signedness, expected) => {
  const graph = new ExpressionGraph(VARIABLES);
  expect(new LinearAnalysis(graph).cannotWrap(op, graph.parse(a), graph.parse(b), signedness)).toBe(expected);
});

test('a comparison of references is not decided', () => {
  const graph = new ExpressionGraph({ a: 'ref', b: 'ref' });
  expect(new LinearAnalysis(graph).truthOf(graph.parse('(eq a b)'))).toBeUndefined();
});

describe('against evaluation', () => {
  const seeds = Array.from({ length: 200 }, (_, seed) => seed);

  test('every answer holds, and most true comparisons are found', () => {
    const tallies = seeds.map((seed) => checkOrder(seed, 3));
    const total = (key) => tallies.reduce((sum, tally) => sum + tally[key], 0);
    expect(tallies.flatMap(({ wrong }) => wrong)).toEqual([]);
    expect(total('decided') / total('decidable')).toBeGreaterThan(0.8);
  });

  test.each([1, 7, 32, 64])('every answer holds at %i bits', (bits) => {
    expect(seeds.slice(0, 40).flatMap((seed) => checkOrder(seed, bits).wrong)).toEqual([]);
  });

  test('differences hold in every iteration of nested loops', () => {
    const tallies = seeds.slice(0, 40).map((seed) => checkProgram(seed));
    expect(tallies.flatMap(({ wrong }) => wrong)).toEqual([]);
    expect(tallies.reduce((sum, { checked }) => sum + checked, 0)).toBeGreaterThan(10_000);
  });

  test('the checks catch an analysis that ignores wrap-around', () => {
    class Careless extends LinearAnalysis {
      difference(a, b) {
        return super.difference(a, b);
      }
    }
    expect(seeds.some((seed) => checkOrder(seed, 3, Careless).wrong.length > 0)).toBe(true);
    expect(seeds.some((seed) => checkProgram(seed, Careless).wrong.length > 0)).toBe(true);
  });
});
