import fc from 'fast-check';
import { EMPTY, IntType, type Type } from 'latticework';
import { allIntTypes, arbitraryFloat, checkTransfer, checkWidening, intLattice } from 'latticework/laws';
import { describe, expect, test } from 'vitest';
import { type Interval, interval, intervals, SEEDS, violationOf } from './lattices.js';

const add = (a: Interval, b: Interval) => interval(a[0] + b[0], a[1] + b[1]);
const addition = {
  inputs: [intervals, intervals],
  output: intervals,
  concrete: (x: number, y: number) => x + y,
};

describe('checkTransfer', () => {
  test('passes a sound and monotone function, and measures nothing on sampled values', async () => {
    const { laws, optimal } = await checkTransfer({ ...addition, abstract: add }, { seed: 1, numRuns: 200 });
    expect(laws.map(({ cases }) => cases)).toEqual([200, 200, 200]);
    expect(optimal).toBeUndefined();
  });

  test('finds the value that a function loses', async () => {
    const square = { inputs: [intervals], output: intervals, concrete: (x: number) => x * x };
    const abstract = ([lo, hi]: Interval) => interval(lo * lo, hi * hi);
    const { law, counterexample } = await violationOf(checkTransfer({ ...square, abstract }, { seed: 1 }));
    expect(law).toBe('the transfer function is sound');
    expect(counterexample).toMatchObject({ operands: [[-1, 0]], 'concrete(values)': expect.any(Number) });
  });

  test.each(SEEDS)(
    'finds a path for constants that is weaker than the general one, seed %i',
    async (seed) => {
      const abstract = (a: Interval, b: Interval) =>
        b[0] === b[1] ? interval(-Infinity, Infinity) : add(a, b);
      const { law, statement, counterexample } = await violationOf(
        checkTransfer({ ...addition, abstract }, { seed }),
      );
      expect(law).toBe('the transfer function is monotone');
      expect(statement).toContain('operand 1');
      expect(counterexample.operands).toEqual([interval(0, 0), interval(0, 0)]);
      expect(counterexample.wider).toBeOneOf([
        [interval(0, 0), interval(0, 1)],
        [interval(0, 0), interval(-1, 0)],
      ]);
    },
  );

  test.each(SEEDS)(
    'finds that a float interval without a NaN flag loses Infinity - Infinity, seed %i',
    async (seed) => {
      const bound = arbitraryFloat('f64').filter((value) => !Number.isNaN(value));
      const elements = fc.tuple(bound, bound).map(([a, b]) => interval(Math.min(a, b), Math.max(a, b)));
      const floats = { ...intervals, elements, values: bound, probes: (bounds: Interval) => bounds };
      const subtraction = {
        inputs: [floats, floats],
        output: floats,
        concrete: (x: number, y: number) => x - y,
      };
      const abstract = () => interval(-Infinity, Infinity);
      const { counterexample } = await violationOf(checkTransfer({ ...subtraction, abstract }, { seed }));
      expect(counterexample['concrete(values)']).toBeNaN();
    },
  );

  test('finds a fault at one edge of a 64-bit type', async () => {
    const longs = intLattice('i64');
    const abstract = (a: Type) => (a.isEmpty ? EMPTY : IntType.range('i64', 0, 2n ** 63n - 1n));
    const concrete = (x: bigint) => BigInt.asIntN(64, x < 0n ? -x : x);
    const check = checkTransfer({ inputs: [longs], output: longs, abstract, concrete }, { seed: 1 });
    expect((await violationOf(check)).counterexample.values).toEqual([-(2n ** 63n)]);
  });

  test('counts the optimal results', async () => {
    const twoBits = { ...intLattice('i2'), elements: allIntTypes('i2') };
    const identity = { inputs: [twoBits], output: twoBits, concrete: (x: bigint) => x };
    expect((await checkTransfer({ ...identity, abstract: (a) => a })).optimal).toBe(1);
    expect((await checkTransfer({ ...identity, abstract: () => IntType.all('i2') })).optimal).toBe(1 / 15);
  });

  test('does not pass an operation that never has a result', async () => {
    const check = checkTransfer({ ...addition, abstract: add, concrete: () => undefined }, { numRuns: 10 });
    await expect(check).rejects.toThrow('expected a case with a value to test');
  });
});

describe('checkWidening', () => {
  const loop = { lattice: intervals, step: add };
  const widen = (previous: Interval, next: Interval) =>
    interval(next[0] < previous[0] ? -Infinity : next[0], next[1] > previous[1] ? Infinity : next[1]);

  test('passes a widening to infinity', async () => {
    expect(
      (await checkWidening({ ...loop, widen, maxSteps: 2 }, { seed: 1, numRuns: 200 })).laws,
    ).toHaveLength(2);
  });

  test('finds one that loses values', async () => {
    const { law } = await violationOf(checkWidening({ ...loop, widen: (previous) => previous }, { seed: 1 }));
    expect(law).toBe('the widening covers its operands');
  });

  test('finds one that forgets the lower bound', async () => {
    const upwardOnly = (previous: Interval, next: Interval) => interval(next[0], widen(previous, next)[1]);
    const { law, counterexample } = await violationOf(
      checkWidening({ ...loop, widen: upwardOnly }, { seed: 1 }),
    );
    expect(law).toBe('the widening terminates');
    expect(counterexample).toMatchObject({ start: [0, 0], operand: [-1, -1], 'after 200 steps': [-200, 0] });
  });
});
