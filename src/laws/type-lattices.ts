// The library's own types, described for the checkers. `meet` is union and `join` is intersection.

import * as fc from 'fast-check';
import type { FloatKind, IntKind } from '../internal/kind.js';
import { widthOf, wrap } from '../internal/width.js';
import type { ClassHierarchy } from '../type/class-hierarchy.js';
import { FloatType } from '../type/float-type.js';
import type { HeapObject } from '../type/heap-object.js';
import { IntType } from '../type/int-type.js';
import { RefType } from '../type/ref-type.js';
import { ANY, EMPTY, type Type } from '../type/type.js';
import type { Source } from './cases.js';
import type { SetLattice } from './lattice.js';
import { floatBounds, floatMember, intBounds, intMember } from './members.js';
import {
  allInts,
  arbitraryFloat,
  arbitraryFloatType,
  arbitraryInt,
  arbitraryIntType,
} from './number-arbitraries.js';
import { arbitraryReference, arbitraryRefType } from './reference-arbitraries.js';

const MOST_BITS_TO_TRY_ALL = 5;

/** Any of the library's types of one kind, with `EMPTY` and `ANY` as the extremes. */
export function typeLattice<V>(elements: Source<Type>, values: Source<V>): SetLattice<Type, V> {
  return {
    elements,
    values,
    empty: EMPTY,
    any: ANY,
    meet: (a, b) => a.meet(b),
    join: (a, b) => a.join(b),
    equals: (a, b) => a.equals(b),
    isSubsetOf: (a, b) => a.isSubsetOf(b),
    contains: (type, value) => type.contains(value),
  };
}

/** The integer types of a kind, and now and then `EMPTY`. Up to 5 bits, `values` lists every value. */
export function intLattice(kind: IntKind): SetLattice<Type, bigint> {
  const width = widthOf(kind);
  const elements = orEmpty(arbitraryIntType(kind));
  const constant = (value: bigint): Type => IntType.constant(kind, value);
  if (width.bits <= MOST_BITS_TO_TRY_ALL) return { ...typeLattice(elements, allInts(kind)), constant };
  const probes = (type: Type, value: bigint): bigint[] => {
    if (!(type instanceof IntType)) return [];
    const neighbours = intBounds(type).flatMap((bound) => [
      bound,
      wrap(width, bound - 1n),
      wrap(width, bound + 1n),
    ]);
    return [intMember(type, value), ...neighbours];
  };
  return { ...typeLattice(elements, arbitraryInt(kind)), constant, probes };
}

/** The float types of a kind, and now and then `EMPTY`. */
export function floatLattice(kind: FloatKind): SetLattice<Type, number> {
  return {
    ...typeLattice(orEmpty(arbitraryFloatType(kind)), arbitraryFloat(kind)),
    constant: (value) => FloatType.constant(kind, value),
    probes: (type, value) =>
      type instanceof FloatType ? [floatMember(type, value), ...floatBounds(type)] : [],
  };
}

/** The reference types over the classes read so far, and now and then `EMPTY`. */
export function refLattice(hierarchy: ClassHierarchy<unknown>): SetLattice<Type, HeapObject | null> {
  return {
    ...typeLattice(orEmpty(arbitraryRefType(hierarchy)), arbitraryReference(hierarchy)),
    constant: (value) => (value === null ? RefType.null(hierarchy) : RefType.constant(value)),
    probes: (type) => (type instanceof RefType && type.constant ? [type.constant] : []),
  };
}

function orEmpty(types: fc.Arbitrary<Type>): fc.Arbitrary<Type> {
  return fc.oneof({ arbitrary: types, weight: 30 }, { arbitrary: fc.constant(EMPTY), weight: 1 });
}
