import type { Op } from '../graph/op.js';
import { fullType } from '../inference/full-type.js';
import { sameOperandType } from '../inference/same-operand.js';
import { type TransferOp, transfer } from '../inference/transfer/index.js';
import { max, min } from '../internal/integers.js';
import { type FloatKind, isFloatKind, type Signedness } from '../internal/kind.js';
import { toUnsigned, widthOf } from '../internal/width.js';
import { isBelow } from '../internal/word.js';
import { rangeOf } from '../linear/forms.js';
import { FloatType } from '../type/float-type.js';
import { IntType } from '../type/int-type.js';
import type { Type } from '../type/type.js';
import type { Host } from './host.js';
import { LinearQueries } from './linear-queries.js';
import { isFloatOrder, type Order } from './terms/extremum.js';
import { baseOf, offsetOf } from './terms/ops.js';
import { type Term, walkUp } from './terms/term.js';

/** What is known of terms: from types first, and from `linear` where it may know more. */
export class Facts {
  private linear: LinearQueries | undefined = undefined;

  constructor(private readonly host: Host) {}

  intType(term: Term): IntType {
    return (term.type ?? this.infer(term)) as IntType;
  }

  floatType(term: Term): FloatType {
    return (term.type ?? this.infer(term)) as FloatType;
  }

  /** Whether nothing is known of the term beyond what follows from the types of its variables. */
  isKnownByTypes(term: Term): boolean {
    return term.isPlain && !this.host.hasAssumptions;
  }

  /** Whether the term may be negative or, if it is a float, NaN. */
  mayBeMarked(term: Term): boolean {
    return isFloatKind(term.kind) ? this.floatType(term).mayBeNaN : this.intType(term).lo < 0n;
  }

  /** Whether the term may be non-negative or, if it is a float, a number. */
  mayBeUnmarked(term: Term): boolean {
    if (!isFloatKind(term.kind)) return this.intType(term).hi >= 0n;
    const { least, greatest } = this.floatType(term);
    return least <= greatest;
  }

  /** Whether the terms are all of one class, so that an order and its twin agree on them. */
  ordersAgree(terms: readonly Term[]): boolean {
    return !terms.some((term) => this.mayBeMarked(term)) || !terms.some((term) => this.mayBeUnmarked(term));
  }

  /** Whether `a <= b` always. For floats: unless one is NaN, and with -0 below 0. */
  isAtMost(order: Order, a: Term, b: Term): boolean {
    if (a === b) return true;
    if (!isFloatOrder(order)) return this.precedes(order, a, b, false);
    const high = this.floatType(a).greatest;
    const low = this.floatType(b).least;
    return high <= low && !(Object.is(high, 0) && Object.is(low, -0));
  }

  /** Whether `a < b` always. For floats: unless one is NaN, and with -0 equal to 0. */
  isBelow(order: Order, a: Term, b: Term): boolean {
    if (!isFloatOrder(order)) return this.precedes(order, a, b, true);
    return this.floatType(a).greatest < this.floatType(b).least;
  }

  /** How many times `a op b` wraps, upward or downward, if that never varies. */
  wrapsOf(order: Signedness, op: Op, a: Term, b: Term): bigint | undefined {
    const { width } = this.intType(a);
    const range = exactRange(
      op,
      this.range(order, a),
      op === 'shl' ? this.factor(a, b) : this.range(order, b),
    );
    const least = order === 'signed' ? width.min : 0n;
    const wraps = (range.lo - least) >> BigInt(width.bits);
    if (wraps === (range.hi - least) >> BigInt(width.bits)) return wraps;
    const isSum = op === 'add' || op === 'sub' || op === 'mul';
    return isSum && this.linearFor(a, b)?.cannotWrap(order, op, a, b) ? 0n : undefined;
  }

  /** The least and greatest values of an integer under one reading. */
  range(order: Signedness, term: Term): Range {
    return rangeOf(this.intType(term), order);
  }

  /** What a left shift multiplies by. */
  private factor(value: Term, count: Term): Range {
    const last = BigInt(widthOf(value.kind).bits - 1);
    const { lo, hi } = this.range('unsigned', count);
    return hi > last ? { lo: 1n, hi: 1n << last } : { lo: 1n << lo, hi: 1n << hi };
  }

  private precedes(order: Signedness, a: Term, b: Term, isStrict: boolean): boolean {
    const first = this.intType(a);
    const second = this.intType(b);
    if (order === 'signed') {
      if (isStrict ? first.hi < second.lo : first.hi <= second.lo) return true;
      if (first.lo > second.hi) return false;
    } else {
      if (isBelow(first.unsignedLast, second.unsignedFirst)) return true;
      if (!isStrict && first.unsignedLast === second.unsignedFirst) return true;
      if (isBelow(second.unsignedLast, first.unsignedFirst)) return false;
    }
    if (baseOf(a) === baseOf(b) && this.precedesByOffset(order, a, b, isStrict)) return true;
    if (!isStrict && isUnsignedPart(a, b) && (order === 'unsigned' || second.lo >= 0n)) return true;
    return this.linearFor(a, b)?.precedes(order, a, b, isStrict) === true;
  }

  // `linear` cannot see terms that have no node yet, and this commonest case must work for them too.
  // Modulo the width, b is a + gap: so b is the greater if the step does not wrap, seen from either end.
  private precedesByOffset(order: Signedness, a: Term, b: Term, isStrict: boolean): boolean {
    const { width } = this.intType(a);
    const gap = toUnsigned(width, offsetOf(b) - offsetOf(a));
    if (gap === 0n) return !isStrict;
    const least = order === 'signed' ? width.min : 0n;
    const greatest = order === 'signed' ? width.max : width.unsignedMax;
    return gap <= greatest - this.range(order, a).hi || gap <= this.range(order, b).lo - least;
  }

  /** The way to `linear`, unless it cannot see the terms or types have told all there is. */
  private linearFor(a: Term, b: Term): LinearQueries | undefined {
    if (a.node === undefined || b.node === undefined) return undefined;
    if (this.isKnownByTypes(a) && this.isKnownByTypes(b)) return undefined;
    this.linear ??= new LinearQueries(this.host);
    return this.linear;
  }

  private infer(term: Term): Type {
    if (term.node !== undefined || term.op === 'const') return this.assignType(term);
    const isDone = (part: Term): boolean => part.type !== undefined || part.node !== undefined;
    walkUp(term, isDone, (part) => this.assignType(part));
    return term.type as Type;
  }

  private assignType(term: Term): Type {
    const type = this.computeType(term);
    // An empty type says that the code is dead, which is for the host to act on.
    term.type = type.isEmpty || type.kind === 'any' ? fullType(term.kind) : type;
    return term.type;
  }

  private computeType({ op, kind, value, node, extremum, left, right, inputs }: Term): Type {
    if (typeof value === 'bigint') return IntType.single(widthOf(kind), value);
    if (value !== undefined) return FloatType.constant(kind as FloatKind, value);
    if (node !== undefined) return this.host.typeOf(node);
    const types = (extremum ? [left, right] : inputs).map((input) => input.type ?? this.assignType(input));
    const type = transfer((extremum?.op ?? op) as TransferOp, kind, types);
    return left === right && inputs.length === 2
      ? type.join(sameOperandType(op, kind, types[0] as Type))
      : type;
  }
}

/** Bounds in the unbounded integers. */
interface Range {
  readonly lo: bigint;
  readonly hi: bigint;
}

function exactRange(op: Op, a: Range, b: Range): Range {
  if (op === 'add') return { lo: a.lo + b.lo, hi: a.hi + b.hi };
  if (op === 'sub') return { lo: a.lo - b.hi, hi: a.hi - b.lo };
  const corners = [a.lo * b.lo, a.lo * b.hi, a.hi * b.lo, a.hi * b.hi];
  return { lo: corners.reduce(min), hi: corners.reduce(max) };
}

/** Whether one is made from the other in a way that leaves `part <= whole`, read as unsigned. */
function isUnsignedPart(part: Term, whole: Term): boolean {
  if (whole.op === 'or' && whole.inputs.includes(part)) return true;
  if (part.op === 'and') return part.inputs.includes(whole);
  return (part.op === 'lshr' || part.op === 'udiv' || part.op === 'urem') && part.left === whole;
}
