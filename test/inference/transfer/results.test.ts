import { ANY, ClassHierarchy, EMPTY, FloatType, IntType, RefType, type Type, transfer } from 'latticework';
import { describe, expect, test } from 'vitest';

type Case = [name: string, call: Parameters<typeof transfer>, expected: string];

const i32 = (lo: number, hi = lo) => IntType.range('i32', lo, hi);
const f64 = (lo: number, hi = lo) => FloatType.range('f64', lo, hi);
const anyInt = IntType.all('i32');
const anyFloat = FloatType.all('f64');
const notNaN = f64(-Infinity, Infinity);
const multiplesOf8 = (lo: number, hi: number) => IntType.of('i32', { lo, hi, zeros: 7 });
const integers = (lo: number, hi: number) => FloatType.of('f64', { lo, hi, integersOnly: true });

function expectResults(cases: Case[]): void {
  test.each(cases)('%s', (_, call, expected) => {
    expect(String(transfer(...call))).toBe(expected);
  });
}

describe('integers', () => {
  expectResults([
    ['a sum keeps alignment', ['add', 'i32', [multiplesOf8(0, 80), i32(4)]], 'i32 4..84 bits ..100'],
    [
      'a sum that may wrap keeps its gap',
      ['add', 'i32', [i32(0, 2 ** 31 - 1), i32(1)]],
      'i32 -2147483648|1..2147483647',
    ],
    [
      'a promise drops what would wrap',
      ['add', 'i32', [i32(0, 2 ** 31 - 1), i32(1)], 'signed'],
      'i32 1..2147483647',
    ],
    [
      'a promise that cannot be kept leaves nothing',
      ['sub', 'i32', [i32(0, 3), i32(4)], 'unsigned'],
      'empty',
    ],
    ['a promise bounds a product', ['mul', 'i32', [anyInt, i32(12)], 'both'], 'i32 0..2147483640 bits ..00'],
    ['a product keeps the gap at zero', ['mul', 'i32', [i32(0, 100), i32(-7)]], 'i32 -700..-7|0'],
    [
      'a product that wraps has exact bounds',
      ['mul', 'i8', [IntType.range('i8', 1, 4), IntType.constant('i8', 101)]],
      'i8 -108..-54|47..101',
    ],
    [
      'a product keeps low bits',
      ['mul', 'i32', [anyInt, multiplesOf8(8, 80)]],
      'i32 -2147483648..2147483640 bits ..000',
    ],
    ['a remainder follows the stride', ['urem', 'i32', [multiplesOf8(8, 24), i32(13)]], 'i32 3..11'],
    ['a remainder of one period is a difference', ['srem', 'i32', [i32(-27, -22), i32(10)]], 'i32 -7..-2'],
    ['a divisor of zero is left out', ['udiv', 'i32', [i32(100), i32(0, 4)]], 'i32 25..100'],
    ['a division by zero alone has no result', ['srem', 'i32', [i32(0), i32(0)]], 'empty'],
    [
      'an exact quotient keeps low bits',
      ['sdiv', 'i32', [multiplesOf8(-80, -8), i32(2)]],
      'i32 -40..-4 bits ..00',
    ],
    ['xor keeps the bounds that bits lose', ['xor', 'i32', [i32(1, 2), i32(3)]], 'i32 1..2'],
    ['a count is taken modulo the width', ['shl', 'i32', [i32(1), i32(33, 35)]], 'i32 2..8 bits ..0'],
    ['negated counts keep their gap', ['lshr', 'i32', [i32(-1), i32(-2, 0)]], 'i32 -1..3 bits ..1'],
    ['truncation keeps a short run', ['trunc', 'i8', [i32(250, 260)]], 'i8 -6..4'],
    ['a count of ones uses the bounds', ['popcnt', 'i32', [i32(1, 254)]], 'i32 1..7'],
    ['a count of trailing zeros uses bits and bounds', ['ctz', 'i32', [multiplesOf8(8, 80)]], 'i32 3..6'],
    ['bits alone can tell values apart', ['eq', 'i32', [multiplesOf8(0, 80), i32(9, 15)]], 'i32 0'],
    ['true is 1 in a wide result', ['ult', 'i64', [i32(0, 9), i32(-1)]], 'i64 1'],
    ['true is -1 in a signed i1', ['ult', 'i1', [i32(0, 9), i32(-1)]], 'i1 -1'],
  ]);
});

describe('floats', () => {
  expectResults([
    ['integers stay integers', ['fmul', 'f64', [integers(1, 9), integers(2, 3)]], 'f64 integers 2..27'],
    ['zero times a negative is -0', ['fmul', 'f64', [f64(0), f64(-2, -1)]], 'f64 -0'],
    ['a sum that cancels is not -0', ['fadd', 'f64', [f64(-2, -1), f64(1, 2)]], 'f64 -1..1'],
    ['infinities may cancel', ['fsub', 'f64', [f64(Infinity), f64(0, Infinity)]], 'f64 Infinity|NaN'],
    [
      'an overflow is not an integer',
      ['fadd', 'f64', [integers(1, 1e308), f64(1e308)]],
      'f64 1e+308..Infinity',
    ],
    [
      'an f32 sum is rounded',
      ['fadd', 'f32', [FloatType.constant('f32', 2 ** 24), FloatType.range('f32', 0, 1)]],
      'f32 16777216',
    ],
    ['a remainder is below its divisor', ['frem', 'f64', [integers(1, 99), f64(10)]], 'f64 integers 0..9'],
    ['a small dividend is its own remainder', ['frem', 'f64', [f64(2, 3), f64(10)]], 'f64 2..3'],
    [
      'an unknown dividend may give NaN',
      ['frem', 'f64', [anyFloat, f64(2)]],
      'f64 -1.9999999999999998..1.9999999999999998|-0|NaN',
    ],
    ['zero times anything is zero or NaN', ['fmul', 'f64', [f64(0), anyFloat]], 'f64 0|-0|NaN'],
    ['fmin keeps NaN', ['fmin', 'f64', [anyFloat, f64(1)]], 'f64 -Infinity..1|-0|NaN'],
    ['fminnum drops NaN', ['fminnum', 'f64', [anyFloat, f64(1)]], 'f64 -Infinity..1|-0'],
    ['fmax puts 0 above -0', ['fmax', 'f64', [notNaN, f64(0)]], 'f64 0..Infinity'],
    ['rounding up may give -0', ['fceil', 'f64', [f64(-1.5, -0.5)]], 'f64 -1|-0'],
    ['the root of a negative is NaN', ['fsqrt', 'f64', [f64(-4, 4)]], 'f64 0..2|-0|NaN'],
    [
      'NaN leaves a comparison open',
      ['flt', 'i32', [f64(0, 1).meet(FloatType.constant('f64', Number.NaN)), f64(2)]],
      'i32 0..1',
    ],
    ['without NaN it is decided', ['flt', 'i32', [f64(0, 1), f64(2)]], 'i32 1'],
    ['the zeros are equal', ['feq', 'i32', [f64(-0), f64(0)]], 'i32 1'],
    ['a conversion that traps gives nothing', ['fptoui', 'i32', [f64(-9, -1)]], 'empty'],
    ['a conversion that saturates gives the limit', ['fptosisat', 'i8', [f64(100, Infinity)]], 'i8 100..127'],
    ['a conversion that wraps keeps a short run', ['fptoimod', 'i8', [f64(250, 260.5)]], 'i8 -6..4'],
    ['an unsigned conversion is not negative', ['uitofp', 'f64', [anyInt]], 'f64 integers 0..4294967295'],
  ]);
});

describe('choices', () => {
  expectResults([
    ['a known condition picks its arm', ['select', 'i32', [i32(2, 9), i32(1), i32(5)]], 'i32 1'],
    ['an empty arm is one that is not chosen', ['select', 'i32', [anyInt, EMPTY, i32(5)]], 'i32 5'],
    ['an empty condition chooses nothing', ['select', 'i32', [EMPTY, i32(1), i32(5)]], 'empty'],
    ['a phi unites its inputs', ['phi', 'i32', [i32(0), EMPTY, i32(8)]], 'i32 0..8 bits ..000'],
    ['unrelated types of other nodes give ANY', ['phi', 'other', [i32(0), f64(1)]], 'any'],
    ['a copy keeps its type', ['copy', 'f64', [f64(1, 2)]], 'f64 1..2'],
    ['an empty operand empties the result', ['mul', 'i32', [i32(0), EMPTY]], 'empty'],
  ]);

  test('a phi may have very many inputs', () => {
    const inputs = Array.from({ length: 200_000 }, (_, index) => i32(index));
    expect(transfer('phi', 'i32', inputs)).toEqual(i32(0, 199_999));
  });
});

describe('references', () => {
  const classes = ClassHierarchy.declare({
    Shape: {},
    Circle: { extends: 'Shape' },
    Square: { extends: 'Shape' },
  });
  const [shape, circle, square] = ['Shape', 'Circle', 'Square'].map((name) =>
    RefType.instanceOf(classes.class(name)),
  ) as [RefType, RefType, RefType];
  const nothing = RefType.null(classes);
  const equality = (a: Type, b: Type) => String(transfer('eq', 'i32', [a, b]));

  test('select and phi unite them', () => {
    expect(transfer('select', 'ref', [anyInt, circle, square]).equals(shape)).toBe(true);
    expect(transfer('phi', 'ref', [circle, nothing]).equals(circle.orNull())).toBe(true);
    expect(transfer('phi', 'ref', [circle, ANY])).toBe(ANY);
  });

  test('they differ if their types are disjoint, and are equal if they are one constant', () => {
    expect(equality(circle, square)).toBe('i32 0');
    expect(equality(circle.orNull(), square.orNull())).toBe('i32 0..1');
    expect(equality(circle, circle)).toBe('i32 0..1');
    expect(equality(ANY, nothing)).toBe('i32 0..1');
    expect(equality(nothing, nothing)).toBe('i32 1');
  });

  test('an offset is not the object that it points into', () => {
    expect(transfer('offset', 'ref', [circle, i32(8)])).toBe(ANY);
    expect(transfer('offset', 'i32', [ANY, i32(8)])).toBe(anyInt);
  });
});

test.each<[unknown[], string]>([
  [
    ['plus', 'i32', [anyInt, anyInt]],
    "op: expected an operation other than 'const', 'opaque' and 'pi', got 'plus'",
  ],
  [['pi', 'i32', [anyInt, anyInt]], "got 'pi'"],
  [['add', 'int', [anyInt, anyInt]], "kind: expected a known kind, got 'int'"],
  [['add', 'i32', anyInt], 'inputs: expected an array of types, got an object'],
  [['add', 'i32', [anyInt, 3]], 'input 1: expected a Type, got 3'],
  [['add', 'i32', [anyInt, { kind: 'i32' }]], 'input 1: expected a Type, got an object'],
  [['add', 'i32', [anyInt]], 'add expects 2 inputs, got 1'],
  [['add', 'i32', [EMPTY]], 'add expects 2 inputs, got 1'],
  [['add', 'i64', [anyInt, anyInt]], 'add expects two integers of the result kind, got (i32, i32) -> i64'],
  [['add', 'i32', [anyInt, ANY]], 'got (i32, any) -> i32'],
  [['select', 'i32', [anyInt, EMPTY, anyFloat]], 'got (i32, i32, f64) -> i32'],
  [['phi', 'i32', []], 'phi expects at least 1 input'],
  [['phi', 'i32', [EMPTY, anyFloat]], 'phi expects inputs of the result kind, got f64 -> i32'],
  [['add', 'i32', [anyInt, anyInt], true], "noWrap: expected one of 'signed', 'unsigned', 'both', got true"],
])('mistake %# gets a clear error', (call, message) => {
  expect(() => transfer(...(call as Parameters<typeof transfer>))).toThrow(message);
});
