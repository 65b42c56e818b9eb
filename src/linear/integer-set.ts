import { toInteger } from '../internal/arguments.js';
import { INSPECT } from '../internal/inspect.js';
import { abs, compare, floorDiv, max, min, mod, powerOfTwoFactor } from '../internal/integers.js';
import { gcd } from '../internal/number-theory.js';
import type { Width } from '../internal/width.js';
import {
  type Band,
  divideSegment,
  intersectSegments,
  nextCandidate,
  type Segment,
  segment,
  shiftSegment,
  tidy,
} from './segment.js';

/** Past this many segments a set keeps only its hull, with the congruence that they share. */
const MAX_SEGMENTS = 16;
const MAX_LISTED_VALUES = 8;
/** A segment that crosses the end of a width more often than this is taken to cover all of it. */
const MAX_LAPS = 2n;

/** Every member leaves this residue when divided by this modulus. */
export interface Congruence {
  /** Positive, or 0 where the residue is the only member. */
  readonly modulus: bigint;
  /** From 0 up to a positive modulus. */
  readonly residue: bigint;
}

/**
 * The values that a sum or a difference may take: a few intervals, each thinned out by congruences.
 *
 * It holds every value that occurs, and perhaps more. One that an analysis returns is never empty.
 */
export class IntegerSet {
  /** The segments ascend by their least members. */
  private constructor(private readonly segments: readonly Segment[]) {}

  /** @internal */
  static of(lo: bigint, hi: bigint, bands: readonly Band[] = []): IntegerSet {
    const only = bands.length === 0 && lo <= hi ? { lo, hi, bands } : segment(lo, hi, bands);
    return new IntegerSet(only === undefined ? [] : [only]);
  }

  /** @internal */
  static union(sets: readonly IntegerSet[]): IntegerSet {
    return sets.length === 1
      ? (sets[0] as IntegerSet)
      : IntegerSet.bounded(sets.flatMap((set) => set.segments));
  }

  private static bounded(segments: readonly Segment[]): IntegerSet {
    const set = new IntegerSet(tidy(segments));
    return set.segments.length <= MAX_SEGMENTS ? set : set.hull();
  }

  /** @internal Only where the facts contradict each other, in code that never runs. */
  get isEmpty(): boolean {
    return this.segments.length === 0;
  }

  /** No member is less. */
  get lo(): bigint {
    return this.segments[0]?.lo ?? 0n;
  }

  /** No member is greater. */
  get hi(): bigint {
    let greatest = this.segments[0]?.hi ?? -1n;
    for (const { hi } of this.segments) greatest = max(greatest, hi);
    return greatest;
  }

  /** The only member, if there is just one. */
  get constant(): bigint | undefined {
    const { lo } = this;
    return lo === this.hi ? lo : undefined;
  }

  /** The members in ascending order, if there are at most eight. */
  get values(): bigint[] | undefined {
    const found = new Set<bigint>();
    for (const { lo, hi, bands } of this.segments) {
      for (let value = lo; value <= hi; value = nextCandidate(value + 1n, bands)) {
        if (found.add(value).size > MAX_LISTED_VALUES) return undefined;
      }
    }
    return [...found].sort(compare);
  }

  /** The congruence that all members share; its modulus is 1 where nothing is known. */
  get congruence(): Congruence {
    const { lo } = this;
    const gaps = this.segments.flatMap((part) => [stepOf(part), abs(anchorOf(part) - lo)]);
    const modulus = gaps
      .filter((gap) => gap !== 0n)
      .reduce((step, gap) => (step === 0n ? gap : gcd(step, gap)), 0n);
    return { modulus, residue: modulus === 0n ? lo : mod(lo, modulus) };
  }

  /** Whether the value may occur. */
  contains(value: number | bigint): boolean {
    return this.intersects(value, value);
  }

  /** Whether any value from `lo` to `hi`, inclusive, may occur. */
  intersects(lo: number | bigint, hi: number | bigint): boolean {
    const from = toInteger(lo, 'lo');
    const to = toInteger(hi, 'hi');
    for (const part of this.segments) {
      if (
        part.lo <= to &&
        from <= part.hi &&
        nextCandidate(max(from, part.lo), part.bands) <= min(to, part.hi)
      )
        return true;
    }
    return false;
  }

  /** Such as `4`, `{-1020, 4}` or `-396..396, 4 mod 8`. */
  toString(): string {
    const { values } = this;
    if (values === undefined) return this.segments.map(formatSegment).join(' or ');
    return values.length === 1 ? `${values[0]}` : `{${values.join(', ')}}`;
  }

  /** @internal */
  [INSPECT](): string {
    return this.toString();
  }

  /** @internal */
  intersect(other: IntegerSet): IntegerSet {
    const common: Segment[] = [];
    for (const a of this.segments) {
      for (const b of other.segments) {
        const both = a.lo <= b.hi && b.lo <= a.hi ? intersectSegments(a, b) : undefined;
        if (both !== undefined) common.push(both);
      }
    }
    const segments = tidy(common);
    // Either way the result is a subset of this set, so an answer that was settled stays so.
    return segments.length <= MAX_SEGMENTS ? new IntegerSet(segments) : this.intersect(other.hull());
  }

  /** @internal */
  plus(offset: bigint): IntegerSet {
    return offset === 0n ? this : new IntegerSet(this.segments.map((part) => shiftSegment(part, offset)));
  }

  /** @internal The integers that give a member when multiplied by a positive divisor. */
  dividedBy(divisor: bigint): IntegerSet {
    if (divisor === 1n) return this;
    return IntegerSet.bounded(this.segments.flatMap((part) => divideSegment(part, divisor) ?? []));
  }

  /** @internal The signed values of the width that are congruent to the members. */
  wrappedTo(width: Width): IntegerSet {
    if (this.lo >= width.min && this.hi <= width.max) return this;
    return IntegerSet.bounded(this.segments.flatMap((part) => wrapSegment(part, width)));
  }

  private hull(): IntegerSet {
    const { modulus, residue } = this.congruence;
    return IntegerSet.of(this.lo, this.hi, modulus > 1n ? [{ modulus, start: residue, span: 0n }] : []);
  }
}

function wrapSegment(part: Segment, { min: least, max: greatest, modulus }: Width): Segment[] {
  const firstLap = floorDiv(part.lo - least, modulus);
  const lastLap = floorDiv(part.hi - least, modulus);
  if (lastLap - firstLap > MAX_LAPS) {
    // Wrapping adds multiples of a power of two, so only that factor of a modulus survives it.
    const bands = part.bands.map((band) => ({
      ...band,
      modulus: min(powerOfTwoFactor(band.modulus), modulus),
    }));
    const whole = segment(
      least,
      greatest,
      bands.filter((band) => band.span < band.modulus - 1n),
    );
    return whole === undefined ? [] : [whole];
  }
  const laps: Segment[] = [];
  for (let lap = firstLap; lap <= lastLap; lap++) {
    const { lo, hi, bands } = shiftSegment(part, -lap * modulus);
    const inside = segment(max(lo, least), min(hi, greatest), bands);
    if (inside !== undefined) laps.push(inside);
  }
  return laps;
}

function coarsestCongruence({ bands }: Segment): Band | undefined {
  return bands
    .filter((band) => band.span === 0n)
    .reduce<Band | undefined>((best, band) => (best && best.modulus > band.modulus ? best : band), undefined);
}

/** Members of the segment differ by multiples of this. */
function stepOf(part: Segment): bigint {
  return part.lo === part.hi ? 0n : (coarsestCongruence(part)?.modulus ?? 1n);
}

/** A value that differs from each member of the segment by a multiple of its step. */
function anchorOf(part: Segment): bigint {
  return part.lo === part.hi ? part.lo : (coarsestCongruence(part)?.start ?? part.lo);
}

function formatSegment({ lo, hi, bands }: Segment): string {
  const formatBand = ({ modulus, start, span }: Band): string => {
    const residue = mod(start, modulus);
    return `${residue}${span === 0n ? '' : `..${residue + span}`} mod ${modulus}`;
  };
  return [lo === hi ? `${lo}` : `${lo}..${hi}`, ...bands.map(formatBand)].join(', ');
}
