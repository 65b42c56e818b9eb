import * as fc from 'fast-check';
import type { SetLattice } from 'latticework/laws';

/** The numbers from `lo` to `hi`, and perhaps NaN. */
export type Range = { lo: number; hi: number; nan: boolean };

const NO_NUMBERS = { lo: Infinity, hi: -Infinity };
const EMPTY: Range = { ...NO_NUMBERS, nan: false };

export function range(lo: number, hi: number, nan: boolean): Range {
  return lo <= hi ? { lo, hi, nan } : { ...NO_NUMBERS, nan };
}

const bound = fc.constantFrom(0, 1, -1, 2, Infinity, -Infinity);

export const ranges: SetLattice<Range, number> = {
  elements: fc.tuple(bound, bound, fc.boolean()).map(([lo, hi, nan]) => range(lo, hi, nan)),
  empty: EMPTY,
  meet: (a, b) => range(Math.min(a.lo, b.lo), Math.max(a.hi, b.hi), a.nan || b.nan),
  join(a, b) {
    if (a.hi < b.lo || b.hi < a.lo) return EMPTY;
    return range(Math.max(a.lo, b.lo), Math.min(a.hi, b.hi), a.nan && b.nan);
  },
  equals: (a, b) => a.lo === b.lo && a.hi === b.hi && a.nan === b.nan,
  values: [0, 0.5, 1, -1, 2, Infinity, -Infinity, Number.NaN],
  contains: ({ lo, hi, nan }, value) => (Number.isNaN(value) ? nan : lo <= value && value <= hi),
};
