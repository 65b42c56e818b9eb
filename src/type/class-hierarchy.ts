import { checkFields, mistake } from '../internal/arguments.js';
import type { IntKind } from '../internal/kind.js';
import { widthOf } from '../internal/width.js';
import { IntType } from './int-type.js';
import { formatDeclaration, RuntimeClass } from './runtime-class.js';

/** What a host says of one class or interface. `C` is whatever it names classes by. */
export interface ClassDeclaration<C = string> {
  /** Whether it is an interface. */
  readonly interface?: boolean | undefined;
  /** Whether it has no instances of its own. */
  readonly abstract?: boolean | undefined;
  /** Whether it has no subclasses. Any other class is taken to have some that are not declared yet. */
  readonly final?: boolean | undefined;
  /** The parent of a class. Default: the root. */
  readonly extends?: C | undefined;
  /** The interfaces that a class implements, or that an interface extends. */
  readonly implements?: readonly C[] | undefined;
}

/** What holds for every array of a hierarchy. */
export interface ArrayOptions<C = string> {
  /** The interfaces that every array implements. Default: none. */
  readonly arrayInterfaces?: readonly C[] | undefined;
  /** A length is a non-negative signed integer of this kind. Default: `i32`. */
  readonly lengthKind?: IntKind | undefined;
}

/** A host's own classes, as the library reads them. `C` is any value compared with `===`. */
export interface ClassSource<C> extends ArrayOptions<C> {
  /** The class that every object, arrays included, is an instance of. */
  readonly root: C;
  /** The declaration of a class, or undefined if there is no such class. The answer must never change. */
  describe(key: C): ClassDeclaration<C> | undefined;
  /** How a class prints. Default: `String(key)`. */
  nameOf?(key: C): string;
}

/**
 * Classes with single inheritance and interfaces, over which reference types are formed.
 *
 * The world is open: a class that is not final may have unknown subclasses with any interfaces.
 * So loading another class never makes a type wrong.
 */
export class ClassHierarchy<C = string> {
  /** The class that every object is an instance of. */
  readonly root: RuntimeClass;
  /** Every interface that arrays implement, directly or not. */
  readonly arrayInterfaces: ReadonlySet<RuntimeClass>;
  /** Every length that an array can have. */
  readonly lengths: IntType;
  readonly #source: ClassSource<C>;
  readonly #classes = new Map<C, RuntimeClass>();
  readonly #primitives = new Map<string, RuntimeClass>();

  /** Adapts a host's own classes. Each is read, and checked, when it is first needed. */
  constructor(source: ClassSource<C>) {
    if (typeof source?.describe !== 'function') {
      throw new TypeError(
        mistake('describe', 'a function (or use ClassHierarchy.declare)', source?.describe),
      );
    }
    const { root, arrayInterfaces = [], lengthKind = 'i32' } = source;
    this.#source = source;
    this.lengths = IntType.range(lengthKind, 0, widthOf(lengthKind).max);
    this.root = this.class(root);
    const direct = arrayInterfaces.map((key) => requireInterface(this.class(key), 'arrayInterfaces'));
    this.arrayInterfaces = new Set(direct.flatMap((one) => [...one.interfaces]));
  }

  /** Declares classes by name and checks them all. The root, `Object` by default, need not be listed. */
  static declare(
    declarations: Readonly<Record<string, ClassDeclaration>>,
    options: ArrayOptions & Partial<Pick<ClassSource<string>, 'root'>> = {},
  ): ClassHierarchy {
    checkFields(options, ['root', 'arrayInterfaces', 'lengthKind'], 'options');
    for (const [name, declaration] of Object.entries(declarations)) {
      // A misspelt field would drop a supertype and make `instanceof` fold to false, so no object is spared.
      checkFields(
        declaration,
        ['interface', 'abstract', 'final', 'extends', 'implements'],
        `class ${name}`,
        false,
      );
    }
    const { root = 'Object' } = options;
    const byName = new Map([[root, {}], ...Object.entries(declarations)]);
    const hierarchy = new ClassHierarchy({ ...options, root, describe: (name) => byName.get(name) });
    for (const name of byName.keys()) hierarchy.class(name);
    return hierarchy;
  }

  /** The classes and interfaces that have been read so far, each after its supertypes. */
  get classes(): RuntimeClass[] {
    return [...this.#classes.values()];
  }

  /** A class or interface. Throws if it is unknown, or if it or anything above it is badly declared. */
  class(key: C): RuntimeClass {
    return this.#classes.get(key) ?? this.load(key);
  }

  /** A primitive, as the component of arrays. Any name will do, and two names are unrelated primitives. */
  primitive(name: string): RuntimeClass {
    if (typeof name !== 'string') throw new TypeError(mistake('primitive', 'a name', name));
    const primitive = this.#primitives.get(name) ?? new RuntimeClass(this, name, 'primitive');
    this.#primitives.set(name, primitive);
    return primitive;
  }

  /** The classes read so far, such as `Object; interface I; final A extends Object implements I`. */
  toString(): string {
    const arrays =
      this.arrayInterfaces.size > 0 ? [`any[] implements ${[...this.arrayInterfaces].join(', ')}`] : [];
    return [...this.classes.map(formatDeclaration), ...arrays].join('; ');
  }

  /** Defines the supertypes first, without recursion. `path` leads from the class to the one being read. */
  private load(key: C): RuntimeClass {
    const path = [this.read(key, 'class')];
    const entered = new Set([key]);
    for (let last = path.at(-1); last !== undefined; last = path.at(-1)) {
      const missing = last.supertypes.find((supertype) => !this.#classes.has(supertype));
      if (missing === undefined) {
        this.#classes.set(last.key, this.define(last));
        path.pop();
      } else if (entered.has(missing)) {
        const names = [...path.map((entry) => entry.name), this.nameOf(missing)];
        throw new TypeError(`class ${last.name}: expected no cycle of supertypes, got ${names.join(' -> ')}`);
      } else {
        entered.add(missing);
        path.push(this.read(missing, `supertype of ${last.name}`));
      }
    }
    return this.class(key);
  }

  private read(key: C, role: string): ClassEntry<C> {
    const declaration = this.#source.describe(key);
    if (typeof declaration !== 'object' || declaration === null) {
      throw new TypeError(mistake(role, 'a known class or interface', this.nameOf(key)));
    }
    const { root } = this.#source;
    const name = this.nameOf(key);
    checkDeclaration(name, declaration, key === root);
    const parent = key === root ? undefined : (declaration.extends ?? root);
    const interfaces = declaration.implements ?? [];
    const supertypes = parent === undefined ? interfaces : [parent, ...interfaces];
    return { key, name, declaration, parent, supertypes };
  }

  private define({ key, name, declaration, parent }: ClassEntry<C>): RuntimeClass {
    const sort = declaration.interface ? 'interface' : declaration.abstract ? 'abstract' : 'concrete';
    return new RuntimeClass(this, name, sort, {
      key,
      isFinal: Boolean(declaration.final),
      parent: parent === undefined ? undefined : requireExtensible(this.class(parent), `parent of ${name}`),
      implemented: (declaration.implements ?? []).map((one) => {
        return requireInterface(this.class(one), `implements of ${name}`);
      }),
    });
  }

  private nameOf(key: C): string {
    return this.#source.nameOf?.(key) ?? String(key);
  }
}

interface ClassEntry<C> {
  readonly key: C;
  readonly name: string;
  readonly declaration: ClassDeclaration<C>;
  readonly parent: C | undefined;
  readonly supertypes: readonly C[];
}

function checkDeclaration(name: string, declaration: ClassDeclaration<unknown>, isRoot: boolean): void {
  const { interface: isInterface, final, extends: parent, implements: interfaces = [] } = declaration;
  if (!Array.isArray(interfaces))
    throw new TypeError(mistake(`implements of ${name}`, 'an array', interfaces));
  const hasParent = parent !== undefined && parent !== null;
  if (isRoot && (isInterface || final || hasParent || interfaces.length > 0)) {
    throw new TypeError(`root ${name}: expected a class that is not final and has no supertypes`);
  }
  if (isInterface && final) throw new TypeError(`interface ${name}: expected it not to be final`);
  if (isInterface && hasParent) {
    throw new TypeError(`interface ${name}: expected its supertypes under 'implements', got 'extends'`);
  }
}

function requireExtensible(parent: RuntimeClass, role: string): RuntimeClass {
  if (parent.sort === 'interface') throw new TypeError(`${role}: expected a class, got interface ${parent}`);
  if (parent.isFinal) throw new TypeError(`${role}: expected a class that is not final, got ${parent}`);
  return parent;
}

function requireInterface(named: RuntimeClass, role: string): RuntimeClass {
  if (named.sort === 'interface') return named;
  throw new TypeError(`${role}: expected an interface, got class ${named}`);
}
