// Concrete objects and the rules of subtyping, on plain names.
//
// The model has the declared classes and, as the world is open, a further subclass for each class that
// allows one and each choice of interfaces.

import type { ClassDeclaration, ClassHierarchy } from 'latticework';
import type { Random } from '../support/random.js';

/** A class is its name: `A`, `int[]` or `I[][]`. */
export interface ModelObject {
  readonly className: string;
  readonly length: number | undefined;
  /** Whether a constant type can name it. Any other stands for all the further objects that are like it. */
  readonly isNamed: boolean;
}

export const PRIMITIVES = ['int', 'byte'];
export const LENGTHS = [0, 1, 2, 3];
/** The ranges, and the even and the odd lengths, smallest first. */
export const LENGTH_SETS = [
  [0],
  [1],
  [2],
  [3],
  [0, 1],
  [1, 2],
  [2, 3],
  [0, 2],
  [1, 3],
  [0, 1, 2],
  [1, 2, 3],
  LENGTHS,
];

export const isArray = (name: string) => name.endsWith('[]');
export const componentOf = (name: string) => name.slice(0, -2);
const isUnknown = (name: string) => name.includes('+');
const unique = <T>(items: T[]) => [...new Set(items)];
const subsetsOf = ([first, ...rest]: string[]): string[][] =>
  first === undefined ? [[]] : subsetsOf(rest).flatMap((set) => [set, [first, ...set]]);

export class HeapModel {
  readonly declarations: Record<string, ClassDeclaration> = {};
  readonly declared: string[];
  readonly arrayInterfaces: string[];
  readonly objects: ModelObject[];

  constructor(source: ClassHierarchy, random: Random) {
    this.declared = source.classes.map(String);
    this.arrayInterfaces = [...source.arrayInterfaces].map(String);
    const interfaces = source.classes.filter(({ sort }) => sort === 'interface').map(String);
    for (const one of source.classes) {
      const isInterface = one.sort === 'interface';
      const implemented = [...one.interfaces].filter((other) => other !== one).map(String);
      const modifiers = { interface: isInterface, abstract: one.sort === 'abstract', final: one.isFinal };
      this.declarations[one.name] = {
        ...modifiers,
        extends: isInterface ? undefined : one.parent?.name,
        implements: implemented,
      };
      if (isInterface || one.isFinal) continue;
      for (const more of subsetsOf(interfaces))
        this.declarations[`${one}+${more.join('')}`] = { extends: one.name, implements: more };
    }

    const named = Object.keys(this.declarations);
    const arrays = [...named, ...PRIMITIVES].flatMap((name) => [`${name}[]`, `${name}[][]`]);
    const anonymous = [
      ...named.filter((name) => this.isConcrete(name)).map((className) => ({ className, length: undefined })),
      ...[...arrays, 'int[][][]', 'Object[][][]'].flatMap((className) =>
        LENGTHS.map((length) => ({ className, length })),
      ),
    ];
    const nameable = anonymous.filter(
      ({ className }) => !isUnknown(className) && !className.endsWith('[][][]'),
    );
    const constants = [false, true].flatMap((wantsArray) => {
      const some = nameable.filter(({ className }) => isArray(className) === wantsArray);
      const twin = random.pick(some);
      return [twin, twin, random.pick(some)];
    });
    this.objects = [
      ...anonymous.map((one) => ({ ...one, isNamed: false })),
      ...constants.map((one) => ({ ...one, isNamed: true })),
    ];
  }

  isConcrete(name: string) {
    return !this.declarations[name]?.abstract && !this.declarations[name]?.interface;
  }

  /** The rule of `instanceof`. */
  isSubtype(sub: string, sup: string): boolean {
    if (sub === sup) return true;
    if (PRIMITIVES.includes(sub)) return false;
    if (sup === 'Object') return true;
    if (isArray(sub))
      return isArray(sup)
        ? this.isSubtype(componentOf(sub), componentOf(sup))
        : this.arrayInterfaces.includes(sup);
    const { extends: parent, implements: interfaces = [] } = this.declarations[sub] ?? {};
    return [parent, ...interfaces].some((above) => above !== undefined && this.isSubtype(above, sup));
  }

  /** The objects of the least type that holds these. */
  leastCover(members: ModelObject[]) {
    const [coversInstance, coversArray] = [false, true].map((wantsArray) => {
      const part = members.filter(({ className }) => isArray(className) === wantsArray);
      if (part.length === 1 && part[0]?.isNamed) return (object: ModelObject) => object === part[0];
      const coversClass = this.classCover(unique(part.map(({ className }) => className)));
      const lengths = LENGTH_SETS.find((set) =>
        part.every(({ length }) => length === undefined || set.includes(length)),
      );
      return ({ className, length }: ModelObject) =>
        (length === undefined || lengths?.includes(length)) && coversClass(className);
    });
    return this.objects.filter((object) => coversInstance?.(object) || coversArray?.(object));
  }

  private classCover(names: string[]): (name: string) => boolean {
    if (names.every((name) => name === names[0] && !isUnknown(name))) return (name) => name === names[0];
    if (names.some((name) => PRIMITIVES.includes(name))) return () => true;
    const plain = names.filter((name) => !isArray(name));
    const isExact = plain.every((name) => name === plain[0] && !isUnknown(name));
    const supertypes = this.declared.filter((sup) => plain.every((name) => this.isSubtype(name, sup)));
    const coversComponent = this.classCover(names.filter(isArray).map(componentOf));
    return (name) => {
      if (isArray(name)) return coversComponent(componentOf(name));
      return isExact ? name === plain[0] : supertypes.every((sup) => this.isSubtype(name, sup));
    };
  }
}
