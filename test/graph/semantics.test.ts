import bigInt, { type BigInteger } from 'big-integer';
import { type ComputedOp, evaluateOp, type Kind, OPS, type Value } from 'latticework/graph';
import { describe, expect, test } from 'vitest';
import { readPage } from '../docs/pages.js';
import { Random } from '../support/random.js';
import { allIntegers, edgeFloats, isFloatKind, widthOf } from '../support/values.js';
import { compile, INSTRUCTIONS } from './wasm.js';

type Reference = (values: Value[]) => Value | undefined;

/** Every value of a narrow kind; else its edges and some random values. */
function samples(kind: Kind): Value[] {
  const bits = widthOf(kind);
  if (bits <= 5) return allIntegers(kind);
  const random = new Random(bits);
  const others = Array.from({ length: 12 }, () => random.value(kind));
  if (isFloatKind(kind)) {
    const nearLimits = [
      -0.9,
      0.49999999999999994,
      3.5,
      2 ** 31 - 0.5,
      -(2 ** 31) - 0.5,
      2 ** 52 - 0.5,
      2 ** 64,
    ];
    return [...edgeFloats(kind), ...nearLimits.map((x) => (kind === 'f32' ? Math.fround(x) : x)), ...others];
  }
  const sign = 1n << BigInt(bits - 1);
  // The last two go wrong as an f32 if they are rounded to a double first.
  const edges = [
    0n,
    1n,
    2n,
    BigInt(bits - 1),
    BigInt(bits),
    sign - 1n,
    sign,
    0x20000020000001n,
    0x8000008000000001n,
  ];
  const signedEdges = edges.flatMap((edge) => [edge, -edge]).map((edge) => BigInt.asIntN(bits, edge));
  return [...new Set([...signedEdges, ...others])];
}

function disagreements(op: ComputedOp, kind: Kind, inputs: Kind[], reference: Reference) {
  let tuples: Value[][] = [[]];
  for (const values of inputs.map(samples))
    tuples = tuples.flatMap((tuple) => values.map((value) => [...tuple, value]));
  return tuples.flatMap((values) => {
    const operands = values.map((value, index) => ({ kind: inputs[index] as Kind, value }));
    const [actual, expected] = [evaluateOp(op, kind, operands), reference(values)];
    return Object.is(actual, expected) ? [] : [{ op, kind, inputs, values, actual, expected }];
  });
}

describe('against WebAssembly', () => {
  test.each(INSTRUCTIONS)('$op $inputs -> $kind', (instruction) => {
    const { op, kind, inputs } = instruction;
    const run = compile(instruction);
    const differences = disagreements(op, kind, inputs, run);
    // The one difference: the minimum over -1 wraps, where WebAssembly traps.
    const min = -(1n << BigInt(widthOf(kind) - 1));
    expect(differences).toMatchObject(op === 'sdiv' ? [{ values: [min, -1n], actual: min }] : []);
  });

  test('the comparison notices a wrong instruction', () => {
    const udiv = compile({ op: 'udiv', inputs: ['i32', 'i32'], kind: 'i32', opcode: [0x6e] });
    expect(disagreements('sdiv', 'i32', ['i32', 'i32'], udiv).length).toBeGreaterThan(100);
  });
});

/** An integer under both readings, and as binary digits. */
interface Word {
  s: BigInteger;
  u: BigInteger;
  digits: string;
}
type IntReference = (a: Word, b: Word) => BigInteger | number | undefined;

const binary = (digits: string) => bigInt(digits, 2);
const count = (a: Word, b: Word) => b.u.mod(a.digits.length).toJSNumber();
const rotate = ({ digits }: Word, left: number) => binary(digits.slice(left) + digits.slice(0, left));

const UNARY = {
  copy: (a) => a.s,
  neg: (a) => a.s.negate(),
  not: (a) => a.s.not(),
  abs: (a) => a.s.abs(),
  eqz: (a) => Number(a.s.isZero()),
  clz: (a) => a.digits.split('1')[0]?.length,
  ctz: (a) => a.digits.split('1').at(-1)?.length,
  popcnt: (a) => a.digits.replaceAll('0', '').length,
} satisfies Record<string, IntReference>;

const SHIFTS = {
  shl: (a, b) => a.u.shiftLeft(count(a, b)),
  lshr: (a, b) => a.u.shiftRight(count(a, b)),
  ashr: (a, b) => a.s.shiftRight(count(a, b)),
  rotl: (a, b) => rotate(a, count(a, b)),
  rotr: (a, b) => rotate(a, -count(a, b)),
} satisfies Record<string, IntReference>;

const BINARY = {
  add: (a, b) => a.s.add(b.s),
  sub: (a, b) => a.s.subtract(b.s),
  mul: (a, b) => a.s.multiply(b.s),
  sdiv: (a, b) => (b.s.isZero() ? undefined : a.s.divide(b.s)),
  udiv: (a, b) => (b.u.isZero() ? undefined : a.u.divide(b.u)),
  srem: (a, b) => (b.s.isZero() ? undefined : a.s.remainder(b.s)),
  urem: (a, b) => (b.u.isZero() ? undefined : a.u.remainder(b.u)),
  and: (a, b) => a.u.and(b.u),
  or: (a, b) => a.u.or(b.u),
  xor: (a, b) => a.u.xor(b.u),
  smin: (a, b) => bigInt.min(a.s, b.s),
  smax: (a, b) => bigInt.max(a.s, b.s),
  umin: (a, b) => bigInt.min(a.u, b.u),
  umax: (a, b) => bigInt.max(a.u, b.u),
  eq: (a, b) => Number(a.s.eq(b.s)),
  ne: (a, b) => Number(a.s.neq(b.s)),
  slt: (a, b) => Number(a.s.lt(b.s)),
  sle: (a, b) => Number(a.s.leq(b.s)),
  ult: (a, b) => Number(a.u.lt(b.u)),
  ule: (a, b) => Number(a.u.leq(b.u)),
  pi: (a, b) => (b.s.isZero() ? undefined : a.s),
} satisfies Record<string, IntReference>;

function expectIntegers(references: Record<string, IntReference>, kind: Kind, inputs: Kind[]) {
  const toWord = (value: Value, index: number): Word => {
    const bits = widthOf(inputs[index] as Kind);
    const s = bigInt(String(value));
    const u = s.isNegative() ? s.add(bigInt(2).pow(bits)) : s;
    return { s, u, digits: BigInt(String(u)).toString(2).padStart(bits, '0') };
  };
  for (const [op, reference] of Object.entries(references)) {
    const wrapped: Reference = (values) => {
      const result = reference(...(values.map(toWord) as [Word, Word]));
      return result === undefined ? undefined : BigInt.asIntN(widthOf(kind), BigInt(String(result)));
    };
    expect(disagreements(op as ComputedOp, kind, inputs, wrapped)).toEqual([]);
  }
}

describe('against big-integer', () => {
  test.each<Kind>(['i1', 'i2', 'i3', 'i4', 'i33', 'i64'])('arithmetic at %s', (kind) => {
    expectIntegers(UNARY, kind, [kind]);
    expectIntegers({ ...BINARY, ...SHIFTS }, kind, [kind, kind]);
  });

  test('a shift count of another kind', () => {
    expectIntegers(SHIFTS, 'i33', ['i33', 'i3']);
    expectIntegers(SHIFTS, 'i3', ['i3', 'i64']);
  });

  test.each<[Kind, Kind]>([
    ['i1', 'i2'],
    ['i5', 'i33'],
    ['i63', 'i64'],
  ])('between %s and %s', (narrow, wide) => {
    expectIntegers({ sext: (a) => a.s, zext: (a) => a.u }, wide, [narrow]);
    expectIntegers({ trunc: (a) => a.u }, narrow, [wide]);
  });

  test.each<Kind>(['i8', 'i16', 'i24', 'i64'])('bswap at %s', (kind) => {
    expectIntegers({ bswap: (a) => binary(a.digits.match(/.{8}/g)?.reverse().join('') ?? '') }, kind, [kind]);
  });
});

describe.each<Kind>(['f32', 'f64'])('against JavaScript, on %s', (kind) => {
  const withoutNaN =
    (choose: typeof Math.min): Reference =>
    (values) => {
      const numbers = values.map(Number).filter((value) => !Number.isNaN(value));
      return numbers.length === 0 ? Number.NaN : choose(...numbers);
    };

  test.each<[ComputedOp, Reference]>([
    ['frem', ([x, y]) => Number(x) % Number(y)],
    ['fminnum', withoutNaN(Math.min)],
    ['fmaxnum', withoutNaN(Math.max)],
  ])('%s', (op, reference) => {
    expect(disagreements(op, kind, [kind, kind], reference)).toEqual([]);
  });

  test('fptoimod is the conversion of typed arrays', () => {
    expect(disagreements('fptoimod', 'i32', [kind], ([x]) => BigInt(Number(x) | 0))).toEqual([]);
    expect(disagreements('fptoimod', 'i8', [kind], ([x]) => BigInt(Int8Array.of(Number(x)).join()))).toEqual(
      [],
    );
  });

  test('select takes any condition that is not zero', () => {
    expect(disagreements('select', kind, ['i2', kind, kind], ([c, x, y]) => (c ? x : y))).toEqual([]);
  });
});

test('offset adds to an address at the width of its integer, and references compare by address', () => {
  const reference = { kind: 'ref', value: 0xffff_fff0n } as const;
  expect(evaluateOp('offset', 'ref', [reference, { kind: 'i32', value: 0x20 }])).toBe(0x10n);
  expect(evaluateOp('offset', 'i64', [reference, { kind: 'i64', value: 0x20 }])).toBe(0x1_0000_0010n);
  expect(evaluateOp('eq', 'i32', [reference, reference])).toBe(1n);
  expect(evaluateOp('eq', 'i32', [reference, { kind: 'ref', value: 0n }])).toBe(0n);
});

test('operands may be unsigned or unrounded, and are checked', () => {
  const copy = (kind: Kind, value: Value) => evaluateOp('copy', kind, [{ kind, value }]);
  expect([copy('i8', 255), copy('i1', 1n), copy('f32', 0.1)]).toEqual([-1n, -1n, Math.fround(0.1)]);
  expect(() => copy('i8', 256)).toThrow('operand 0: expected an i8 in -128..255, got 256');
  expect(() => copy('i64', 2 ** 53)).toThrow('operand 0: expected a safe integer or a bigint');
  expect(() => copy('f64', 1n)).toThrow('operand 0: expected a number for an f64');
  expect(() => copy('u8' as Kind, 1)).toThrow("kind: expected a known kind, got 'u8'");
  expect(() => evaluateOp('add', 'i8', [])).toThrow('add expects 2 inputs, got 0');
  expect(() => evaluateOp('phi' as ComputedOp, 'i8', [])).toThrow(
    "expected an operation on operands, got 'phi'",
  );
});

test('the manual lists every operation', () => {
  const listed = readPage('docs/graph.md')
    .match(/^\| `.*?\|/gm)
    ?.join(' ');
  expect(OPS.filter((op) => !listed?.includes(`\`${op}\``))).toEqual([]);
});
