import fc from 'fast-check';
import { ClassHierarchy, EMPTY, IntType, RefType, type RuntimeClass, type Type } from 'latticework';
import {
  arbitraryHierarchy,
  arbitraryRefType,
  checkLattice,
  checkWidening,
  refLattice,
} from 'latticework/laws';
import { describe, expect, test } from 'vitest';
import { javaClasses } from './java-classes.js';
import { checkAgainstSets } from './reference-sets.js';

function classOf(name: string): RuntimeClass {
  if (name.endsWith('[]')) return classOf(name.slice(0, -2)).array;
  return /^[a-z]/.test(name) ? javaClasses.primitive(name) : javaClasses.class(name);
}

const a = (name: string) => RefType.instanceOf(classOf(name));
const exactly = (name: string) => RefType.exactly(classOf(name));
const object = (identity: unknown, name: string, length?: number) =>
  RefType.constant({ identity, class: classOf(name), length });
const NULL = RefType.null(javaClasses);

test.each([1, 2, 3, 4])(
  'against plain sets: one representation, exact join and least meet, seed %i',
  (seed) => {
    const { wrong, sets } = checkAgainstSets(seed, 30);
    expect(wrong.slice(0, 3)).toEqual([]);
    expect(sets).toBeGreaterThan(50);
  },
);

test('every law holds', async () => {
  for (const hierarchy of [javaClasses, ...fc.sample(arbitraryHierarchy(), { seed: 1, numRuns: 4 })]) {
    await expect(checkLattice(refLattice(hierarchy), { seed: 1, numRuns: 150 })).resolves.toBeDefined();
  }
});

test.each<[string, Type, string]>([
  ['siblings meet in all that they share', a('Integer').meet(a('Double')), 'ref Number & Comparable'],
  ['a join keeps every interface', a('List').join(a('Comparable')), 'ref Comparable & List'],
  ['a final class lacks an interface for good', a('String').join(a('List')), 'empty'],
  ['disjoint nullable types join to null', a('String').orNull().join(a('Number').orNull()), 'ref null'],
  ['a final class is exact', a('String').join(exactly('String')), 'ref String'],
  [
    'two objects meet in their class',
    object(0, 'ArrayList').meet(object(1, 'ArrayList')),
    'ref exactly ArrayList',
  ],
  ['two objects have nothing in common', object(0, 'String').join(object(1, 'String')), 'empty'],
  ['a constant survives null', object(0, 'String').meet(NULL), 'ref String@0|null'],
  [
    'constant arrays keep their lengths',
    object('p', 'int[]', 4).meet(object('q', 'int[]', 5)),
    'ref int[] length 4..5',
  ],
  ['instances and arrays stay apart', a('String').meet(a('int[]')), 'ref String|int[]'],
  ['arrays are objects', RefType.all(javaClasses), 'ref Object|any[]|null'],
  ['arrays have their interfaces', a('Cloneable').join(a('int[]')), 'ref int[]'],
  ['and no others', a('Comparable').join(a('int[]')), 'empty'],
  ['arrays are covariant', a('Integer[][]').meet(a('Double[][]')), 'ref (Number & Comparable)[][]'],
  ['exactness is deep', exactly('Number[][]').join(a('Integer[][]')), 'empty'],
  ['arrays of arrays are arrays of objects', a('Object[]').join(a('int[][]')), 'ref int[][]'],
  ['unrelated components meet in any array', a('int[]').meet(a('String[]')), 'ref any[]'],
  ['and join in none, even of length 0', a('char[]').join(a('short[]')), 'empty'],
  ['a length is never negative', a('int[]').withLength(IntType.range('i32', -5, 9)), 'ref int[] length 0..9'],
  [
    'an impossible length leaves null alone',
    a('int[]').orNull().withLength(IntType.constant('i32', -1)),
    'ref null',
  ],
])('%s', (_, type, text) => {
  expect(String(type)).toBe(text);
});

describe('the questions of a JIT', () => {
  test('null checks', () => {
    const nullable = a('String').orNull();
    expect([nullable.withoutNull(), nullable.onlyNull()]).toEqual([a('String'), NULL]);
    expect([NULL.withoutNull(), a('String').onlyNull()]).toEqual([EMPTY, EMPTY]);
    expect([nullable.mayBeNull, nullable.isNull, NULL.isNull]).toEqual([true, false, true]);
  });

  test('constants', () => {
    expect(NULL.constant).toBeNull();
    expect(object(0, 'int[]', 3).join(a('Object'))).toMatchObject({
      isConstant: true,
      constant: { identity: 0, length: 3 },
    });
    const others = [
      exactly('String'),
      object(0, 'String').orNull(),
      object(0, 'String').meet(object(1, 'int[]', 3)),
    ];
    expect(others.filter((type) => type.isConstant)).toEqual([]);
  });

  test.each<[RefType, string, boolean | undefined, boolean | undefined]>([
    [a('Integer'), 'Number', true, true],
    [a('Integer').orNull(), 'Number', undefined, true],
    [a('String'), 'Number', false, false],
    [a('String').orNull(), 'Number', false, undefined],
    [NULL, 'Number', false, true],
    [a('Number'), 'List', undefined, undefined],
    [exactly('ArrayList'), 'Comparable', false, false],
    [a('ArrayList'), 'Collection', true, true],
    [a('String[]'), 'Comparable[]', true, true],
    [a('int[]'), 'Object[]', false, false],
    [a('Object'), 'Math', false, false],
  ])('%s against %s: instanceof is %s, a cast passes is %s', (type, name, isInstance, passes) => {
    expect([type.isInstanceOf(classOf(name)), type.passesCastTo(classOf(name))]).toEqual([
      isInstance,
      passes,
    ]);
  });

  test('the exact class', () => {
    expect(a('String').orNull().exactClass).toBe(classOf('String'));
    expect(a('String[][]').exactClass).toBe(classOf('String[][]'));
    expect(a('int[]').exactClass).toBe(classOf('int[]'));
    const others = [
      a('ArrayList'),
      a('Number[]'),
      a('String').meet(a('int[]')),
      RefType.anyArray(javaClasses),
      NULL,
    ];
    expect(others.filter((type) => type.exactClass)).toEqual([]);
  });

  test('lengths and elements', () => {
    expect([object(0, 'int[]', 3).length, a('String').length].map(String)).toEqual(['i32 3', 'empty']);
    for (const name of ['Object', 'Number', 'Cloneable', 'List', 'Number[]', 'int[]']) {
      expect(exactly(`${name}[]`).element.equals(a(name).orNull())).toBe(true);
    }
    expect([a('int[]').element, a('Math[]').element]).toEqual([EMPTY, NULL]);
    expect(RefType.anyArray(javaClasses).element).toEqual(RefType.all(javaClasses));
  });
});

describe('limitNesting', () => {
  test('forgets only what is too deep', () => {
    const deep = a('String[][]');
    expect([0, 1, 2].map((levels) => String(deep.limitNesting(levels)))).toEqual([
      'ref any[]',
      'ref any[][]',
      'ref String[][]',
    ]);
    const covers = (type: RefType, levels: number) => type.isSubsetOf(type.limitNesting(levels));
    fc.assert(fc.property(arbitraryRefType(javaClasses), fc.nat(2), covers), { seed: 1 });
  });

  test('ends a loop that wraps a type in arrays', async () => {
    const loop = (widen: (next: RefType) => Type) => {
      let wrapped = classOf('String');
      const step = () => {
        wrapped = wrapped.array;
        return RefType.instanceOf(wrapped);
      };
      const lattice = { ...refLattice(javaClasses), elements: [a('String')] };
      return checkWidening({ lattice, step, widen: (_, next) => widen(next as RefType), maxSteps: 10 });
    };
    await expect(loop((next) => next.limitNesting(3))).resolves.toBeDefined();
    await expect(loop((next) => next)).rejects.toThrow('the widening terminates');
  });
});

const stranger = RefType.all(ClassHierarchy.declare({}));

test.each<[string, () => unknown]>([
  ['expected types of one class hierarchy', () => NULL.meet(stranger)],
  ['expected types of one class hierarchy', () => NULL.join(stranger)],
  ['expected types of one class hierarchy', () => stranger.isInstanceOf(classOf('String'))],
  ['cannot meet ref null with i32', () => NULL.meet(IntType.all('i32'))],
  ['expected one with instances, got abstract Number', () => exactly('Number')],
  ['expected one with instances, got interface List', () => object(0, 'List')],
  ['expected a reference class, got primitive int', () => a('int')],
  ["class: expected a RuntimeClass, got 'String'", () => RefType.instanceOf('String' as never)],
  ['hierarchy: expected a ClassHierarchy, got undefined', () => RefType.null(undefined as never)],
  ['object: expected one with an identity', () => object(undefined, 'String')],
  ['length: expected an integer in 0..2147483647, got undefined', () => object(0, 'int[]')],
  ['length: expected an integer in 0..2147483647, got 2147483648', () => object(0, 'int[]', 2 ** 31)],
  ['one class and length for one identity', () => object(0, 'String').join(object(0, 'Integer'))],
  ['one class and length for one identity', () => object(0, 'int[]', 1).meet(object(0, 'int[]', 2))],
  ['at most 255 dimensions', () => classOf(`int${'[]'.repeat(256)}`)],
  ['levels: expected a count, got -1', () => NULL.limitNesting(-1)],
])('a mistake is refused: %s', (message, action) => {
  expect(action).toThrow(message);
});
