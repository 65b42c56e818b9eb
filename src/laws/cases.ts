import * as fc from 'fast-check';
import { mistake } from '../internal/arguments.js';

/** Where test data comes from: an arbitrary is sampled and shrunk, and a list is tried in full, in order. */
export type Source<T> = fc.Arbitrary<T> | readonly T[];

/** The inputs of one law. They can always be sampled, and enumerated if all their parts are lists. */
export interface Cases<T> {
  readonly arbitrary: fc.Arbitrary<T>;
  readonly finite: { readonly count: number; at(index: number): T } | undefined;
}

/** Whether the source is a list. */
export function isList<T>(source: Source<T>): source is readonly T[] {
  return Array.isArray(source);
}

/** The item at an index that may be too great, in a list that is not empty. */
export function cyclic<T>(list: readonly T[], index: number): T {
  return list[index % list.length] as T;
}

/** One item of a list that is not empty, shrinking toward the first. */
export function itemOf<T>(list: readonly T[]): fc.Arbitrary<T> {
  return fc.nat(list.length - 1).map((index) => cyclic(list, index));
}

/** The cases of a user's source, checked. */
export function casesOf<T>(source: Source<T>, name: string): Cases<T> {
  if (!isList(source)) {
    if (typeof source?.generate === 'function') return { arbitrary: source, finite: undefined };
    throw new TypeError(mistake(name, 'a fast-check arbitrary or an array', source));
  }
  if (source.length === 0) throw new RangeError(`${name}: expected at least one item, got an empty array`);
  return {
    arbitrary: itemOf(source),
    finite: { count: source.length, at: (index) => cyclic(source, index) },
  };
}

/** Every combination of a case from each. */
export function combine<A, B, R>(first: Cases<A>, second: Cases<B>, make: (a: A, b: B) => R): Cases<R> {
  const [outer, inner] = [first.finite, second.finite];
  return {
    arbitrary: fc.tuple(first.arbitrary, second.arbitrary).map(([a, b]) => make(a, b)),
    finite: outer &&
      inner && {
        count: outer.count * inner.count,
        at: (index) => make(outer.at(Math.floor(index / inner.count)), inner.at(index % inner.count)),
      },
  };
}

/** Every combination of a case from each, as an array. */
export function combineAll<T>(parts: readonly Cases<T>[]): Cases<T[]> {
  const none = casesOf<T[]>([[]], 'cases');
  return parts.reduce((earlier, part) => combine(earlier, part, (items, item) => [...items, item]), none);
}

/** The same cases in another form. */
export function mapCases<T, R>({ arbitrary, finite }: Cases<T>, make: (item: T) => R): Cases<R> {
  return {
    arbitrary: arbitrary.map(make),
    finite: finite && { count: finite.count, at: (index) => make(finite.at(index)) },
  };
}
