// Sets of classes and interfaces, without arrays. Throughout, undefined is the empty set.

import { commonAncestor, type RuntimeClass } from './runtime-class.js';

/**
 * Exactly `base`, or a cone: all that extends `base` and has the interfaces, declared yet or not.
 *
 * Canonical, because `interfaces` is closed upward and includes those of `base`, and because the base
 * of a cone is never final or an interface: so unknown subclasses tell any two cones apart.
 */
export interface NamedClasses {
  readonly base: RuntimeClass;
  readonly isExact: boolean;
  readonly interfaces: ReadonlySet<RuntimeClass>;
}

/** Only this class or interface. */
export function exactlyNamed(base: RuntimeClass): NamedClasses {
  return { base, isExact: true, interfaces: base.interfaces };
}

/** The members and all their subtypes. */
export function withNamedSubtypes(classes: NamedClasses): NamedClasses {
  const { base, interfaces } = classes;
  if (base.isFinal) return classes;
  return { base: base.sort === 'interface' ? base.hierarchy.root : base, isExact: false, interfaces };
}

/** Whether every member of `a` is in `b`. */
export function isNamedSubset(a: NamedClasses, b: NamedClasses): boolean {
  if (b.isExact) return a.isExact && a.base === b.base;
  return commonAncestor(a.base, b.base) === b.base && includesAll(a.interfaces, b.interfaces);
}

/** The least set that covers the union. */
export function meetNamed(a: NamedClasses, b: NamedClasses): NamedClasses {
  if (a.isExact && b.isExact && a.base === b.base) return a;
  const interfaces = new Set([...a.interfaces].filter((one) => b.interfaces.has(one)));
  return { base: commonAncestor(a.base, b.base), isExact: false, interfaces };
}

/** The intersection. */
export function joinNamed(a: NamedClasses, b: NamedClasses): NamedClasses | undefined {
  if (isNamedSubset(a, b)) return a;
  if (isNamedSubset(b, a)) return b;
  if (a.isExact || b.isExact) return undefined;
  // With single inheritance, two cones share a member only if one base extends the other.
  const [deep, shallow] = a.base.depth < b.base.depth ? [b.base, a.base] : [a.base, b.base];
  if (commonAncestor(deep, shallow) !== shallow) return undefined;
  return { base: deep, isExact: false, interfaces: new Set([...a.interfaces, ...b.interfaces]) };
}

/** Such as `exactly Number` or `Number & Comparable`, without the interfaces that the rest implies. */
export function formatNamed({ base, isExact, interfaces }: NamedClasses): string {
  if (isExact) return base.isFinal ? base.name : `exactly ${base}`;
  const further = [...interfaces].filter((one) => !base.interfaces.has(one));
  const names = further
    .filter((one) => !further.some((other) => other !== one && other.interfaces.has(one)))
    .map((one) => one.name)
    .sort();
  return (base.depth === 0 && names.length > 0 ? names : [base.name, ...names]).join(' & ');
}

/** Whether the first set has every member of the second. */
export function includesAll<T>(whole: ReadonlySet<T>, part: ReadonlySet<T>): boolean {
  for (const member of part) if (!whole.has(member)) return false;
  return true;
}
