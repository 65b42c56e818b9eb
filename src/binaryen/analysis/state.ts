import type { Scope } from './scope.js';
import type { Value } from './values.js';

/** One way in which a local gets a value: a `local.set`, the start of the function, or paths that meet. */
export class Definition {
  /** How many `local.get`s read it. */
  reads = 0;
  /** Whether it may also be read after meeting other definitions. */
  escapes = false;
  /** Whether a rewrite has deleted its `local.set`, so that the local keeps the definition it `overwrote`. */
  removed = false;
  /** Where paths meet: the definitions that arrive. */
  sources: readonly Definition[] | undefined = undefined;

  constructor(
    readonly local: number,
    readonly value: Value,
    readonly overwrote?: Definition,
  ) {}
}

/** An immutable tree in which a local's place follows from its index, so that two versions are quick to compare. */
export type Locals =
  { readonly definition: Definition | undefined; readonly even: Locals; readonly odd: Locals } | undefined;

/** What holds at one point of a function. */
export interface State {
  /** The locals set since `initial` was current. */
  readonly locals: Locals;
  /** The others, filled in as they are read. A new map forgets all locals at once. */
  readonly initial: Map<number, Definition>;
  /** Two points with the same version see the same memory. */
  readonly memoryVersion: number;
  readonly globalsVersion: number;
  readonly scope: Scope;
}

/** The definition that reaches a point, unless it is an initial one that nothing reads. */
export function definitionAt({ locals, initial }: State, local: number): Definition | undefined {
  let tree = locals;
  for (let path = local + 1; path > 1 && tree !== undefined; path >>>= 1)
    tree = path & 1 ? tree.odd : tree.even;
  return tree?.definition ?? initial.get(local);
}

export function withDefinition(
  tree: Locals,
  definition: Definition,
  path: number = definition.local + 1,
): Locals {
  if (path === 1) return { definition, even: tree?.even, odd: tree?.odd };
  const even = path & 1 ? tree?.even : withDefinition(tree?.even, definition, path >>> 1);
  const odd = path & 1 ? withDefinition(tree?.odd, definition, path >>> 1) : tree?.odd;
  return { definition: tree?.definition, even, odd };
}

/** Adds a definition of each local in which two versions differ. It stops once there are more than `limit`. */
export function collectDifferences(
  a: Locals,
  b: Locals,
  found: Map<number, Definition>,
  limit: number,
): void {
  if (a === b || found.size > limit) return;
  const definition = a?.definition ?? b?.definition;
  if (definition !== undefined && a?.definition !== b?.definition) found.set(definition.local, definition);
  collectDifferences(a?.even, b?.even, found, limit);
  collectDifferences(a?.odd, b?.odd, found, limit);
}
