// Sets of classes of every sort. They describe the components of arrays: the class that an array was
// made with, and not what it holds, for an empty array or one of nulls would otherwise be in every type.

import {
  exactlyNamed,
  formatNamed,
  includesAll,
  isNamedSubset,
  joinNamed,
  meetNamed,
  type NamedClasses,
  withNamedSubtypes,
} from './named-classes.js';
import { isOptionalSubset, joinOptional, meetOptional } from './optional-set.js';
import type { RuntimeClass } from './runtime-class.js';

/** Classes and interfaces, and array classes by their components. At least one part is there. */
export interface ReferenceClasses {
  readonly sort: 'references';
  readonly named: NamedClasses | undefined;
  readonly components: ClassSet | undefined;
}

/** Every class, one primitive, or some reference classes. */
export type ClassSet =
  | { readonly sort: 'any' }
  | { readonly sort: 'primitive'; readonly primitive: RuntimeClass }
  | ReferenceClasses;

/** Every class, primitives included. */
export const ANY_CLASS: ClassSet = { sort: 'any' };

/** Only this class. */
export function exactlyClass(only: RuntimeClass): ClassSet {
  return only.sort === 'primitive' ? { sort: 'primitive', primitive: only } : exactlyReferenceClass(only);
}

/** Only this class, which is not a primitive. */
export function exactlyReferenceClass(only: RuntimeClass): ReferenceClasses {
  return only.component === undefined
    ? references(exactlyNamed(only), undefined)
    : references(undefined, exactlyClass(only.component));
}

/** The members and all their subtypes. Arrays are covariant, and subtypes of the root and their interfaces. */
export function withSubtypes({ named, components }: ReferenceClasses): ReferenceClasses {
  const cone = named && withNamedSubtypes(named);
  if (cone?.base.depth === 0 && includesAll(cone.base.hierarchy.arrayInterfaces, cone.interfaces)) {
    return references(cone, ANY_CLASS);
  }
  return references(cone, components?.sort === 'references' ? withSubtypes(components) : components);
}

/** The only member, if there is just one. */
export function onlyClass(set: ClassSet): RuntimeClass | undefined {
  if (set.sort !== 'references') return set.sort === 'primitive' ? set.primitive : undefined;
  const { named, components } = set;
  if (components === undefined) return named?.isExact ? named.base : undefined;
  return named === undefined ? onlyClass(components)?.array : undefined;
}

/** Whether every member of `a` is in `b`. */
export function isClassSubset(a: ClassSet, b: ClassSet): boolean {
  if (a.sort === 'references' && b.sort === 'references') {
    return (
      isOptionalSubset(a.named, b.named, isNamedSubset) &&
      isOptionalSubset(a.components, b.components, isClassSubset)
    );
  }
  return (
    b.sort === 'any' || (a.sort === 'primitive' && b.sort === 'primitive' && a.primitive === b.primitive)
  );
}

/** The least set that covers the union. For unrelated components that is every class. */
export function meetClasses(a: ClassSet, b: ClassSet): ClassSet {
  if (a.sort !== 'references' || b.sort !== 'references') return isClassSubset(a, b) ? b : ANY_CLASS;
  return references(
    meetOptional(a.named, b.named, meetNamed),
    meetOptional(a.components, b.components, meetClasses),
  );
}

/** The intersection. Unrelated components have none. */
export function joinClasses(a: ClassSet, b: ClassSet): ClassSet | undefined {
  if (a.sort === 'any') return b;
  if (a.sort !== 'references' || b.sort !== 'references') return isClassSubset(a, b) ? a : undefined;
  const named = joinOptional(a.named, b.named, joinNamed);
  const components = joinOptional(a.components, b.components, joinClasses);
  return (named ?? components) && references(named, components);
}

/** The least superset that says nothing of the components more than `levels` arrays down. */
export function limitClassNesting(set: ClassSet, levels: number): ClassSet {
  if (levels === 0) return ANY_CLASS;
  if (set.sort !== 'references' || set.components === undefined) return set;
  return references(set.named, limitClassNesting(set.components, levels - 1));
}

/** The arrays of these components, such as `int[]`, `any[]` or `(exactly Number)[][]`. */
export function formatArrayOf(set: ClassSet): string {
  if (set.sort !== 'references') return `${set.sort === 'any' ? 'any' : set.primitive}[]`;
  const { named, components } = set;
  if (named === undefined && components !== undefined) return `${formatArrayOf(components)}[]`;
  const text = [named && formatNamed(named), components && formatArrayOf(components)]
    .filter(Boolean)
    .join('|');
  return /[ |]/.test(text) ? `(${text})[]` : `${text}[]`;
}

function references(named: NamedClasses | undefined, components: ClassSet | undefined): ReferenceClasses {
  return { sort: 'references', named, components };
}
