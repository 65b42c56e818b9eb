// The two parts of a reference type that hold objects: instances and arrays.
//
// A constant keeps its exact class and length beside it. So classes and lengths combine in the same way
// with or without one, and a constant lies in another set just when those do.

import { type ClassSet, formatArrayOf, isClassSubset, joinClasses, meetClasses } from './class-set.js';
import { formatObject, type HeapObject, isSameObject } from './heap-object.js';
import type { IntType } from './int-type.js';
import { formatNamed, isNamedSubset, joinNamed, meetNamed, type NamedClasses } from './named-classes.js';

interface ObjectSet {
  /** The only member, if there is just one. */
  readonly constant?: HeapObject | undefined;
}

/** Objects that are not arrays. If `classes` is exact, it is a concrete class. */
export interface Instances extends ObjectSet {
  readonly classes: NamedClasses;
}

/** Arrays, by the class of their component and by their length, which is never negative. */
export interface Arrays extends ObjectSet {
  readonly components: ClassSet;
  readonly length: IntType;
}

/** Whether every member of `a` is in `b`. */
export function isInstanceSubset(a: Instances, b: Instances): boolean {
  return allowsIdentity(b, a) && isNamedSubset(a.classes, b.classes);
}

/** The least set that covers the union. */
export function meetInstances(a: Instances, b: Instances): Instances {
  return isSameObject(a.constant, b.constant) ? a : { classes: meetNamed(a.classes, b.classes) };
}

/** The intersection. */
export function joinInstances(a: Instances, b: Instances): Instances | undefined {
  const classes = areDifferentConstants(a, b) ? undefined : joinNamed(a.classes, b.classes);
  return classes && { classes, constant: a.constant ?? b.constant };
}

/** Such as `Number & Comparable`. */
export function formatInstances({ classes, constant }: Instances): string {
  return constant === undefined ? formatNamed(classes) : formatObject(constant);
}

/** Whether every member of `a` is in `b`. */
export function isArraySubset(a: Arrays, b: Arrays): boolean {
  return allowsIdentity(b, a) && a.length.isSubsetOf(b.length) && isClassSubset(a.components, b.components);
}

/** The least set that covers the union. */
export function meetArrays(a: Arrays, b: Arrays): Arrays {
  if (isSameObject(a.constant, b.constant)) return a;
  return { components: meetClasses(a.components, b.components), length: a.length.meet(b.length) };
}

/** The intersection. */
export function joinArrays(a: Arrays, b: Arrays): Arrays | undefined {
  const length = a.length.join(b.length);
  if (areDifferentConstants(a, b) || length.kind === 'empty') return undefined;
  const components = joinClasses(a.components, b.components);
  return components && { components, length, constant: a.constant ?? b.constant };
}

/** Such as `int[] length 0..9`. The length is left out if it is as wide as `anyLength`. */
export function formatArrays({ components, length, constant }: Arrays, anyLength: IntType): string {
  if (constant !== undefined) return formatObject(constant);
  const suffix = length.equals(anyLength) ? '' : String(length).replace(length.kind, ' length');
  return formatArrayOf(components) + suffix;
}

function allowsIdentity(whole: ObjectSet, part: ObjectSet): boolean {
  return whole.constant === undefined || isSameObject(whole.constant, part.constant);
}

function areDifferentConstants(a: ObjectSet, b: ObjectSet): boolean {
  return a.constant !== undefined && !allowsIdentity(b, a);
}
