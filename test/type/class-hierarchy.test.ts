import { type ClassDeclaration, ClassHierarchy, RefType } from 'latticework';
import { expect, test } from 'vitest';
import { javaClasses } from './java-classes.js';

test('a class has the interfaces of its parent and of its interfaces', () => {
  const interfacesOf = (name: string) => [...javaClasses.class(name).interfaces].map(String).sort();
  expect(interfacesOf('Integer')).toEqual(['Comparable', 'Serializable']);
  expect(interfacesOf('ArrayList')).toEqual(['Cloneable', 'Collection', 'List']);
  expect(interfacesOf('List')).toEqual(['Collection', 'List']);
});

test('classes may be declared in any order, under any names', () => {
  const hierarchy = ClassHierarchy.declare(
    { constructor: { extends: 'A' }, A: { abstract: true } },
    { root: 'Any' },
  );
  expect(String(hierarchy)).toBe('Any; abstract A extends Any; constructor extends A');
  expect(() => hierarchy.class('toString')).toThrow("expected a known class or interface, got 'toString'");
});

test("a host's classes are read once, when needed, however deep they go", () => {
  let reads = 0;
  const hierarchy = new ClassHierarchy<number>({
    root: 0,
    describe: (id) => {
      reads++;
      return { extends: id === 0 ? undefined : id - 1 };
    },
    nameOf: (id) => `C${id}`,
  });
  expect(reads).toBe(1);
  const [deep, shallow] = [hierarchy.class(50_000), hierarchy.class(7)];
  expect(reads).toBe(50_001);
  expect(String(RefType.exactly(deep).meet(RefType.exactly(shallow)))).toBe('ref C7');
  expect(shallow.key).toBe(7);
});

test('a host that throws leaves the hierarchy usable', () => {
  let isLoading = true;
  const describe = (name: string) => {
    if (name === 'A' && isLoading) throw new Error('not yet');
    return name === 'B' ? { extends: 'A' } : {};
  };
  const hierarchy = new ClassHierarchy({ root: 'Object', describe });
  expect(() => hierarchy.class('B')).toThrow('not yet');
  isLoading = false;
  expect(hierarchy.class('B').parent).toBe(hierarchy.class('A'));
});

test.each<[string, Record<string, ClassDeclaration>, string[]?]>([
  ['expected no cycle of supertypes, got A -> B -> A', { A: { extends: 'B' }, B: { extends: 'A' } }],
  ['expected no cycle of supertypes, got I -> I', { I: { interface: true, implements: ['I'] } }],
  ["supertype of A: expected a known class or interface, got 'B'", { A: { extends: 'B' } }],
  ["supertype of A: expected a known class or interface, got 'I'", { A: { implements: ['I'] } }],
  ['parent of B: expected a class that is not final, got A', { A: { final: true }, B: { extends: 'A' } }],
  ['parent of A: expected a class, got interface I', { I: { interface: true }, A: { extends: 'I' } }],
  ['implements of B: expected an interface, got class A', { A: {}, B: { implements: ['A'] } }],
  ["implements of A: expected an array, got 'I'", { A: { implements: 'I' as never } }],
  ["interface J: expected its supertypes under 'implements'", { J: { interface: true, extends: 'I' } }],
  ["final, extends, implements, got 'parent'", { A: { parent: 'Object' } as never }],
  ['interface I: expected it not to be final', { I: { interface: true, final: true } }],
  ['root Object: expected a class that is not final', { Object: { final: true } }],
  ['arrayInterfaces: expected an interface, got class A', { A: {} }, ['A']],
])('a bad hierarchy is refused: %s', (message, declarations, arrayInterfaces) => {
  expect(() => ClassHierarchy.declare(declarations, { arrayInterfaces })).toThrow(message);
});

test.each([
  ['a literal', {}],
  ['an object without a prototype', Object.create(null)],
  ['an instance of a class', new (class {})()],
])('a misspelt field of a declaration is refused in %s', (_, declaration) => {
  const B = Object.assign(declaration, { extend: 'A' });
  expect(() => ClassHierarchy.declare({ A: {}, B })).toThrow(/class B: .* got 'extend'/);
});
