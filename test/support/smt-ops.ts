/** What each operation and each type means in SMT-LIB. */
import type { FloatType, IntType, Kind, NoWrap, Op, Type, Value } from 'latticework';
import { bitsOfFloat, isFloatKind, isFloatType, isIntType, widthOf } from './values.js';

/** SMT-LIB text with the kind of its value. */
export interface SmtTerm {
  text: string;
  kind: Kind;
  isConstant: boolean;
}

/** A result, and the condition under which there is one. */
export interface SmtResult {
  value: string;
  requires?: string;
}

const floatFormat = (kind: Kind) => (kind === 'f32' ? '8 24' : '11 53');
const bitVector = (width: number, value: bigint | number) =>
  `(_ bv${BigInt.asUintN(width, BigInt(value))} ${width})`;

export const allOf = (conditions: readonly string[]) => `(and true ${conditions.join(' ')})`;
export const isNonZero = ({ text, kind }: SmtTerm) => `(distinct ${text} ${literal(kind, 0n)})`;
export const fromBits = (kind: Kind, bits: string) =>
  isFloatKind(kind) ? `((_ to_fp ${floatFormat(kind)}) ${bits})` : bits;

export function sortOf(kind: Kind): string {
  return isFloatKind(kind) ? `(_ FloatingPoint ${floatFormat(kind)})` : `(_ BitVec ${widthOf(kind)})`;
}

export function literal(kind: Kind, value: Value): string {
  return fromBits(
    kind,
    bitVector(widthOf(kind), isFloatKind(kind) ? bitsOfFloat(kind, Number(value)) : value),
  );
}

/** Extends or truncates a bit vector. */
export function resize(text: string, from: number, to: number, extension: 'sign' | 'zero'): string {
  return to < from ? `((_ extract ${to - 1} 0) ${text})` : `((_ ${extension}_extend ${to - from}) ${text})`;
}

const SAME_SHAPE: Partial<Record<Op, string>> = {
  ...{ add: 'bvadd', sub: 'bvsub', mul: 'bvmul', neg: 'bvneg' },
  ...{ and: 'bvand', or: 'bvor', xor: 'bvxor', not: 'bvnot' },
  ...{ fadd: 'fp.add RNE', fsub: 'fp.sub RNE', fmul: 'fp.mul RNE', fdiv: 'fp.div RNE' },
  ...{ fneg: 'fp.neg', fabs: 'fp.abs', fsqrt: 'fp.sqrt RNE' },
  ...{ fceil: 'fp.roundToIntegral RTP', ffloor: 'fp.roundToIntegral RTN' },
  ...{ ftrunc: 'fp.roundToIntegral RTZ', fnearest: 'fp.roundToIntegral RNE' },
};

const COMPARISONS: Partial<Record<Op, string>> = {
  ...{ eq: '=', ne: 'distinct', slt: 'bvslt', sle: 'bvsle', ult: 'bvult', ule: 'bvule' },
  ...{ feq: 'fp.eq', flt: 'fp.lt', fle: 'fp.leq' },
};

/** The count of a shift, modulo the width, in the width. */
function shiftCount(count: SmtTerm, width: number): string {
  const wide = resize(count.text, widthOf(count.kind), 64, 'zero');
  return resize(`(bvurem ${wide} ${bitVector(64, width)})`, 64, width, 'zero');
}

/** The fields of `size` bits, lowest first. */
function fields(text: string, width: number, size: number): string[] {
  return Array.from(
    { length: width / size },
    (_, i) => `((_ extract ${(i + 1) * size - 1} ${i * size}) ${text})`,
  );
}

function zerosBeforeOne(bits: readonly string[]): string {
  const count = (zeros: number) => bitVector(bits.length, zeros);
  return bits.reduceRight((rest, bit, i) => `(ite (= ${bit} #b1) ${count(i)} ${rest})`, count(bits.length));
}

// SMT-LIB's own fp.min leaves the order of the two zeros open.
const isBefore = (x: string, y: string) =>
  `(or (fp.lt ${x} ${y}) (and (fp.isNegative ${x}) (fp.isPositive ${y})))`;

function floatToInt(op: Op, { text, kind }: SmtTerm, width: number): SmtResult {
  const [zero, whole] = [bitVector(width, 0), `(fp.roundToIntegral RTZ ${text})`];
  const wrapped = resize(`((_ fp.to_sbv 120) RTZ ${text})`, 120, width, 'sign');
  // From 2^118 on, the low 64 bits of a float are all clear.
  if (op === 'fptoimod')
    return { value: `(ite (fp.lt (fp.abs ${text}) ${literal(kind, 2 ** 118)}) ${wrapped} ${zero})` };
  const least = op.startsWith('fptosi') ? -(2n ** BigInt(width - 1)) : 0n;
  const limit = least + 2n ** BigInt(width);
  const fits = `(and (fp.leq ${literal(kind, least)} ${whole}) (fp.lt ${whole} ${literal(kind, limit)}))`;
  if (!op.endsWith('sat')) return { value: wrapped, requires: fits };
  const clamped = `(ite (fp.isNegative ${text}) ${bitVector(width, least)} ${bitVector(width, limit - 1n)})`;
  return { value: `(ite ${fits} ${wrapped} (ite (fp.isNaN ${text}) ${zero} ${clamped}))` };
}

/** The value of any operation that always has one. */
function totalValue(op: Op, kind: Kind, operands: readonly SmtTerm[]): string {
  const [first, second = first, third = first] = operands as [SmtTerm, ...SmtTerm[]];
  const [a, b, width, from] = [first.text, second.text, widthOf(kind), widthOf(first.kind)];
  const truth = (holds: string) => `(ite ${holds} ${literal(kind, 1n)} ${literal(kind, 0n)})`;
  const firstIf = (holds: string) => `(ite ${holds} ${a} ${b})`;
  const rotate = (toward: string, back: string) => {
    const count = shiftCount(second, width);
    return `(bvor (${toward} ${a} ${count}) (${back} ${a} (bvsub ${bitVector(width, width)} ${count})))`;
  };
  const special: Partial<Record<Op, () => string>> = {
    copy: () => a,
    select: () => `(ite ${isNonZero(first)} ${b} ${third.text})`,
    offset: () => {
      const addressWidth = widthOf(second.kind);
      return resize(`(bvadd ${resize(a, from, addressWidth, 'sign')} ${b})`, addressWidth, width, 'sign');
    },
    smin: () => firstIf(`(bvslt ${a} ${b})`),
    smax: () => firstIf(`(bvsgt ${a} ${b})`),
    umin: () => firstIf(`(bvult ${a} ${b})`),
    umax: () => firstIf(`(bvugt ${a} ${b})`),
    // Z3 normalises sums of products but not of shifts, and addresses mix the two.
    shl: () =>
      second.isConstant
        ? `(bvmul ${a} (bvshl ${literal(kind, 1n)} ${shiftCount(second, width)}))`
        : `(bvshl ${a} ${shiftCount(second, width)})`,
    lshr: () => `(bvlshr ${a} ${shiftCount(second, width)})`,
    ashr: () => `(bvashr ${a} ${shiftCount(second, width)})`,
    rotl: () => rotate('bvshl', 'bvlshr'),
    rotr: () => rotate('bvlshr', 'bvshl'),
    abs: () => `(ite (bvslt ${a} ${literal(kind, 0n)}) (bvneg ${a}) ${a})`,
    clz: () => zerosBeforeOne(fields(a, width, 1).reverse()),
    ctz: () => zerosBeforeOne(fields(a, width, 1)),
    popcnt: () =>
      fields(a, width, 1)
        .map((bit) => resize(bit, 1, width, 'zero'))
        .reduce((sum, bit) => `(bvadd ${sum} ${bit})`),
    bswap: () => fields(a, width, 8).reduce((high, byte) => `(concat ${high} ${byte})`),
    eqz: () => truth(`(not ${isNonZero(first)})`),
    fne: () => truth(`(not (fp.eq ${a} ${b}))`),
    sext: () => resize(a, from, width, 'sign'),
    zext: () => resize(a, from, width, 'zero'),
    trunc: () => resize(a, from, width, 'zero'),
    fmin: () => firstIf(`(or (fp.isNaN ${a}) ${isBefore(a, b)})`),
    fmax: () => firstIf(`(or (fp.isNaN ${a}) ${isBefore(b, a)})`),
    fminnum: () => firstIf(`(or (fp.isNaN ${b}) ${isBefore(a, b)})`),
    fmaxnum: () => firstIf(`(or (fp.isNaN ${b}) ${isBefore(b, a)})`),
    fpext: () => `((_ to_fp ${floatFormat(kind)}) RNE ${a})`,
    fptrunc: () => `((_ to_fp ${floatFormat(kind)}) RNE ${a})`,
    sitofp: () => `((_ to_fp ${floatFormat(kind)}) RNE ${resize(a, from, 65, 'sign')})`,
    uitofp: () => `((_ to_fp ${floatFormat(kind)}) RNE ${resize(a, from, 65, 'zero')})`,
  };
  if (SAME_SHAPE[op]) return `(${SAME_SHAPE[op]} ${operands.map(({ text }) => text).join(' ')})`;
  if (COMPARISONS[op]) return truth(`(${COMPARISONS[op]} ${a} ${b})`);
  const encode = special[op];
  if (encode === undefined) throw new TypeError(`${op} has no SMT-LIB form`);
  return encode();
}

/** The wrapped result is exact if the same operation in a kind with room to spare gives the same. */
function staysExact(op: Op, value: string, a: SmtTerm, b: SmtTerm, noWrap: NoWrap): string {
  const width = widthOf(a.kind);
  const roomy = op === 'add' || op === 'sub' ? width + 1 : 2 * width;
  const isExact = (extension: 'sign' | 'zero') => {
    const widen = (text: string) => resize(text, width, roomy, extension);
    const right = op === 'shl' ? resize(shiftCount(b, width), width, roomy, 'zero') : widen(b.text);
    return `(= ${widen(value)} (bv${op} ${widen(a.text)} ${right}))`;
  };
  return allOf([
    noWrap === 'unsigned' ? 'true' : isExact('sign'),
    noWrap === 'signed' ? 'true' : isExact('zero'),
  ]);
}

/** Any operation on operands but `frem`, which SMT-LIB lacks. */
export function encodeOp(op: Op, kind: Kind, operands: readonly SmtTerm[], noWrap?: NoWrap): SmtResult {
  const [a, b = a] = operands as [SmtTerm, ...SmtTerm[]];
  if (op === 'pi') return { value: a.text, requires: isNonZero(b) };
  if (/^[su](div|rem)$/.test(op)) return { value: `(bv${op} ${a.text} ${b.text})`, requires: isNonZero(b) };
  if (/^fpto[sui]/.test(op)) return floatToInt(op, a, widthOf(kind));
  const value = totalValue(op, kind, operands);
  if (!noWrap || !['add', 'sub', 'mul', 'shl'].includes(op)) return { value };
  return { value, requires: staysExact(op, value, a, b, noWrap) };
}

function inIntType({ kind, lo, hi, ulo, uhi, zeros, ones }: IntType, x: string): string {
  const bits = (value: bigint) => literal(kind, value);
  return allOf([
    `(bvsle ${bits(lo)} ${x}) (bvsle ${x} ${bits(hi)})`,
    `(bvule ${bits(ulo)} ${x}) (bvule ${x} ${bits(uhi)})`,
    `(= (bvand ${x} ${bits(zeros | ones)}) ${bits(ones)})`,
  ]);
}

function inFloatType(type: FloatType, x: string): string {
  const { kind, lo, hi } = type;
  const isInteger = `(not (fp.isInfinite ${x})) (fp.eq ${x} (fp.roundToIntegral RTZ ${x}))`;
  const inInterval = allOf([
    `(fp.leq ${literal(kind, lo)} ${x} ${literal(kind, hi)})`,
    type.integersOnly ? isInteger : '',
  ]);
  return `(ite (fp.isNaN ${x}) ${type.mayBeNaN} (ite (= ${x} ${literal(kind, -0)}) ${type.mayBeNegativeZero} ${inInterval}))`;
}

/** Whether the value is a member. Types of references and aggregates hold anything. */
export function inType(type: Type | undefined, value: string): string {
  if (isIntType(type)) return inIntType(type, value);
  return isFloatType(type) ? inFloatType(type, value) : `${!type?.isEmpty}`;
}
