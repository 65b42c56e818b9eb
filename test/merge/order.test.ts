import { AccessMerger, type Expression, MemPointerParser, type Step, TypeInference } from 'latticework';
import { describe, expect, test } from 'vitest';
import { Host, merged, NATIVE, refused, upTo, WASM } from './host.js';

describe('a store moves', () => {
  const host = new Host();
  const across = (step: Step<Expression>, target = {}) =>
    host.plan([host.store(0, 1, '1:i8'), step, host.store(1, 1, '2:i8')], target);

  test.each<[string, Step<Expression>]>([
    ['a disjoint store', host.store(4, 4, 'y')],
    ['a load of the byte that is stored later', host.load(1, 1, 'a')],
    ['a use', host.use('y')],
  ])('past %s', (_, step) => {
    expect(across(step).merges[0]).toMatchObject({ members: [0, 2], at: 2 });
  });

  test.each<[string, Step<Expression>]>([
    ['alias', host.store('q', 1, 'y')],
    ['alias', host.load(0, 1, 'b')],
    ['trap', host.load(4, 1, 'c', { mayTrap: undefined })],
    ['reference', host.store(4, 4, 'r')],
    ['exit', { kind: 'exit' }],
    ['barrier', { kind: 'barrier' }],
  ])('not past a step that is refused as %s', (reason, step) => {
    expect(refused(across(step))).toEqual([reason]);
  });

  test('not past an obstacle that follows a harmless step', () => {
    const between = [host.store(4, 4, 'y'), host.store('q', 1, 'y')];
    expect(refused(host.plan([host.store(0, 1, '1:i8'), ...between, host.store(1, 1, '2:i8')]))).toEqual([
      'alias',
    ]);
  });

  test('past a trapping access if traps are fatal', () => {
    expect(across(host.store(4, 1, 'y', { mayTrap: true }), { traps: 'fatal' }).merges).toHaveLength(1);
  });

  test('past another object if the host says that it is one', () => {
    const run = ['(offset r 0:i32)', '(offset s 0:i32)', '(offset r 1:i32)'].map((at) =>
      host.store(at, 1, '0:i8'),
    );
    expect(refused(host.plan(run))).toEqual(['alias']);
    expect(host.plan(run, {}, { areDistinct: () => true }).merges).toHaveLength(1);
  });

  test('past range checks, each of which repeats the stores before it', () => {
    const run = upTo(4).flatMap((at): Step<Expression>[] => {
      const index = `(pi (add i ${at}) (ult (add i ${at}) 1000))`;
      const address = `(offset r (add 16 (sext i64 ${index})))`;
      return [{ kind: 'exit', repairable: true }, host.store(address, 1, `(lshr y ${8 * at})`)];
    });
    const plan = host.plan(run);
    expect(plan.merges).toMatchObject([{ members: [1, 3, 5, 7], at: 7 }]);
    expect(plan.edits.map(({ repairs }) => repairs)).toEqual([[], [], [1], [], [1, 3], [], [1, 3, 5], []]);
  });
});

describe('objects', () => {
  const host = new Host();
  const element = (at: number, more = {}) =>
    host.store(`(offset r (add 16 (shl (sext i64 (add i ${at})) 1)))`, 2, `(ashr x ${16 * at})`, more);

  test('make the elements at a sum that may wrap adjacent', () => {
    const inArray = upTo(4).map((at) => element(at, { inBounds: { elementSize: 2 } }));
    expect(host.plan(inArray, { validAtBothEnds: true }).merges).toMatchObject([{ members: [0, 1, 2, 3] }]);
    expect(host.plan(upTo(4).map((at) => element(at))).merges).toEqual([]);
  });

  test('do not wrap, even as large as a byte array in 32 bits', () => {
    const run = ['r', '(offset r 1:i32)'].map((at) =>
      host.store(at, 1, '0:i8', { inBounds: { elementSize: 1 } }),
    );
    expect(host.plan(run, { validAtBothEnds: true }).merges).toHaveLength(1);
  });

  test('say nothing of the end of the address space if they may fill it', () => {
    const inBounds = { maxBytes: 2 ** 32 };
    const run = ['r', '(offset r 1:i32)'].map((at) => host.store(at, 1, '0:i8', { inBounds }));
    expect(refused(host.plan(run, { validAtBothEnds: true }))).toEqual(['address-wrap']);
  });

  test('are not needed in a view that bounds the index', () => {
    const view = new TypeInference(host).assuming(host.parse('(ult i 100)'));
    const merger = new AccessMerger(host, NATIVE, new MemPointerParser(host, view));
    expect(merger.plan(upTo(4).map((at) => element(at))).merges).toHaveLength(1);
  });

  test('are named by a wide access only if all its members name the same', () => {
    const baseOf = (bases: string[]) =>
      host
        .plan(bases.map((base, at) => host.store(at, 1, '0:i8', { base: host.parse(base) })))
        .merges.map(({ access }) => access.base);
    expect(baseOf(['r', 'r'])).toEqual([host.parse('r')]);
    expect(baseOf(['r', 's'])).toEqual([undefined]);
  });
});

describe('stores that may trap', () => {
  const host = new Host();
  const trapping = (order: number[], more = {}) => host.bytes('y', order, { mayTrap: undefined, ...more });
  const membersOf = (run: Step<Expression>[], target = {}) =>
    host.plan(run, target).merges.map(({ members }) => members);

  test('stay apart by default, and when they ascend', () => {
    expect(refused(host.plan(trapping([3, 2, 1, 0])))).toEqual(['trap']);
    expect(refused(host.plan(trapping([0, 1, 2, 3]), WASM))).toEqual(['trap']);
  });

  test('merge if the highest comes first in a linear memory', () => {
    expect(membersOf(trapping([3, 0, 1, 2]), WASM)).toEqual([[0, 1, 2, 3]]);
  });

  test('merge within one page', () => {
    expect(membersOf(trapping([0, 1, 2, 3], { address: host.parse('(and p -4)') }), WASM)).toEqual([
      [0, 1, 2, 3],
    ]);
  });

  test('stay apart if a page is smaller than their alignment', () => {
    const run = trapping([0, 1], { address: host.parse('(and p -4)') });
    expect(refused(host.plan(run))).toEqual(['trap']);
    expect(membersOf(run, { pageSize: 2 })).toEqual([[0, 1]]);
  });

  test('learn nothing from an access at an unknown distance', () => {
    const earlier = [host.store(2 ** 31, 1, 'z'), host.store('(and p 2147483647)', 1, 'z')];
    expect(refused(host.plan([...earlier, ...trapping([6, 7])]))).toEqual(['trap']);
  });

  test('merge if traps are fatal', () => {
    expect(membersOf(trapping([0, 1, 2, 3]), { traps: 'fatal' })).toEqual([[0, 1, 2, 3]]);
  });

  test('merge on bytes that were touched, but not before a barrier, and not just read', () => {
    const load = host.load(0, 4, 'word', { mayTrap: true });
    expect(membersOf([load, ...trapping([0, 1])], WASM)).toEqual([[1, 2]]);
    expect(membersOf([load, { kind: 'barrier' }, ...trapping([0, 1])], WASM)).toEqual([]);
    expect(membersOf([load, ...trapping([0, 1])])).toEqual([]);
    expect(membersOf([host.store(0, 4, 'z'), load, ...trapping([0, 1])])).toEqual([[2, 3]]);
  });

  test('do not merge into a store that may tear', () => {
    const first = (alignment: number) => host.store(0, 1, 'y', { mayTrap: true, alignment });
    expect(refused(host.plan([first(1), ...host.bytes('y', [1])]))).toEqual(['trap']);
    expect(membersOf([first(2), ...host.bytes('y', [1])])).toEqual([[0, 1]]);
  });

  test('are not overwritten by a store that may tear, as it would leave other bytes', () => {
    const run = ['y', 'z'].map((value) => host.store(0, 4, value, { mayTrap: true }));
    expect(refused(host.plan(run))).toEqual(['trap']);
    expect(membersOf(run, WASM)).toEqual([[0, 1]]);
  });

  test('do not rely on the alignment that a later member promises', () => {
    const run = [...trapping([1]), host.store(0, 1, 'y', { alignment: 2 })];
    expect(refused(host.plan(run))).toEqual(['trap']);
    expect(refused(host.plan(run, { ...WASM, unaligned: false }))).toEqual(['alignment']);
    expect(host.plan(run, WASM).merges[0]?.access.alignment).toBe(1);
    expect(host.plan(run, { traps: 'fatal' }).merges[0]?.access.alignment).toBe(2);
  });

  test('do not rely on a later member being in bounds', () => {
    // With i = -1, element i + 1 is in bounds. If it traps, element i is never reached, and lies 4 GiB away.
    const element = (at: number) =>
      host.store(`(offset r (zext i64 (add i ${at})))`, 1, '0:i8', {
        mayTrap: true,
        inBounds: { maxBytes: 64 },
      });
    expect(refused(host.plan([element(1), element(0)], { traps: 'fatal' }))).toEqual(['address-wrap']);
    expect(membersOf([element(0), element(1)], { traps: 'fatal' })).toEqual([[0, 1]]);
  });
});

describe('the end of the address space', () => {
  const host = new Host();
  const pair = (low: string, more = {}) => [
    host.store(`(add ${low} 1)`, 1, '2:i8', more),
    host.store(low, 1, '1:i8', more),
  ];
  const cautious = { validAtBothEnds: undefined };

  test('may lie between p and p + 1', () => {
    expect(refused(host.plan(pair('p'), cautious))).toEqual(['address-wrap']);
  });

  test.each([
    ['a range', pair('(lshr p 1)')],
    ['an alignment', [host.store('p', 1, '1:i8', { alignment: 2 }), host.store('(add p 1)', 1, '2:i8')]],
    ['an object', pair('p', { base: host.variable('q'), inBounds: { maxBytes: 4096 } })],
    ['offsets', host.bytes('y', [0, 1])],
  ])('is ruled out by %s', (_, run) => {
    expect(merged(host.plan(run, cautious))).toHaveLength(1);
  });

  const inside = (base: string, maxBytes: number) => ({ base: host.variable(base), inBounds: { maxBytes } });

  test.each([
    ['an object that fills the address space', inside('q', 2 ** 32), inside('q', 2 ** 32)],
    ['two objects', inside('q', 4096), inside('i', 4096)],
    ['a promise of the lower access alone', inside('q', 4096), { base: host.variable('q') }],
    ['a promise of the higher access alone', { base: host.variable('q') }, inside('q', 4096)],
  ])('is not ruled out by %s', (_, low, high) => {
    const run = [host.store('p', 1, '1:i8', low), host.store('(add p 1)', 1, '2:i8', high)];
    expect(refused(host.plan(run, cautious))).toEqual(['address-wrap']);
  });

  // Each pair is adjacent unless the second store lies beyond the end, where it must still trap.
  test.each([
    ['(and p 2147483647)', 'p', 2 ** 31],
    ['(and i 255)', '(add (and i 255) (sub p (and p 2147483647)))', 2 ** 31],
  ])('keeps %s apart from %s at offset %d', (low, high, offset) => {
    const run = [
      host.store(low, 1, '1:i8', { offset }),
      host.store(high, 1, '2:i8', { offset: offset + 1, mayTrap: true }),
    ];
    expect(host.plan(run, { traps: 'fatal' }).merges).toEqual([]);
  });

  test('makes p + 1 prove nothing of p, even if the last byte is inaccessible', () => {
    expect(refused(host.plan(pair('p', { mayTrap: true }), { ...WASM, validAtBothEnds: false }))).toEqual([
      'trap',
    ]);
  });

  test('bounds an address only for the access whose offset does so', () => {
    // The second store shows that p is small, which fixes its distance from the first. The others do not.
    const run = [
      host.store('(and p 2147483647)', 1, '1:i8'),
      host.store(2 ** 31, 1, '2:i8'),
      host.store(7, 1, '3:i8'),
      host.store(5, 1, '4:i8'),
    ];
    expect(host.plan(run).merges).toEqual([]);
  });

  test('can be passed by an offset where a sum would wrap', () => {
    const run = [
      host.store('(add p 4)', 1, '1:i8', { mayTrap: true }),
      host.store(5, 1, '2:i8', { mayTrap: true }),
    ];
    expect(refused(host.plan(run, { traps: 'fatal' }))).toEqual(['address-wrap']);
  });
});
