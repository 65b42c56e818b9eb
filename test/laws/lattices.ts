// Small lattices as a user would write them, some with a fault that has been seen in real compilers.

import fc from 'fast-check';
import { LawViolation, type SetLattice } from 'latticework/laws';

/** The violation that a check must end in. */
export async function violationOf(check: Promise<unknown>): Promise<LawViolation> {
  const outcome = await check.catch((error) => error);
  if (outcome instanceof LawViolation) return outcome;
  throw new Error('expected a LawViolation', { cause: outcome });
}

export const SEEDS = [1, 2, 3, 4, 5];

export const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

/** The subsets of {0, 1, 2}, as masks. */
export const masks: SetLattice<number, number> = {
  elements: upTo(8),
  meet: (a, b) => a | b,
  join: (a, b) => a & b,
  equals: (a, b) => a === b,
  isSubsetOf: (a, b) => (a & ~b) === 0,
  empty: 0,
  any: 7,
  values: upTo(3),
  contains: (mask, value) => (mask & (1 << value)) !== 0,
};

export type Interval = readonly [lo: number, hi: number];

export const interval = (lo: number, hi: number): Interval => (lo <= hi ? [lo, hi] : [Infinity, -Infinity]);

const smallInteger = fc.integer({ min: -20, max: 20 });

export const intervals: SetLattice<Interval, number> = {
  elements: fc.tuple(smallInteger, fc.nat(10)).map(([lo, extent]) => interval(lo, lo + extent)),
  meet: (a, b) => interval(Math.min(a[0], b[0]), Math.max(a[1], b[1])),
  join: (a, b) => interval(Math.max(a[0], b[0]), Math.min(a[1], b[1])),
  equals: (a, b) => a[0] === b[0] && a[1] === b[1],
  values: smallInteger,
  contains: ([lo, hi], value) => lo <= value && value <= hi,
  probes: (bounds) => bounds.filter(Number.isFinite),
  constant: (value) => [value, value],
};

/** "Implements this interface". Two unrelated ones have no intersection to name, so join gives up. */
export const oneInterface: SetLattice<string, string[]> = {
  elements: fc.constantFrom('Object', 'I', 'J', 'K'),
  meet: (a, b) => (a === b ? a : 'Object'),
  join: (a, b) => (a === 'Object' ? b : a),
  equals: (a, b) => a === b,
  values: fc.subarray(['I', 'J', 'K']),
  contains: (type, implemented) => type === 'Object' || implemented.includes(type),
};

/** The 4-bit values from `first` upward, wrapping. Both operations take the shortest arc that is sound. */
export type Arc = { first: number; count: number };

const onArc = ({ first, count }: Arc, value: number) => ((value - first) & 15) < count;

function shortestArc(isWanted: (value: number) => boolean): Arc {
  const wanted = upTo(16).filter(isWanted);
  for (let count = 0; ; count++) {
    const first = upTo(16).find((start) => wanted.every((value) => onArc({ first: start, count }, value)));
    if (first !== undefined) return { first, count };
  }
}

export const wrappingIntervals: SetLattice<Arc, number> = {
  elements: fc.record({ first: fc.nat(15), count: fc.integer({ min: 1, max: 15 }) }),
  meet: (a, b) => shortestArc((value) => onArc(a, value) || onArc(b, value)),
  join: (a, b) => shortestArc((value) => onArc(a, value) && onArc(b, value)),
  equals: (a, b) => a.first === b.first && a.count === b.count,
  values: upTo(16),
  contains: onArc,
};

/** Only the algebra of a lattice, without its membership test. */
export function algebraOf<T, V>({ elements, meet, join, equals }: SetLattice<T, V>) {
  return { elements, meet, join, equals };
}
