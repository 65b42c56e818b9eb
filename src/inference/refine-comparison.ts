import type { FloatComparisonOp, IntComparisonOp, Op } from '../graph/op.js';
import { mistake } from '../internal/arguments.js';
import { nextDown, nextUp } from '../internal/float.js';
import { wrap } from '../internal/width.js';
import { FloatType } from '../type/float-type.js';
import { IntType } from '../type/int-type.js';
import { RefType } from '../type/ref-type.js';
import { EMPTY, type Type } from '../type/type.js';
import { isExtreme } from './transfer/any-kinds.js';

/** A comparison of two integers, floats or references. */
export type ComparisonOp = IntComparisonOp | FloatComparisonOp;

type Pair = readonly [Type, Type];

const IMPOSSIBLE: Pair = [EMPTY, EMPTY];

/** For each integer comparison, the one that holds of the reversed operands exactly when it fails. */
export const REVERSED_NEGATION: Readonly<Record<IntComparisonOp, IntComparisonOp>> = {
  eq: 'ne',
  ne: 'eq',
  slt: 'sle',
  sle: 'slt',
  ult: 'ule',
  ule: 'ult',
};

/** Whether the operation compares two integers or two references. */
export function isIntComparison(op: Op): op is IntComparisonOp {
  return op === 'slt' || op === 'sle' || op === 'ult' || op === 'ule' || op === 'eq' || op === 'ne';
}

/** Whether the operation compares two values. */
export function isComparison(op: Op): op is ComparisonOp {
  return isIntComparison(op) || op === 'flt' || op === 'fle' || op === 'feq' || op === 'fne';
}

/**
 * The types of two operands on one edge of a branch on their comparison: where it holds, or where it fails.
 * Both are `EMPTY` if that edge is never taken. Throws if the operation cannot compare such types.
 *
 * @example
 * const [x] = refineComparison('flt', FloatType.all('f64'), FloatType.constant('f64', 1), false);
 * String(x); // 'f64 1..Infinity|NaN'
 */
export function refineComparison(
  op: ComparisonOp,
  left: Type,
  right: Type,
  holds = true,
): readonly [left: Type, right: Type] {
  if (!isComparison(op)) throw new TypeError(mistake('op', 'a comparison', op));
  if (typeof holds !== 'boolean') throw new TypeError(mistake('holds', 'a boolean', holds));
  checkOperand(op, 'left', left);
  checkOperand(op, 'right', right);
  if (left.kind !== right.kind && !isExtreme(left) && !isExtreme(right)) {
    throw new TypeError(`${op} expects types of one kind, got ${left} and ${right}`);
  }
  return refineOperands(op, left, right, holds, false);
}

function checkOperand(op: ComparisonOp, name: string, type: Type): void {
  if (typeof type?.isEmpty !== 'boolean') throw new TypeError(mistake(name, 'a Type', type));
  const isReferenceTest = (op === 'eq' || op === 'ne') && type.kind === 'ref';
  if (isExtreme(type) || isReferenceTest || type instanceof (isIntComparison(op) ? IntType : FloatType))
    return;
  throw new TypeError(`${name}: expected a type that ${op} compares, got ${type}`);
}

/** `refineComparison` without checks, and with the case in which both operands are one value. */
export function refineOperands(
  op: ComparisonOp,
  left: Type,
  right: Type,
  holds: boolean,
  isSame: boolean,
): Pair {
  if (left.isEmpty || right.isEmpty) return IMPOSSIBLE;
  if (isIntComparison(op)) {
    return holds ? refineInts(op, left, right) : reversed(refineInts(REVERSED_NEGATION[op], right, left));
  }
  if (!(left instanceof FloatType && right instanceof FloatType)) return [left, right];
  // Only `fne` is true on NaN, so every other comparison keeps it on its false edge.
  const ifNaN = holds === (op === 'fne') ? unordered(left, right) : IMPOSSIBLE;
  const isEqualAllowed = holds === (op === 'feq' || op === 'fle');
  return isSame && !isEqualAllowed ? withNaN(ifNaN, left) : union(ordered(op, left, right, holds), ifNaN);
}

function refineInts(op: IntComparisonOp, left: Type, right: Type): Pair {
  if (op === 'eq') return pair(left.join(right), left.join(right));
  if (op === 'ne') return pair(without(left, right), without(right, left));
  if (!(left instanceof IntType && right instanceof IntType)) return [left, right];
  const { width } = left;
  const gap = op === 'slt' || op === 'ult' ? 1n : 0n;
  if (op === 'slt' || op === 'sle') {
    if (left.lo + gap > right.hi) return IMPOSSIBLE;
    return [
      left.join(IntType.interval(width, width.min, right.hi - gap)),
      right.join(IntType.interval(width, left.lo + gap, width.max)),
    ];
  }
  if (left.ulo + gap > right.uhi) return IMPOSSIBLE;
  return [
    left.join(IntType.unsignedInterval(width, 0n, wrap(width, right.unsignedLast - gap))),
    right.join(IntType.unsignedInterval(width, wrap(width, left.unsignedFirst + gap), -1n)),
  ];
}

/** The values of a type that can differ from a value of the other. Only a bound or null can be taken away. */
function without(type: Type, other: Type): Type {
  if (!other.isConstant) return type;
  if (type.equals(other)) return EMPTY;
  if (type instanceof RefType && other instanceof RefType && other.isNull) return type.withoutNull();
  if (!(type instanceof IntType && other instanceof IntType)) return type;
  const { width } = type;
  const past = (bound: bigint, step: bigint): bigint =>
    bound === other.lo ? wrap(width, bound + step) : bound;
  return IntType.canonical(
    width,
    past(type.lo, 1n),
    past(type.hi, -1n),
    past(type.unsignedFirst, 1n),
    past(type.unsignedLast, -1n),
    type.zeroBits,
    type.oneBits,
  );
}

/** The case in which neither float is NaN. */
function ordered(op: FloatComparisonOp, left: FloatType, right: FloatType, holds: boolean): Pair {
  if (op === 'flt' || op === 'fle') {
    return holds ? below(left, right, op === 'flt') : reversed(below(right, left, op === 'fle'));
  }
  if (holds === (op === 'feq')) return pair(left.join(equalTo(right)), right.join(equalTo(left)));
  return union(below(left, right, true), reversed(below(right, left, true)));
}

/** The case in which one float is NaN, which leaves the other free. */
function unordered(left: FloatType, right: FloatType): Pair {
  const nan = FloatType.constant(left.kind, Number.NaN);
  return union(pair(left.join(nan), right), pair(left, right.join(nan)));
}

/** A value that differs from itself is NaN. */
function withNaN(ifNaN: Pair, { kind }: FloatType): Pair {
  const nan = ifNaN[0].join(FloatType.constant(kind, Number.NaN));
  return [nan, nan];
}

function below(left: FloatType, right: FloatType, isStrict: boolean): Pair {
  const { kind, least } = left;
  const { greatest } = right;
  if (isOnlyNaN(left) || isOnlyNaN(right) || (isStrict ? least >= greatest : least > greatest))
    return IMPOSSIBLE;
  const hi = isStrict ? nextDown(kind, greatest) : greatest;
  const lo = isStrict ? nextUp(kind, least) : least;
  // The two zeros compare as equal, so a bound that admits one admits both.
  return [
    left.join(FloatType.canonical(kind, -Infinity, hi, false, hi >= 0, false)),
    right.join(FloatType.canonical(kind, lo, Infinity, false, lo <= 0, false)),
  ];
}

function equalTo({ kind, least, greatest, integersOnly }: FloatType): Type {
  return FloatType.canonical(kind, least, greatest, integersOnly, least <= 0 && greatest >= 0, false);
}

function isOnlyNaN(type: FloatType): boolean {
  return type.least > type.greatest;
}

function pair(left: Type, right: Type): Pair {
  return left.isEmpty || right.isEmpty ? IMPOSSIBLE : [left, right];
}

function reversed(types: Pair): Pair {
  return [types[1], types[0]];
}

function union(first: Pair, second: Pair): Pair {
  return [first[0].meet(second[0]), first[1].meet(second[1])];
}
