import * as fc from 'fast-check';
import { type ArrayOptions, type ClassDeclaration, ClassHierarchy } from '../type/class-hierarchy.js';
import type { HeapObject } from '../type/heap-object.js';
import { RefType } from '../type/ref-type.js';
import type { RuntimeClass } from '../type/runtime-class.js';
import { TupleType } from '../type/tuple-type.js';
import type { Type } from '../type/type.js';
import { cyclic, itemOf } from './cases.js';
import { arbitraryIntType, coverOf, TOWARD_FIRST } from './number-arbitraries.js';

const INTERFACES = ['I', 'J', 'K'];
const CLASSES = ['A', 'B', 'C', 'D', 'E', 'F'];

/**
 * Hierarchies of up to three interfaces and six classes below `Object`, some of them final or abstract.
 * They shrink toward `Object` alone.
 */
export function arbitraryHierarchy(
  options: Pick<ArrayOptions, 'lengthKind'> = {},
): fc.Arbitrary<ClassHierarchy> {
  const someInterfaces = fc.subarray(INTERFACES, { maxLength: 2 });
  const classPlan = fc.record({
    modifier: itemOf(['none', 'final', 'abstract']),
    parent: fc.nat(CLASSES.length),
    interfaces: someInterfaces,
  });
  const interfacePlans = fc.array(someInterfaces, { maxLength: INTERFACES.length });
  const classPlans = fc.array(classPlan, { maxLength: CLASSES.length });

  return fc.tuple(interfacePlans, classPlans, someInterfaces).map(([interfaces, classes, ofArrays]) => {
    // Each declaration names only earlier ones, so there is no cycle.
    const declarations: Record<string, ClassDeclaration> = {};
    const declared = (names: readonly string[]): string[] => names.filter((name) => name in declarations);
    const parents = ['Object'];
    interfaces.forEach((inherited, index) => {
      declarations[cyclic(INTERFACES, index)] = { interface: true, implements: declared(inherited) };
    });
    classes.forEach(({ modifier, parent, interfaces: implemented }, index) => {
      const name = cyclic(CLASSES, index);
      const modifiers = { final: modifier === 'final', abstract: modifier === 'abstract' };
      declarations[name] = {
        ...modifiers,
        extends: cyclic(parents, parent),
        implements: declared(implemented),
      };
      if (!modifiers.final) parents.push(name);
    });
    return ClassHierarchy.declare(declarations, { ...options, arrayInterfaces: declared(ofArrays) });
  });
}

/** Null, and objects of the classes read so far and of arrays up to two deep. Few identities, so they recur. */
export function arbitraryReference(hierarchy: ClassHierarchy<unknown>): fc.Arbitrary<HeapObject | null> {
  return fc.option(arbitraryObject(hierarchy), { nil: null });
}

/** Reference types over the classes read so far: constants, exact classes, subtypes, arrays and mixtures. */
export function arbitraryRefType(hierarchy: ClassHierarchy<unknown>): fc.Arbitrary<RefType> {
  const subtypes = arbitraryClass(hierarchy, (named) => !(named.isFinal && named.sort === 'abstract')).map(
    RefType.instanceOf,
  );
  const simple = fc.oneof(
    TOWARD_FIRST,
    fc.constant(RefType.null(hierarchy)),
    arbitraryClass(hierarchy, isConcrete).map(RefType.exactly),
    subtypes,
    arbitraryObject(hierarchy).map(RefType.constant),
  );
  const narrowed = fc.oneof(
    fc.tuple(subtypes, subtypes).map(([a, b]) => a.join(b)),
    fc
      .tuple(subtypes, arbitraryIntType(hierarchy.lengths.kind))
      .map(([type, length]) => type.withLength(length)),
  );
  const part = fc.oneof(
    TOWARD_FIRST,
    simple,
    narrowed.filter((type) => type instanceof RefType),
  );
  return fc.oneof(TOWARD_FIRST, part, coverOf(part));
}

/** Tuple types with a field from each arbitrary: `EMPTY` where one of those is. */
export function arbitraryTupleType(fields: readonly fc.Arbitrary<Type>[]): fc.Arbitrary<Type> {
  return fc.tuple(...fields).map(TupleType.of);
}

function arbitraryObject(hierarchy: ClassHierarchy<unknown>): fc.Arbitrary<HeapObject> {
  const length = itemOf([0n, 1n, 2n, hierarchy.lengths.hi].filter((one) => one <= hierarchy.lengths.hi));
  return fc.tuple(arbitraryClass(hierarchy, isConcrete), length, fc.nat(1)).map(([exact, size, copy]) => {
    if (exact.sort !== 'array') return { identity: `${exact}#${copy}`, class: exact };
    return { identity: `${exact}#${size}.${copy}`, class: exact, length: size };
  });
}

/** A class that passes the test, or an array of anything. */
function arbitraryClass(
  hierarchy: ClassHierarchy<unknown>,
  test: (named: RuntimeClass) => boolean,
): fc.Arbitrary<RuntimeClass> {
  const { classes } = hierarchy;
  const arrays = [...classes, hierarchy.primitive('int'), hierarchy.primitive('byte')].map(
    (one) => one.array,
  );
  const named = classes.filter(test);
  const groups = [named, named, arrays, arrays.map((one) => one.array)].filter((group) => group.length > 0);
  return fc.oneof(TOWARD_FIRST, ...groups.map(itemOf));
}

function isConcrete(named: RuntimeClass): boolean {
  return named.sort === 'concrete';
}
