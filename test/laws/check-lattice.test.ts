import fc from 'fast-check';
import { FloatType } from 'latticework';
import { arbitraryFloat, checkLattice, type Lattice, type SetLattice } from 'latticework/laws';
import { describe, expect, test } from 'vitest';
import {
  type Arc,
  algebraOf,
  type Interval,
  interval,
  intervals,
  masks,
  oneInterface,
  SEEDS,
  upTo,
  violationOf,
  wrappingIntervals,
} from './lattices.js';

describe('a true lattice', () => {
  test('passes every law on every case of a list', async () => {
    const { laws } = await checkLattice({
      ...masks,
      dual: (a) => a ^ 7,
      distributive: true,
      canonical: true,
    });
    expect(laws).toHaveLength(23);
    expect(laws.every((law) => law.exhaustive)).toBe(true);
    expect(laws).toContainEqual({ law: 'join is associative', cases: 8 ** 3, exhaustive: true });
  });

  test('passes on samples of an arbitrary', async () => {
    const { seed, laws } = await checkLattice(intervals, { seed: 7, numRuns: 50 });
    expect(seed).toBe(7);
    expect(laws).toContainEqual({ law: 'meet is commutative', cases: 50, exhaustive: false });
  });

  test('need not be distributive unless it says so', async () => {
    const { law } = await violationOf(
      checkLattice({ ...intervals, distributive: true }, { seed: 1, numRuns: 200 }),
    );
    expect(law).toBe('meet distributes over join');
  });
});

describe.each(SEEDS)('known faults are caught and shrunk in the default number of runs, seed %i', (seed) => {
  test('a join that keeps only one interface', async () => {
    const { law, counterexample } = await violationOf(checkLattice(oneInterface, { seed }));
    expect(law).toBe('join is the intersection');
    expect(counterexample.value).toEqual([counterexample.a]);
    expect((await violationOf(checkLattice(algebraOf(oneInterface), { seed }))).law).toBe(
      'join is commutative',
    );
  });

  test('wrapping intervals', async () => {
    const { law, counterexample } = await violationOf(checkLattice(wrappingIntervals, { seed }));
    expect(law).toBe('join is the intersection');
    // The least way for two arcs to overlap in something other than an arc is at one value of each end.
    const { a, b } = counterexample as Record<'a' | 'b', Arc>;
    const { contains } = wrappingIntervals;
    expect(upTo(16).filter((value) => contains(a, value) && contains(b, value))).toHaveLength(2);
  });

  test('a float interval that forgets NaN', async () => {
    const forgetful: SetLattice<{ range: Interval; nan: boolean }, number> = {
      elements: fc.record({
        range: fc.tuple(fc.integer(), fc.nat()).map(([lo, n]) => interval(lo, lo + n)),
        nan: fc.boolean(),
      }),
      meet: (a, b) => ({ range: intervals.meet(a.range, b.range), nan: a.nan && b.nan }),
      join: (a, b) => ({ range: intervals.join(a.range, b.range), nan: a.nan && b.nan }),
      equals: (a, b) => intervals.equals(a.range, b.range) && a.nan === b.nan,
      values: arbitraryFloat('f64'),
      contains: ({ range, nan }, value) => (Number.isNaN(value) ? nan : intervals.contains(range, value)),
    };
    const { law, counterexample } = await violationOf(checkLattice(forgetful, { seed }));
    expect(law).toBe('meet covers the union');
    expect(counterexample).toMatchObject({ a: { range: [0, 0] }, b: { range: [0, 0] }, value: Number.NaN });
  });
});

test('wrapping intervals fail on their algebra alone', async () => {
  const { law } = await violationOf(checkLattice(algebraOf(wrappingIntervals), { seed: 1, numRuns: 100 }));
  expect(law).toMatch(/absorbs|associative/);
});

describe('each law can fail', () => {
  const algebra = algebraOf(masks);
  const onlyFor = (x: number, y: number, result: number) => (a: number, b: number) =>
    (a === x && b === y) || (a === y && b === x) ? result : a | b;

  test.each<[string, Lattice<number, number>]>([
    ['meet is idempotent', { ...algebra, meet: (a, b) => a ^ b }],
    ['join is commutative', { ...algebra, join: (a) => a }],
    ['meet absorbs join', { ...algebra, join: algebra.meet }],
    ['meet is associative', { ...algebra, meet: onlyFor(1, 2, 7) }],
    ['empty is neutral for meet', { ...algebra, empty: 1 }],
    ['any is neutral for join', { ...algebra, any: 6 }],
    ['the order is consistent', { ...algebra, isSubsetOf: (a, b) => a <= b }],
    ['dual undoes itself', { ...algebra, dual: () => 0 }],
    ['join is the dual of meet', { ...algebra, dual: (a) => a }],
    ['empty holds no value', { ...masks, empty: 1 }],
    ['any holds every value', { ...masks, any: 3 }],
    ['meet covers the union', { ...masks, meet: Math.max }],
    ['join is the intersection', { ...masks, join: (a, b) => a & b & 3 }],
    ['equal elements hold the same values', { ...masks, equals: (a, b) => a >> 1 === b >> 1 }],
    ['each set has one element', { ...masks, elements: upTo(16), canonical: true }],
  ])('%s', async (law, lattice) => {
    expect((await violationOf(checkLattice(lattice))).law).toBe(law);
  });
});

describe('a failure', () => {
  test('shows the law, the operands and both sides', async () => {
    const { message } = await violationOf(checkLattice({ ...algebraOf(masks), join: (a) => a }));
    expect(message.split('\n')).toEqual([
      'Law broken: join is commutative',
      'Expected: join(a, b) equals join(b, a)',
      '  a = 0',
      '  b = 1',
      '  join(a, b) = 0',
      '  join(b, a) = 1',
      'Found by exhaustive search',
    ]);
  });

  test('shows a seed that repeats it', async () => {
    const broken = { ...algebraOf(intervals), join: (a: Interval) => a };
    const first = await violationOf(checkLattice(broken));
    expect(first.message).toContain(`{ seed: ${first.seed} }`);
    expect((await violationOf(checkLattice(broken, { seed: first.seed }))).message).toBe(first.message);
  });

  test('prints elements by their own toString', async () => {
    const lattice = {
      elements: [FloatType.all('f32')],
      meet: () => FloatType.all('f64'),
      join: (a: FloatType) => a,
      equals: Object.is,
    };
    expect((await violationOf(checkLattice(lattice))).message).toContain('  a = f32\n');
  });

  test('says so if meet and join are merely swapped', async () => {
    const swapped = { ...masks, meet: masks.join, join: masks.meet };
    expect((await violationOf(checkLattice(swapped))).message).toContain('merely swapped');
    expect((await violationOf(checkLattice({ ...swapped, any: 3 }))).message).not.toContain('swapped');
  });

  test('sees a swap in an instance of a class', async () => {
    class Textbook {
      readonly #full = 3;
      elements = upTo(4);
      empty = 0;
      meet(a: number, b: number) {
        return a & b;
      }
      join(a: number, b: number) {
        return (a | b) & this.#full;
      }
      equals = Object.is;
    }
    expect((await violationOf(checkLattice(new Textbook()))).law).toBe(
      'meet is union and join is intersection',
    );
  });

  test('keeps what an operation threw, with the least operand that makes it throw', async () => {
    const error = new Error('too wide');
    const meet = (a: number) => {
      if (a > 100) throw error;
      return a;
    };
    const violation = await violationOf(
      checkLattice({ ...algebraOf(masks), elements: fc.nat(), meet }, { seed: 1 }),
    );
    expect(violation.counterexample).toEqual({ a: 101, thrown: error });
    expect(violation.cause).toBe(error);
  });
});

test.each<[string, object, object?]>([
  ['join: expected a function, got undefined', { join: undefined }],
  ['contains: expected a function, got undefined', { contains: undefined }],
  ['values: expected a fast-check arbitrary or an array, got undefined', { values: undefined }],
  ['elements: expected at least one item', { elements: [] }],
  ['meet is associative: expected at most 20000000 cases', { elements: upTo(1000) }],
  ['meet covers the union: expected a case with a value to test', { values: [5], any: undefined }],
  ['values: expected an array, as `canonical` is set', { values: fc.nat(), canonical: true }],
  ['numRuns: expected a positive integer, got 0', {}, { numRuns: 0 }],
  ['seed: expected an integer, got 0.5', {}, { seed: 0.5 }],
])('a mistake in the description is refused: %s', async (message, changes, options) => {
  await expect(checkLattice({ ...masks, ...changes }, options)).rejects.toThrow(message);
});
