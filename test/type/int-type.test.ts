import fc from 'fast-check';
import { ANY, EMPTY, FloatType, IntType, type Type } from 'latticework';
import { arbitraryInt, arbitraryIntType, checkLattice, intLattice } from 'latticework/laws';
import { describe, expect, test } from 'vitest';

const RUNS = { seed: 1, numRuns: 300 };

describe.each([
  ['i32', 32],
  ['i64', 64],
] as const)('%s', (kind, bits) => {
  const unsigned = (value: bigint) => BigInt.asUintN(bits, value);
  const signed = (value: bigint) => BigInt.asIntN(bits, value);
  const sorted = (values: bigint[]) => values.toSorted((a, b) => Number(a - b));
  const least = (values: bigint[]) => sorted(values).at(0);
  const greatest = (values: bigint[]) => sorted(values).at(-1);
  const fieldsOf = ({ lo, hi, ulo, uhi, zeros, ones }: IntType) => ({ lo, hi, ulo, uhi, zeros, ones });
  const tightestFields = (members: bigint[]) => ({
    lo: least(members),
    hi: greatest(members),
    ulo: least(members.map(unsigned)),
    uhi: greatest(members.map(unsigned)),
    zeros: unsigned(members.reduce((known, value) => known & ~value, -1n)),
    ones: unsigned(members.reduce((known, value) => known & value)),
  });
  const satisfies = ({ lo, hi, ulo, uhi, zeros, ones }: ReturnType<typeof fieldsOf>, value: bigint) =>
    lo <= value &&
    value <= hi &&
    ulo <= unsigned(value) &&
    unsigned(value) <= uhi &&
    (value & zeros) === 0n &&
    (value & ones) === ones;

  /** The bounds, and for each unknown bit a member that has it clear and one that has it set. */
  const witnessesOf = (type: IntType) => {
    const unknown = Array.from({ length: bits }, (_, bit) => 1n << BigInt(bit)).filter(
      (bit) => !(bit & (type.zeros | type.ones)),
    );
    const halves = unknown
      .flatMap((bit) => [{ zeros: bit }, { ones: bit }])
      .map((known) => type.join(IntType.of(kind, known)));
    return [
      type.lo,
      type.hi,
      signed(type.ulo),
      signed(type.uhi),
      ...halves.flatMap((half) => (half instanceof IntType ? [half.lo] : [])),
    ];
  };
  const types = arbitraryIntType(kind);

  test('every law holds', async () => {
    await expect(checkLattice(intLattice(kind), RUNS)).resolves.toBeDefined();
  });

  test('membership is what the six fields say', () => {
    const agrees = (type: IntType, value: bigint) =>
      [value, type.lo, signed(type.hi + 1n), signed(type.ulo - 1n)].every(
        (one) => type.contains(one) === satisfies(fieldsOf(type), one),
      );
    fc.assert(fc.property(types, arbitraryInt(kind), agrees), RUNS);
  });

  test('the fields of a join are attained by members of both operands, so a set has one representation', () => {
    const property = fc.property(types, types, (a, b) => {
      const both = a.join(b);
      if (both.kind === 'empty') return;
      const members = witnessesOf(both).filter(
        (one) => satisfies(fieldsOf(a), one) && satisfies(fieldsOf(b), one),
      );
      expect(fieldsOf(both)).toEqual(tightestFields(members));
    });
    fc.assert(property, RUNS);
  });

  test('the fields of a meet are attained by members of an operand, so it is least', () => {
    const property = fc.property(types, types, (a, b) => {
      const members = [a, b].flatMap((type) =>
        witnessesOf(type).filter((one) => satisfies(fieldsOf(type), one)),
      );
      expect(fieldsOf(a.meet(b))).toEqual(tightestFields(members));
    });
    fc.assert(property, RUNS);
  });
});

test.each<[Type, string]>([
  [IntType.all('i32'), 'i32'],
  [IntType.constant('i8', 255), 'i8 -1'],
  [IntType.unsignedRange('i8', 1, 255), 'i8 -128..-1|1..127'],
  [IntType.of('i32', { lo: 0, hi: 99, zeros: 3 }), 'i32 0..96 bits ..00'],
  [IntType.of('i32', { lo: 1, hi: 3, zeros: 3 }), 'empty'],
])('%s prints as %s', (type, text) => {
  expect(String(type)).toBe(text);
});

test('an integer that fits neither reading is not a member, although its low bits are', () => {
  const values = [-129, -128, 255, 256];
  expect(values.filter((value) => IntType.all('i8').contains(value))).toEqual([-128, 255]);
});

test('a constant says which', () => {
  expect(IntType.range('i32', 0, 7).join(IntType.range('i32', 7, 9))).toMatchObject({
    isConstant: true,
    constant: 7n,
  });
  expect(IntType.range('i32', 0, 1)).toMatchObject({ isConstant: false, constant: undefined });
});

test('EMPTY and ANY combine with every kind, from either side', () => {
  for (const type of [IntType.all('i1'), FloatType.all('f64'), EMPTY, ANY] as Type[]) {
    expect([EMPTY.meet(type), type.meet(EMPTY), ANY.join(type), type.join(ANY)]).toEqual([
      type,
      type,
      type,
      type,
    ]);
    expect([EMPTY.join(type), type.join(EMPTY), ANY.meet(type), type.meet(ANY)]).toEqual([
      EMPTY,
      EMPTY,
      ANY,
      ANY,
    ]);
  }
});

test.each<[string, () => unknown]>([
  ['hi: expected an integer in 0..127, got 255', () => IntType.range('i8', 0, 255)],
  ['hi: expected an integer in 5..127, got 4', () => IntType.range('i8', 5, 4)],
  ['value: expected an i8 in -128..255, got 256', () => IntType.constant('i8', 256)],
  ['expected a safe integer or a bigint, got 0.5', () => IntType.constant('i32', 0.5)],
  ['expected a safe integer or a bigint, got 9007199254740992', () => IntType.constant('i64', 2 ** 53)],
  ["got 'i65'", () => IntType.all('i65' as never)],
  ['cannot meet i32 with i64', () => IntType.all('i32').meet(IntType.all('i64'))],
  ['cannot join i32 with f32', () => IntType.all('i32').join(FloatType.all('f32'))],
])('a mistake is refused: %s', (message, action) => {
  expect(action).toThrow(message);
});
