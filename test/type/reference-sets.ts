// Reference types, built from the declared classes, against plain sets of the model's objects.

import fc from 'fast-check';
import { ClassHierarchy, type HeapObject, IntType, RefType, type RuntimeClass, type Type } from 'latticework';
import { arbitraryHierarchy } from 'latticework/laws';
import { Random } from '../support/random.js';
import {
  componentOf,
  HeapModel,
  isArray,
  LENGTH_SETS,
  LENGTHS,
  type ModelObject,
  PRIMITIVES,
} from './heap-model.js';

/** Checks every pair of `typeCount` types over one generated hierarchy, and lists what is wrong. */
export function checkAgainstSets(seed: number, typeCount: number) {
  const random = new Random(seed);
  const candidates = fc.sample(arbitraryHierarchy(), { seed, numRuns: 3 });
  const model = new HeapModel(
    candidates.reduce((a, b) => (a.classes.length < b.classes.length ? b : a)),
    random,
  );
  const { objects, arrayInterfaces } = model;
  const hierarchy = ClassHierarchy.declare(model.declarations, { arrayInterfaces, lengthKind: 'i3' });
  const classOf = (name: string): RuntimeClass => {
    if (isArray(name)) return classOf(componentOf(name)).array;
    return PRIMITIVES.includes(name) ? hierarchy.primitive(name) : hierarchy.class(name);
  };
  const heapObject = (one: ModelObject): HeapObject => ({
    identity: one,
    class: classOf(one.className),
    length: one.length,
  });

  // A set is a mask with bit 0 for null.
  const bitOf = new Map(objects.map((one, at) => [one, 2n << BigInt(at)]));
  const setOf = (members: ModelObject[]) =>
    members.reduce((set, one) => set | (bitOf.get(one) as bigint), 0n);
  const setWhere = (test: (one: ModelObject) => boolean) => setOf(objects.filter(test));
  const membersOf = (set: bigint) => {
    const digits = set.toString(2);
    return objects.filter((_, at) => digits[digits.length - 2 - at] === '1');
  };
  const covers = new Map<bigint, bigint>();
  const leastCover = (set: bigint) => {
    if (!covers.has(set)) covers.set(set, setOf(model.leastCover(membersOf(set))) | (set & 1n));
    return covers.get(set) as bigint;
  };

  const wrong: string[] = [];
  const singletons = objects.map((one) => RefType.constant(heapObject(one)));
  const typeBySet = new Map<bigint, Type>();
  /** The first type of a set must hold just its members, and any other must be the same type. */
  const expectSet = (type: Type, set: bigint, describe: () => string) => {
    const first = typeBySet.get(set);
    const held = () =>
      setOf(objects.filter((_, at) => singletons[at]?.isSubsetOf(type))) | BigInt(type.contains(null));
    const isRight =
      first === undefined ? held() === set : first.equals(type) && String(first) === String(type);
    if (!isRight || type.isEmpty !== (set === 0n)) wrong.push(`${describe()} gives ${type}, seed ${seed}`);
    typeBySet.set(set, first ?? type);
    return { type, set };
  };
  type Known = ReturnType<typeof expectSet>;
  const meet = (a: Known, b: Known) =>
    expectSet(a.type.meet(b.type), leastCover(a.set | b.set), () => `${a.type} meet ${b.type}`);
  const join = (a: Known, b: Known) =>
    expectSet(a.type.join(b.type), a.set & b.set, () => `${a.type} join ${b.type}`);
  const atom = (type: Type, set: bigint) => expectSet(type, set, () => 'a constructor');

  const randomAtom = (): Known => {
    const depth = random.pick(['', '', '', '[]', '[]', '[][]']);
    const name = random.pick(depth === '' ? model.declared : [...model.declared, ...PRIMITIVES]) + depth;
    const choice = random.int(0, 9);
    if (choice === 0) return atom(RefType.null(hierarchy), 1n);
    if (choice <= 2) {
      const constant = random.pick(objects.filter(({ isNamed }) => isNamed));
      return atom(RefType.constant(heapObject(constant)), setOf([constant]));
    }
    const isExact = choice <= 4 && model.isConcrete(name);
    const type = isExact ? RefType.exactly(classOf(name)) : RefType.instanceOf(classOf(name));
    const lengths = random.chance(0.6) ? LENGTHS : random.pick(LENGTH_SETS);
    const lengthType = lengths.map((one) => IntType.constant('i3', one)).reduce((a, b) => a.meet(b));
    const hasClass = (className: string) => (isExact ? className === name : model.isSubtype(className, name));
    return atom(
      type.withLength(lengthType),
      setWhere(
        ({ className, length }) => hasClass(className) && (length === undefined || lengths.includes(length)),
      ),
    );
  };

  const pool = [randomAtom()];
  while (pool.length < typeCount) {
    const next = random.chance(0.4)
      ? randomAtom()
      : random.pick([meet, meet, join])(random.pick(pool), randomAtom());
    if (pool.every(({ set }) => set !== next.set) || random.chance(0.05)) pool.push(next);
  }
  for (const a of pool) {
    for (const b of pool) {
      meet(a, b);
      join(a, b);
      if (a.type.isSubsetOf(b.type) !== ((a.set & b.set) === a.set)) wrong.push(`${a.type} within ${b.type}`);
    }
  }
  return { wrong, objects: objects.length, sets: typeBySet.size };
}
