import { mistake } from '../internal/arguments.js';
import type { ClassHierarchy } from './class-hierarchy.js';

/** As in the JVM. It also bounds the recursion of every operation on reference types. */
const MAX_DIMENSIONS = 255;

/** What sort of class a `RuntimeClass` is. A primitive is only ever the component of an array. */
export type ClassSort = 'concrete' | 'abstract' | 'interface' | 'array' | 'primitive';

/** @internal */
export interface ClassTraits {
  readonly key?: unknown;
  readonly isFinal?: boolean;
  readonly parent?: RuntimeClass | undefined;
  readonly component?: RuntimeClass;
  /** The interfaces that it names itself. */
  readonly implemented?: readonly RuntimeClass[];
}

/** A class, interface, array class or primitive of one hierarchy. Compare them with `===`. */
export class RuntimeClass {
  /** What the host calls it: the argument of `ClassHierarchy.class`. Undefined for arrays and primitives. */
  readonly key: unknown;
  /** Whether it is declared to have no subclasses. */
  readonly isFinal: boolean;
  /** The class that it extends. That of an interface is the root. Arrays and primitives have none. */
  readonly parent: RuntimeClass | undefined;
  /** For an array class, the class of its elements. */
  readonly component: RuntimeClass | undefined;
  /** Every interface that a class or interface has, directly or not. An interface has itself. */
  readonly interfaces: ReadonlySet<RuntimeClass>;
  /** How many levels of array it has: 0 unless it is an array class. */
  readonly dimensions: number;
  /** @internal How many ancestors it has. */
  readonly depth: number;
  #array: RuntimeClass | undefined;

  /** @internal */
  constructor(
    /** The hierarchy that it belongs to. */
    readonly hierarchy: ClassHierarchy<unknown>,
    /** How it prints. */
    readonly name: string,
    /** What sort of class it is. */
    readonly sort: ClassSort,
    { key, isFinal = false, parent, component, implemented = [] }: ClassTraits = {},
  ) {
    this.key = key;
    this.isFinal = isFinal;
    this.parent = parent;
    this.component = component;
    this.dimensions = component === undefined ? 0 : component.dimensions + 1;
    this.depth = parent === undefined ? 0 : parent.depth + 1;
    const interfaces = new Set(parent?.interfaces);
    for (const named of implemented) for (const inherited of named.interfaces) interfaces.add(inherited);
    this.interfaces = sort === 'interface' ? interfaces.add(this) : interfaces;
  }

  /** The class of the arrays that have this component. Throws beyond 255 dimensions. */
  get array(): RuntimeClass {
    if (this.dimensions === MAX_DIMENSIONS) {
      throw new RangeError(mistake('array', `at most ${MAX_DIMENSIONS} dimensions`, MAX_DIMENSIONS + 1));
    }
    this.#array ??= new RuntimeClass(this.hierarchy, `${this.name}[]`, 'array', { component: this });
    return this.#array;
  }

  /** Its name, such as `String` or `int[][]`. */
  toString(): string {
    return this.name;
  }
}

/** The nearest class that both extend, or are. Both are classes or interfaces of one hierarchy. */
export function commonAncestor(a: RuntimeClass, b: RuntimeClass): RuntimeClass {
  let [deep, shallow] = [a, b];
  while (deep !== shallow) {
    if (deep.depth < shallow.depth) [deep, shallow] = [shallow, deep];
    deep = deep.parent ?? shallow;
  }
  return deep;
}

/** Such as `abstract Number extends Object implements Serializable`. */
export function formatDeclaration(declared: RuntimeClass): string {
  const { name, sort, isFinal, parent } = declared;
  const added = [...declared.interfaces].filter((one) => one !== declared && !parent?.interfaces.has(one));
  const words = [
    isFinal && 'final',
    sort !== 'concrete' && sort,
    name,
    sort !== 'interface' && parent && `extends ${parent}`,
    added.length > 0 && `implements ${added.join(', ')}`,
  ];
  return words.filter(Boolean).join(' ');
}
