import bigInt, { type BigInteger } from 'big-integer';
import fc from 'fast-check';
import { NoOverflowInt, NoOverflowLong } from 'latticework/no-overflow-int';
import { describe, expect, test } from 'vitest';

// The classes differ in type only by what `value` gives, so one stands for both.
const WIDTHS = [
  { bits: 32, Checked: NoOverflowInt },
  { bits: 64, Checked: NoOverflowLong as unknown as typeof NoOverflowInt },
];

describe.each(WIDTHS)('at $bits bits', ({ bits, Checked }) => {
  const half = 1n << BigInt(bits - 1);
  const limit = bigInt(2).pow(bits - 1);
  const fitting = (value?: BigInteger) =>
    value?.geq(limit.negate()) && value.lt(limit) ? String(value) : 'NaN';

  function reference(x: bigint, y: bigint) {
    const [a, b] = [bigInt(String(x)), bigInt(String(y))];
    return {
      add: fitting(a.add(b)),
      sub: fitting(a.subtract(b)),
      mul: fitting(a.multiply(b)),
      div: fitting(b.isZero() ? undefined : a.divide(b)),
      rem: fitting(b.isZero() ? undefined : a.remainder(b)),
      shl: fitting(b.geq(0) && b.lt(bits) ? a.multiply(bigInt(2).pow(b)) : undefined),
      neg: fitting(a.negate()),
      abs: fitting(a.abs()),
      tests: [a.isZero(), a.equals(1), a.isDivisibleBy(b), a.equals(b), a.compare(b)].join(),
    };
  }

  function actual(a: NoOverflowInt, b: NoOverflowInt | number | bigint) {
    return {
      add: String(a.add(b)),
      sub: String(a.sub(b)),
      mul: String(a.mul(b)),
      div: String(a.div(b)),
      rem: String(a.rem(b)),
      shl: String(a.shl(b)),
      neg: String(a.neg()),
      abs: String(a.abs()),
      tests: [a.isZero, a.isOne, a.isMultipleOf(b), a.equals(b), a.compare(b)].join(),
    };
  }

  function expectAgreement(x: bigint, y: bigint) {
    const operands = [Checked.of(y), y, ...(Number.isSafeInteger(Number(y)) ? [Number(y)] : [])];
    const expected = reference(x, y);
    expect(operands.map((operand) => actual(Checked.of(x), operand))).toEqual(operands.map(() => expected));
  }

  test('agrees with big-integer on all pairs of edge values', () => {
    const squareRoot = BigInt(Math.floor(Math.sqrt(Number(half))));
    const edges = [0n, 3n, BigInt(bits), 1n << BigInt(bits / 2), squareRoot, half / 2n, half]
      .flatMap((edge) => [edge - 1n, edge, edge + 1n])
      .flatMap((edge) => [edge, -edge])
      .filter((edge) => edge >= -half && edge < half);
    for (const x of edges) for (const y of edges) expectAgreement(x, y);
  });

  test('agrees with big-integer on random values of every magnitude', () => {
    const values = fc
      .tuple(fc.bigInt(-half, half - 1n), fc.bigInt(0n, BigInt(bits - 1)))
      .map(([value, shift]) => value >> shift);
    fc.assert(fc.property(values, values, expectAgreement), { seed: 1, numRuns: 3000 });
  });

  test('NaN is sticky on either side, also times zero', () => {
    for (const method of ['add', 'sub', 'mul', 'div', 'rem', 'shl'] as const) {
      for (const other of [Checked.of(0), Checked.of(1), Checked.NaN]) {
        expect([Checked.NaN[method](other).isNaN, other[method](Checked.NaN).isNaN]).toEqual([true, true]);
      }
    }
    expect([Checked.NaN.neg().isNaN, Checked.NaN.abs().isNaN]).toEqual([true, true]);
  });

  test('NaN passes no test and sorts last', () => {
    const nan = Checked.of(half);
    const answers = [
      nan.isZero,
      nan.isOne,
      nan.equals(nan),
      nan.isMultipleOf(1),
      Checked.of(0).isMultipleOf(nan),
    ];
    expect(answers).not.toContain(true);
    const mixed = [nan, Checked.of(half - 1n), nan, Checked.of(-1)];
    expect(mixed.sort((a, b) => a.compare(b)).map(String)).toEqual(['-1', `${half - 1n}`, 'NaN', 'NaN']);
    expect(nan.compare(nan)).toBe(0);
  });

  test('an argument that does not fit is NaN', () => {
    for (const value of [half, -half - 1n, half * 2n, 10n ** 400n])
      expect(Checked.of(value).isNaN).toBe(true);
    expect(Checked.of(-1).add(half).isNaN).toBe(true);
  });

  test('the value of a NaN cannot be read, not even by an operator', () => {
    expect(() => Checked.NaN.value).toThrow('got NaN: check isNaN first');
    expect(() => Number(Checked.NaN)).toThrow(RangeError);
    expect(Checked.of(9) < Checked.of(10)).toBe(true);
  });

  test('there is no -0', () => {
    const zeros = [
      Checked.of(-0),
      Checked.of(0).neg(),
      Checked.of(-5).mul(0),
      Checked.of(-1).div(2),
      Checked.of(-4).rem(2),
    ];
    for (const zero of zeros) expect(zero.value).toBe(bits === 32 ? 0 : 0n);
  });

  test.each([1.5, Number.NaN, Infinity, 2 ** 53, '1', null, undefined, {}])('%o is refused', (value) => {
    expect(() => Checked.of(value as number)).toThrow(/^operand: expected .*integer.*, got /);
    expect(() => Checked.NaN.add(value as number)).toThrow(/^operand: expected .*integer.*, got /);
  });
});

test('mixing the widths is an error, to the compiler and at run time', () => {
  // @ts-expect-error
  expect(() => NoOverflowInt.of(1).add(NoOverflowLong.of(1))).toThrow(
    'a NoOverflowInt, got a NoOverflowLong',
  );
  // @ts-expect-error
  expect(() => NoOverflowLong.of(NoOverflowInt.of(1))).toThrow('a NoOverflowLong, got a NoOverflowInt');
});
