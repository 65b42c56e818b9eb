/** What each operation means, written a second time and as plainly as possible. */
import type { Kind, NoWrap, Op, Value } from 'latticework';
import { fitToKind, widthOf } from './values.js';

/** An integer operand under each reading. */
interface Int {
  signed: bigint;
  unsigned: bigint;
  width: number;
}

/** A result before it is wrapped or rounded to its kind. */
type Result = Value | boolean | undefined;

const digits = (a: Int) => a.unsigned.toString(2).padStart(a.width, '0');
const fromDigits = (text: string) => BigInt(`0b${text}`);
const countOf = (a: Int, count: Int) => Number(count.unsigned % BigInt(a.width));
const powerOf = (a: Int, count: Int) => 2n ** BigInt(countOf(a, count));
const rotate = (text: string, by: number) => fromDigits(text.slice(by) + text.slice(0, by));

/** Rounding to a double first could round an f32 twice, so low bits collapse into one sticky bit. */
function toFloat(value: bigint, kind: Kind): number {
  if (kind === 'f64' || (-(2n ** 53n) <= value && value <= 2n ** 53n)) return Number(value);
  return Number(value % 2048n === 0n ? value : (value & ~2047n) | 2048n);
}

const ON_INTEGERS: Partial<Record<Op, (a: Int, b: Int, result: Kind) => Result>> = {
  add: (a, b) => a.signed + b.signed,
  sub: (a, b) => a.signed - b.signed,
  mul: (a, b) => a.signed * b.signed,
  sdiv: (a, b) => (b.signed ? a.signed / b.signed : undefined),
  udiv: (a, b) => (b.signed ? a.unsigned / b.unsigned : undefined),
  srem: (a, b) => (b.signed ? a.signed % b.signed : undefined),
  urem: (a, b) => (b.signed ? a.unsigned % b.unsigned : undefined),
  and: (a, b) => a.signed & b.signed,
  or: (a, b) => a.signed | b.signed,
  xor: (a, b) => a.signed ^ b.signed,
  smin: (a, b) => (a.signed < b.signed ? a : b).signed,
  smax: (a, b) => (a.signed > b.signed ? a : b).signed,
  umin: (a, b) => (a.unsigned < b.unsigned ? a : b).signed,
  umax: (a, b) => (a.unsigned > b.unsigned ? a : b).signed,
  shl: (a, b) => a.signed * powerOf(a, b),
  lshr: (a, b) => a.unsigned / powerOf(a, b),
  ashr: (a, b) => a.signed >> BigInt(countOf(a, b)),
  rotl: (a, b) => rotate(digits(a), countOf(a, b)),
  rotr: (a, b) => rotate(digits(a), a.width - countOf(a, b)),
  neg: (a) => -a.signed,
  not: (a) => -1n - a.signed,
  abs: (a) => (a.signed < 0n ? -a.signed : a.signed),
  clz: (a) => digits(a).replace(/1.*/, '').length,
  ctz: (a) => digits(a).replace(/.*1/, '').length,
  popcnt: (a) => digits(a).replaceAll('0', '').length,
  bswap: (a) => fromDigits([...(digits(a).match(/.{8}/g) ?? [])].reverse().join('')),
  eqz: (a) => a.signed === 0n,
  eq: (a, b) => a.signed === b.signed,
  ne: (a, b) => a.signed !== b.signed,
  slt: (a, b) => a.signed < b.signed,
  sle: (a, b) => a.signed <= b.signed,
  ult: (a, b) => a.unsigned < b.unsigned,
  ule: (a, b) => a.unsigned <= b.unsigned,
  sext: (a) => a.signed,
  zext: (a) => a.unsigned,
  trunc: (a) => a.signed,
  offset: (a, b) => BigInt.asIntN(b.width, a.signed + b.signed),
  sitofp: (a, _, result) => toFloat(a.signed, result),
  uitofp: (a, _, result) => toFloat(a.unsigned, result),
};

const isBefore = (x: number, y: number) => x < y || (Object.is(x, -0) && y === 0);

/** Truncates, then clamps to `width` bits from `least` on. NaN gives 0. */
function saturate(x: number, least: bigint, width: number): bigint {
  const greatest = least + 2n ** BigInt(width) - 1n;
  if (Number.isNaN(x)) return 0n;
  if (x < least) return least;
  return x > greatest ? greatest : BigInt(Math.trunc(x));
}

function truncateOrTrap(x: number, least: bigint, width: number): bigint | undefined {
  const whole = saturate(x, least, width);
  return Number.isFinite(x) && whole === BigInt(Math.trunc(x)) ? whole : undefined;
}

function nearestEven(x: number): number {
  const [down, up] = [Math.floor(x), Math.ceil(x)];
  const twice = x * 2;
  if (twice === down + up) return down % 2 === 0 ? down : up;
  return twice < down + up ? down : up;
}

const leastSigned = (width: number) => -(2n ** BigInt(width - 1));

const ON_FLOATS: Partial<Record<Op, (x: number, y: number, resultWidth: number) => Result>> = {
  fadd: (x, y) => x + y,
  fsub: (x, y) => x - y,
  fmul: (x, y) => x * y,
  fdiv: (x, y) => x / y,
  frem: (x, y) => x % y,
  fmin: (x, y) => (Number.isNaN(x) || isBefore(x, y) ? x : y),
  fmax: (x, y) => (Number.isNaN(x) || isBefore(y, x) ? x : y),
  fminnum: (x, y) => (Number.isNaN(y) || isBefore(x, y) ? x : y),
  fmaxnum: (x, y) => (Number.isNaN(y) || isBefore(y, x) ? x : y),
  fneg: (x) => -x,
  fabs: Math.abs,
  fsqrt: Math.sqrt,
  fceil: Math.ceil,
  ffloor: Math.floor,
  ftrunc: Math.trunc,
  fnearest: nearestEven,
  feq: (x, y) => x === y,
  fne: (x, y) => x !== y,
  flt: (x, y) => x < y,
  fle: (x, y) => x <= y,
  fpext: (x) => x,
  fptrunc: (x) => x,
  fptosi: (x, _, width) => truncateOrTrap(x, leastSigned(width), width),
  fptoui: (x, _, width) => truncateOrTrap(x, 0n, width),
  fptosisat: (x, _, width) => saturate(x, leastSigned(width), width),
  fptouisat: (x, _, width) => saturate(x, 0n, width),
  fptoimod: (x) => (Number.isFinite(x) ? Math.trunc(x) : 0),
};

function toInt(kind: Kind, value: Value): Int {
  const width = widthOf(kind);
  const signed = BigInt.asIntN(width, BigInt(value));
  return { signed, unsigned: BigInt.asUintN(width, signed), width };
}

function wraps(op: Op, a: Int, b: Int, noWrap: NoWrap): boolean {
  if (!['add', 'sub', 'mul', 'shl'].includes(op)) return false;
  const exact = (x: bigint, y: bigint) =>
    op === 'add' ? x + y : op === 'sub' ? x - y : x * (op === 'mul' ? y : powerOf(a, b));
  const [signed, unsigned] = [exact(a.signed, b.signed), exact(a.unsigned, b.unsigned)];
  if (noWrap !== 'unsigned' && signed !== BigInt.asIntN(a.width, signed)) return true;
  return noWrap !== 'signed' && unsigned !== BigInt.asUintN(a.width, unsigned);
}

/**
 * One operation on values of `operandKinds`, by default all of the result's kind. Undefined stands for
 * no value: that of a division by zero, a trapping conversion, a false pi or a broken no-wrap promise.
 */
export function oracleOp(
  op: Op,
  kind: Kind,
  operands: readonly (Value | undefined)[],
  operandKinds: readonly Kind[] = [],
  noWrap?: NoWrap,
): Value | undefined {
  const [first, second, third] = operands;
  if (first === undefined) return undefined;
  if (op === 'select') return first ? second : third;
  if (operands.includes(undefined)) return undefined;
  if (op === 'copy' || op === 'pi') return second === 0n ? undefined : first;

  let result: Result;
  const [onIntegers, onFloats] = [ON_INTEGERS[op], ON_FLOATS[op]];
  if (onIntegers) {
    const [firstKind = kind, secondKind = firstKind] = operandKinds;
    const [a, b] = [toInt(firstKind, first), toInt(secondKind, second ?? 0n)];
    result = noWrap && wraps(op, a, b, noWrap) ? undefined : onIntegers(a, b, kind);
  } else if (onFloats) {
    result = onFloats(Number(first), Number(second), widthOf(kind));
  } else {
    throw new TypeError(`${op} is not computed from operands`);
  }
  if (result === undefined) return undefined;
  return fitToKind(kind, typeof result === 'boolean' ? BigInt(result) : result);
}
