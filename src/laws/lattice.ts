import * as fc from 'fast-check';
import { checkFunctions } from '../internal/arguments.js';
import { type Cases, casesOf, isList, type Source } from './cases.js';

/**
 * Any lattice, with elements `T` that stand for sets of values `V`. Each optional member adds laws.
 *
 * `meet` is union and `join` is intersection, as in HotSpot and Graal and opposite to most textbooks.
 */
export interface Lattice<T, V = unknown> {
  /** An arbitrary, or a list of all elements, simplest first, for an exhaustive check. */
  readonly elements: Source<T>;
  /** Union: the least element that covers both. */
  meet(a: T, b: T): T;
  /** Intersection: the values in both. */
  join(a: T, b: T): T;
  /** Whether both are the same element. */
  equals(a: T, b: T): boolean;
  /** The order, to be checked against `meet` and `join`. */
  isSubsetOf?(a: T, b: T): boolean;
  /** The element without values. */
  readonly empty?: T;
  /** The element with every value. */
  readonly any?: T;
  /** The mirror image through which an older `join` was defined: `dual(meet(dual(a), dual(b)))`. */
  dual?(element: T): T;
  /** Whether to check that `meet` and `join` distribute over each other. Intervals, for one, do not. */
  readonly distributive?: boolean;

  /** The membership test. It needs `values`. */
  contains?(element: T, value: V): boolean;
  /** The values to test for membership: an arbitrary, or a list that is tried in full. */
  readonly values?: Source<V>;
  /** More values to try, where few of `values` are members: the element's bounds, or `value` moved into it. */
  probes?(element: T, value: V): Iterable<V>;
  /** The least element that holds the value. With it, `checkTransfer` counts optimal results. */
  constant?(value: V): T;
  /** Whether to check that unequal elements differ in a value. `values` must be a list that can show it. */
  readonly canonical?: boolean;
}

/** A lattice with a membership test. */
export interface SetLattice<T, V> extends Lattice<T, V> {
  /** Whether the value is in the element. */
  contains(element: T, value: V): boolean;
  /** The values to test for membership. */
  readonly values: Source<V>;
}

const MOST_SAMPLES = 4;

/** The elements of a user's lattice, whose functions are checked too. */
export function elementsOf<T>(lattice: Lattice<T>): Cases<T> {
  checkFunctions(lattice, ['meet', 'join', 'equals']);
  return casesOf(lattice.elements, 'elements');
}

/** Whether the user has begun to describe membership. `samplesOf` complains of a missing half. */
export function hasMembership<T, V>(lattice: Lattice<T, V>): lattice is SetLattice<T, V> {
  return lattice.contains !== undefined || lattice.values !== undefined;
}

/** The values for one case: all of a list, or a few of an arbitrary. */
export function samplesOf<T, V>(lattice: SetLattice<T, V>): Cases<readonly V[]> {
  checkFunctions(lattice, ['contains']);
  const { values } = lattice;
  const { arbitrary } = casesOf(values, 'values');
  return casesOf(
    isList(values) ? [values] : fc.array(arbitrary, { minLength: 1, maxLength: MOST_SAMPLES }),
    'values',
  );
}

/** The samples, and the probes that the elements make of them. */
export function valuesToTry<T, V>(
  lattice: Lattice<T, V>,
  elements: readonly T[],
  samples: readonly V[],
): readonly V[] {
  if (lattice.probes === undefined) return samples;
  const probes = elements.flatMap((element) =>
    samples.flatMap((value) => [...(lattice.probes?.(element, value) ?? [])]),
  );
  const all = [...samples, ...probes];
  // A Set turns -0 into 0.
  return [...new Set(all), ...all.filter((value) => Object.is(value, -0)).slice(0, 1)];
}

/** The order that `meet` defines. */
export function covers<T>(lattice: Lattice<T>, whole: T, part: T): boolean {
  return lattice.equals(lattice.meet(whole, part), whole);
}
