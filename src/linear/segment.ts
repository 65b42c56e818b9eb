import { ceilDiv, compare, floorDiv, max, min, mod } from '../internal/integers.js';

/** The integers that are at most `span` above `start`, modulo `modulus`. A plain congruence has no span. */
export interface Band {
  readonly modulus: bigint;
  readonly start: bigint;
  readonly span: bigint;
}

/** The integers from `lo` to `hi` that lie in all the bands. */
export interface Segment {
  readonly lo: bigint;
  readonly hi: bigint;
  readonly bands: readonly Band[];
}

/** Bands with unrelated moduli can push a candidate back and forth for long. Stopping early only keeps more. */
const MAX_PASSES = 8;

/** The segment with its ends moved in to members, or undefined if it has none. */
export function segment(lo: bigint, hi: bigint, bands: readonly Band[]): Segment | undefined {
  const least = nextCandidate(lo, bands);
  if (least > hi) return undefined;
  const greatest = previousCandidate(hi, bands);
  if (least > greatest) return undefined;
  return { lo: least, hi: greatest, bands: bands.filter((band) => cutsInto(band, least, greatest)) };
}

/** Moves up from `value` without passing an integer that lies in all the bands. */
export function nextCandidate(value: bigint, bands: readonly Band[]): bigint {
  let candidate = value;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const before = candidate;
    for (const band of bands) {
      const position = positionIn(band, candidate);
      if (position > band.span) candidate += band.modulus - position;
    }
    if (candidate === before || bands.length === 1) break;
  }
  return candidate;
}

function previousCandidate(value: bigint, bands: readonly Band[]): bigint {
  return bands.length === 0 ? value : -nextCandidate(-value, bands.map(mirror));
}

function mirror({ modulus, start, span }: Band): Band {
  return { modulus, start: -start - span, span };
}

function positionIn(band: Band, value: bigint): bigint {
  return mod(value - band.start, band.modulus);
}

/** Whether the band excludes any integer from `lo` to `hi`. */
function cutsInto(band: Band, lo: bigint, hi: bigint): boolean {
  return positionIn(band, lo) + (hi - lo) > band.span;
}

/** The integers in both. */
export function intersectSegments(a: Segment, b: Segment): Segment | undefined {
  const extra = b.bands.filter((band) => !a.bands.some((known) => implies(known, band)));
  const kept = a.bands.filter((band) => !extra.some((known) => implies(known, band)));
  return segment(max(a.lo, b.lo), min(a.hi, b.hi), [...kept, ...extra]);
}

function implies(strong: Band, weak: Band): boolean {
  return strong.modulus % weak.modulus === 0n && positionIn(weak, strong.start) + strong.span <= weak.span;
}

/** The segment with `offset` added to each member. */
export function shiftSegment({ lo, hi, bands }: Segment, offset: bigint): Segment {
  const shifted = bands.map(({ modulus, start, span }) => ({ modulus, start: start + offset, span }));
  return { lo: lo + offset, hi: hi + offset, bands: shifted };
}

/** The integers that give a member of the segment when multiplied by a positive divisor, and perhaps more. */
export function divideSegment({ lo, hi, bands }: Segment, divisor: bigint): Segment | undefined {
  const divided = bands
    .filter(({ modulus }) => modulus % divisor === 0n)
    .map(({ modulus, start, span }) => {
      const first = ceilDiv(start, divisor);
      return { modulus: modulus / divisor, start: first, span: floorDiv(start + span, divisor) - first };
    });
  if (divided.some(({ span }) => span < 0n)) return undefined;
  const cutting = divided.filter(({ modulus, span }) => span < modulus - 1n);
  return segment(ceilDiv(lo, divisor), floorDiv(hi, divisor), cutting);
}

/** The same integers in ascending segments, where those that repeat or continue another are merged into it. */
export function tidy(segments: readonly Segment[]): readonly Segment[] {
  if (segments.length < 2) return segments;
  const kept: Segment[] = [];
  for (const next of segments.toSorted((a, b) => compare(a.lo, b.lo) || compare(b.hi, a.hi))) {
    const index = kept.findIndex((earlier) => covers(earlier, next) || continues(earlier, next));
    const earlier = kept[index];
    if (earlier === undefined) kept.push(next);
    else kept[index] = { lo: earlier.lo, hi: max(earlier.hi, next.hi), bands: earlier.bands };
  }
  return kept;
}

function covers(earlier: Segment, next: Segment): boolean {
  return next.hi <= earlier.hi && liesIn(next, earlier.bands);
}

function continues(earlier: Segment, next: Segment): boolean {
  const meets = next.lo <= nextCandidate(earlier.hi + 1n, earlier.bands);
  return meets && liesIn(next, earlier.bands) && liesIn({ ...next, bands: earlier.bands }, next.bands);
}

function liesIn({ lo, hi, bands }: Segment, others: readonly Band[]): boolean {
  return others.every((other) => !cutsInto(other, lo, hi) || bands.some((band) => implies(band, other)));
}
