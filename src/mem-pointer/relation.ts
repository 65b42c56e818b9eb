// How one address lies to another of the same context.

import { min } from '../internal/integers.js';
import { type Width, wrap } from '../internal/width.js';
import { IntegerSet } from '../linear/integer-set.js';
import type { Address } from './address.js';
import { mayOverlap } from './aliasing.js';
import { haveDistinctBases } from './bases.js';

/** The width of both addresses. Throws if they have two. */
export function commonWidth<N>(p: Address<N>, q: Address<N>): Width {
  if (p.ownWidth === undefined) return q.width;
  if (q.ownWidth === undefined || q.ownWidth === p.ownWidth) return p.ownWidth;
  throw new TypeError(`expected addresses of one width, got ${p.ownWidth.kind} and ${q.ownWidth.kind}`);
}

/** q - p, where the two differ only in their constants. */
export function plainDistance<N>(p: Address<N>, q: Address<N>): bigint | undefined {
  return p.shape === q.shape ? wrap(p.width, q.sum.constant - p.sum.constant) : undefined;
}

/** The commonest proof that two accesses are apart, in machine integers: their low bits keep a fixed gap. */
export function areApartInLowBits<N>(p: Address<N>, q: Address<N>): boolean {
  const { lowBits: from } = p;
  const { lowBits: to } = q;
  const mask = from.mask & to.mask;
  const gap = (to.constant - from.constant) & mask;
  return from.shape === to.shape && gap >= p.size && mask - gap >= q.size - 1;
}

/** The values of q - p. */
export function distancesBetween<N>(p: Address<N>, q: Address<N>): IntegerSet {
  const width = commonWidth(p, q);
  const byForms = shapeDistances(p, q, width)
    .plus(q.sum.constant - p.sum.constant)
    .wrappedTo(width);
  if (byForms.constant !== undefined) return byForms;
  const facts = [...p.noWrapFacts, ...q.noWrapFacts];
  let distances = byForms;
  if (facts.length > 0)
    distances = distances.intersect(p.context.solver.valuesOf(q.sum.minus(p.sum), { width }, facts));
  const promised = promisedDistances(p, q, width);
  if (promised !== undefined) distances = distances.intersect(promised.wrappedTo(width));
  // Promises that contradict the forms mean that one access never happens. Nothing is concluded from that.
  return distances.isEmpty ? byForms : distances;
}

/** Whether the two never share a byte. Without promises, this needs no set of distances of its own. */
export function areApart<N>(p: Address<N>, q: Address<N>): boolean {
  const width = commonWidth(p, q);
  if (areApartByPromise(p, q)) return true;
  if (p.hasPromise || q.hasPromise) return !mayOverlap(distancesBetween(p, q), p.size, q.size, width);
  return !mayOverlap(shapeDistances(p, q, width), p.size, q.size, width, q.sum.constant - p.sum.constant);
}

/** Whether the promises about objects keep two accesses with different bases apart. */
export function areApartByPromise<N>(p: Address<N>, q: Address<N>): boolean {
  if (haveDistinctBases(p, q)) return true;
  const given = p.base === q.base ? undefined : distancesInOneObject(p, q);
  if (given === undefined) return false;
  // Each access stays in its object. Either those are two, or the references are equal and cancel.
  const [own, other] = [p.objectReference(), q.objectReference()];
  if (own === undefined || other === undefined || own.term?.node !== p.base || other.term?.node !== q.base)
    return false;
  const width = commonWidth(p, q);
  const distances = p.context.solver.valuesOf(q.sum.without(other).minus(p.sum.without(own)), {
    width,
    given,
  });
  return !mayOverlap(distances, p.size, q.size, width);
}

function shapeDistances<N>(
  { shape: from, context }: Address<N>,
  { shape: to }: Address<N>,
  width: Width,
): IntegerSet {
  return from.recall(to) ?? from.remember(to, context.solver.valuesOf(to.sum.minus(from.sum), { width }));
}

function promisedDistances<N>(p: Address<N>, q: Address<N>, width: Width): IntegerSet | undefined {
  const inOneObject = p.base === q.base ? distancesInOneObject(p, q) : undefined;
  if (inOneObject !== undefined || (p.offset === 0n && q.offset === 0n)) return inOneObject;
  // An offset does not wrap, so each access starts between its lower bound and the last address.
  const [from, to] = [p.bounds, q.bounds];
  return IntegerSet.of(to.lo - min(from.hi, width.unsignedMax), min(to.hi, width.unsignedMax) - from.lo);
}

// Two indices that differ by 1 modulo 2^32 are 1 or 1 - 2^32 elements apart, and no array is long enough
// for the second. That tells the distance, but not that either index did not wrap: the forms stay as they are.
function distancesInOneObject<N>(p: Address<N>, q: Address<N>): IntegerSet | undefined {
  if (p.objectSize === undefined || q.objectSize === undefined) return undefined;
  return IntegerSet.of(BigInt(p.size) - p.objectSize, q.objectSize - BigInt(q.size));
}
