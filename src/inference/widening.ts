import type { Op } from '../graph/op.js';
import { FLOAT_FORMATS } from '../internal/float.js';
import type { FloatKind } from '../internal/kind.js';
import type { Width } from '../internal/width.js';
import { smear } from '../internal/word.js';
import { FloatType } from '../type/float-type.js';
import { IntType } from '../type/int-type.js';
import { ANY, type Type } from '../type/type.js';
import type { Cycle } from './term.js';

/** A loop head grows exactly this often, then from threshold to threshold, then in a few long strides. */
const EXACT_STEPS = 2;
const FINE_STEPS = 18;
/** The known bits that outlast the fine steps. Others could be lost one in each round. */
const ALIGNMENT_BITS = 0xfn;
/** An operand of these is a step or a scale, which says nothing of where a loop ends. */
const STEPPING_OPS: readonly Op[] = [
  'add',
  'sub',
  'mul',
  'shl',
  'lshr',
  'ashr',
  'fadd',
  'fsub',
  'fmul',
  'fdiv',
];

/** Hastens the growth of loop heads, by moving their bounds to those of the cycle's own operands. */
export class Widening {
  private readonly integers = new Set<bigint>();
  private readonly floats = new Set<number>();
  private readonly intLadders = new Map<Width, Ladder<bigint>>();
  private readonly floatLadders = new Map<FloatKind, Ladder<number>>();

  constructor({ turns }: Cycle<unknown>) {
    for (const member of turns.keys()) {
      if (STEPPING_OPS.includes(member.op)) continue;
      for (const input of member.inputs) if (!turns.has(input)) this.addThresholds(input.type);
    }
  }

  /** A type that holds `grown`, for a head that was `before` and has been widened `step` times. */
  widen(before: Type, grown: Type, step: number): Type {
    if (step < EXACT_STEPS || before.isEmpty) return grown;
    const isFine = step < FINE_STEPS;
    if (before instanceof IntType && grown instanceof IntType) return this.widenInt(before, grown, isFine);
    if (before instanceof FloatType && grown instanceof FloatType)
      return this.widenFloat(before, grown, isFine);
    return isFine ? grown : ANY;
  }

  private addThresholds(type: Type): void {
    if (type instanceof FloatType) this.floats.add(type.lo).add(type.hi);
    if (!(type instanceof IntType)) return;
    for (const bound of [type.lo, type.hi, type.unsignedFirst, type.unsignedLast]) {
      for (const offset of [-1n, 0n, 1n]) this.integers.add(bound + offset);
    }
  }

  // The ends of both sign halves are rungs, so no bound leaves its half and one ladder serves both orders.
  private widenInt(before: IntType, grown: IntType, isFine: boolean): Type {
    const ladder = this.intLadder(grown.width);
    // The known bits above the highest unknown one only restate the bounds, and would hold them back.
    const keptBits = smear(~(grown.zeroBits | grown.oneBits)) & (isFine ? -1n : ALIGNMENT_BITS);
    return IntType.canonical(
      grown.width,
      ladder.lower(before.lo, grown.lo, isFine),
      ladder.raise(before.hi, grown.hi, isFine),
      ladder.lower(before.unsignedFirst, grown.unsignedFirst, isFine),
      ladder.raise(before.unsignedLast, grown.unsignedLast, isFine),
      grown.zeroBits & keptBits,
      grown.oneBits & keptBits,
    );
  }

  private widenFloat(before: FloatType, grown: FloatType, isFine: boolean): Type {
    const ladder = this.floatLadder(grown.kind);
    return FloatType.canonical(
      grown.kind,
      ladder.lower(before.lo, grown.lo, isFine),
      ladder.raise(before.hi, grown.hi, isFine),
      grown.integersOnly,
      grown.mayBeNegativeZero,
      grown.mayBeNaN,
    );
  }

  private intLadder(width: Width): Ladder<bigint> {
    const { min, max } = width;
    // Halfway to the ends there is still room to add a step without wrapping.
    const ladder =
      this.intLadders.get(width) ??
      new Ladder(
        [min, min / 2n, -1n, 0n, max / 2n, max],
        [...this.integers].filter((value) => value >= min && value <= max),
      );
    this.intLadders.set(width, ladder);
    return ladder;
  }

  private floatLadder(kind: FloatKind): Ladder<number> {
    const magnitudes = [0, 2 ** 30, FLOAT_FORMATS[kind].largest, Infinity];
    const ladder =
      this.floatLadders.get(kind) ??
      new Ladder([...magnitudes, ...magnitudes.map((value) => -value)], [...this.floats]);
    this.floatLadders.set(kind, ladder);
    return ladder;
  }
}

/** The values at which a moving bound may stop. The landmarks include the least and greatest of all. */
class Ladder<T extends number | bigint> {
  private readonly fine: readonly T[];
  private readonly coarse: readonly T[];

  constructor(landmarks: readonly T[], thresholds: readonly T[]) {
    const sorted = thresholds.toSorted(ascending);
    this.fine = [...landmarks, ...sorted].sort(ascending);
    // An integer operand gives three thresholds in a row, so these are the outermost operands'.
    this.coarse = [...landmarks, ...sorted.slice(0, 3), ...sorted.slice(-3)].sort(ascending);
  }

  /** The first rung at or above a bound, if it has moved. */
  raise(before: T, bound: T, isFine: boolean): T {
    const rungs = isFine ? this.fine : this.coarse;
    return bound === before ? bound : (rungs[countWhile(rungs, (rung) => rung < bound)] as T);
  }

  /** The last rung at or below a bound, if it has moved. */
  lower(before: T, bound: T, isFine: boolean): T {
    const rungs = isFine ? this.fine : this.coarse;
    return bound === before ? bound : (rungs[countWhile(rungs, (rung) => rung <= bound) - 1] as T);
  }
}

function ascending<T extends number | bigint>(a: T, b: T): number {
  return Number(a > b) - Number(a < b);
}

/** The length of the prefix on which the test holds, by binary search. */
function countWhile<T>(items: readonly T[], holds: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(items[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}
