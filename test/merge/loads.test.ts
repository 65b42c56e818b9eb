import { AccessMerger, ExpressionGraph } from 'latticework';
import { describe, expect, test } from 'vitest';
import { Host, merged, NATIVE, refused, upTo, WASM } from './host.js';

const PAIR = '(or a (shl b 8))';

describe('combined loads', () => {
  test.each([
    [PAIR, '(zext i32 wide0)'],
    ['(add (mul b 256) a)', '(zext i32 wide0)'],
    ['(xor (shl a 8) b)', '(zext i32 (bswap wide0))'],
    ['(or (shl a 8) (shl b 16))', '(shl (zext i32 wide0) 8)'],
    ['(or a (ashr (shl b 24) 16))', '(sext i32 wide0)'],
  ])('%s is %s', (tree, replacement) => {
    const host = new Host();
    const plan = host.plan([host.load(0, 1, 'a'), host.load(1, 1, 'b'), host.use(`(sub y ${tree})`)]);
    expect(String(plan.replacements.get(host.parse(tree)))).toBe(replacement);
    expect(plan.edits.map(({ keep, insert }) => [keep, insert.length])).toEqual([
      [false, 0],
      [false, 1],
      [true, 0],
    ]);
  });

  test.each([
    ['(add (add y a) (shl b 8))', '(add y (zext i32 wide0))'],
    ['(xor (shl b 8) (xor a y))', '(xor y (zext i32 wide0))'],
    ['(or (or y (shl a 8)) b)', '(or y (zext i32 (bswap wide0)))'],
    ['(add (xor y a) (shl b 8))', undefined],
    ['(add (add y a) (shl b 7))', undefined],
  ])('%s, with another term, is %s', (tree, replacement) => {
    const host = new Host();
    const plan = host.plan([host.load(0, 1, 'a'), host.load(1, 1, 'b'), host.use(tree)]);
    expect(plan.replacements.get(host.parse(tree))?.toString()).toBe(replacement);
  });

  test('six become two', () => {
    const host = new Host();
    const loads = upTo(6).map((at) => host.load(at, 1, `b${at}`));
    const tree = upTo(6)
      .map((at) => `(shl (zext i64 b${at}) ${8 * at})`)
      .reduce((a, b) => `(or ${a} ${b})`);
    const { merges, edits } = host.plan([...loads, host.use(tree)]);
    expect(merges.map(({ members }) => members)).toEqual([
      [0, 1],
      [2, 3, 4, 5],
    ]);
    expect(edits.filter(({ keep }) => keep)).toHaveLength(1);
  });

  test('extend in the load where values are wide', () => {
    const host = new Host();
    const plan = host.plan(
      [host.load(0, 1, 'a'), host.load(1, 1, 'b', { signed: true }), host.use(PAIR)],
      WASM,
    );
    expect(merged(plan)).toEqual([`wide0 = load16_s [p]; wide0 replaces ${PAIR}`]);
  });

  test('are not combined over a sign', () => {
    const host = new Host();
    const plan = host.plan([host.load(0, 1, 'a', { signed: true }), host.load(1, 1, 'b'), host.use(PAIR)]);
    expect(plan.merges).toEqual([]);
  });

  test('keep a load that also reads, and may trap on, other bytes', () => {
    const host = new Host();
    const loads = [host.load(0, 1, 'a'), host.load(1, 4, 'b', { mayTrap: true })];
    expect(host.plan([...loads, host.use('(or a (shl (and b 255) 8))')], WASM).merges).toEqual([]);
  });

  test('stay in place for other users', () => {
    const host = new Host();
    const loads = [host.load(0, 1, 'a'), host.load(1, 1, 'b', { usedElsewhere: undefined })];
    expect(host.plan([...loads, host.use(PAIR)]).edits.map(({ keep }) => keep)).toEqual([false, true, true]);
    expect(merged(host.plan([...loads, host.use(PAIR), host.use('(neg a)')]))[0]).toMatch(
      /#0 #1 may have other users$/,
    );
  });

  test('do not pass a store that may change them', () => {
    const host = new Host();
    const [a, b] = [host.load(0, 1, 'a'), host.load(1, 1, 'b')];
    const across = (place: number | string) => host.plan([a, host.store(place, 1, 'y'), b, host.use(PAIR)]);
    expect([across(0), across('q')].flatMap(refused)).toEqual(['alias', 'alias']);
    expect(across(1).merges[0]).toMatchObject({ members: [0, 2], at: 2 });
  });

  test('do not pass a barrier, or an obstacle that follows a harmless step', () => {
    const host = new Host();
    const [a, b, use] = [host.load(0, 1, 'a'), host.load(1, 1, 'b'), host.use(PAIR)];
    const stores = [host.store(8, 1, 'y'), host.store('q', 1, 'y')];
    expect(refused(host.plan([a, { kind: 'barrier' }, b, use]))).toEqual(['barrier']);
    expect(refused(host.plan([a, ...stores, b, use]))).toEqual(['alias']);
  });

  test('may trap if just one of them may', () => {
    const host = new Host();
    const run = [host.load(0, 1, 'a'), host.load(1, 1, 'b', { mayTrap: true }), host.use(PAIR)];
    expect(host.plan(run).merges[0]?.access.mayTrap).toBe(true);
  });

  test('that may trap need traps that are alike, and nothing to see in between', () => {
    const host = new Host();
    const [a, b] = [host.load(0, 1, 'a', { mayTrap: true }), host.load(1, 1, 'b', { mayTrap: true })];
    const use = host.use(PAIR);
    expect(refused(host.plan([a, b, use]))).toEqual(['trap']);
    expect(host.plan([a, b, use], WASM).merges[0]?.access.mayTrap).toBe(true);
    expect(refused(host.plan([a, host.store(8, 1, 'y'), b, use], WASM))).toEqual(['trap']);
    expect(refused(host.plan([a, host.store(8, 1, 'y', { mayTrap: true }), b, use], WASM))).toEqual(['trap']);
    expect(refused(host.plan([a, { kind: 'exit' }, b, use], { traps: 'fatal' }))).toEqual(['exit']);
  });

  test('need makeLoad', () => {
    const graph = new ExpressionGraph({ p: 'i32', a: 'i32', b: 'i32' });
    const address = graph.variable('p');
    const loads = ['a', 'b'].map((name, offset) => {
      return { kind: 'load', address, offset, size: 1, value: graph.variable(name) } as const;
    });
    const plan = new AccessMerger(graph, NATIVE).plan([...loads, { kind: 'use', value: graph.parse(PAIR) }]);
    expect(refused(plan)).toEqual(['unsupported']);
  });
});

describe('copies', () => {
  const interleaved = (host: Host, order: number[], to: (at: number) => number | string, mayTrap = false) =>
    order.flatMap((at) => [
      host.load(8 + at, 1, `b${at}`, { mayTrap }),
      host.store(to(at), 1, `b${at}`, { mayTrap }),
    ]);

  test.each([
    ['between disjoint places', (at: number) => at, 'store32 [p] = wide0'],
    ['down over the source', (at: number) => 7 + at, 'store32 [p + 7] = wide0'],
    ['in reverse', (at: number) => 3 - at, 'store32 [p] = (bswap wide0)'],
  ])('%s are one load and one store', (_, to, store) => {
    const host = new Host();
    const plan = host.plan(interleaved(host, upTo(4), to));
    expect(merged(plan)).toEqual(['wide0 = load32 [p + 8]', store]);
    expect(plan.edits.filter(({ keep }) => keep)).toEqual([]);
  });

  test.each([
    ['up over the source', (at: number) => 9 + at],
    ['to an unrelated place', (at: number) => `(add q ${at})`],
  ])('%s must read what they wrote', (_, to) => {
    const host = new Host();
    expect(refused(host.plan(interleaved(host, upTo(4), to)))).toEqual(['alias']);
  });

  test('of floats move their encodings', () => {
    const host = new Host();
    const loads = [0, 4].map((at) => ({
      ...host.load(8 + at, 4, `b${at}`),
      value: host.declare(`f${at}`, 'f32'),
    }));
    const plan = host.plan([...loads, host.store(0, 4, 'f0'), host.store(4, 4, 'f4')]);
    expect(merged(plan)).toEqual(['wide0 = load64 [p + 8]', 'store64 [p] = wide0']);
  });

  test('that may trap merge from the top of a linear memory down', () => {
    const [up, down] = [new Host(), new Host()];
    expect(
      refused(
        up.plan(
          interleaved(up, [0, 1, 2, 3], (at) => at, true),
          WASM,
        ),
      ),
    ).toEqual(['trap']);
    expect(
      down.plan(
        interleaved(down, [3, 2, 1, 0], (at) => at, true),
        WASM,
      ).merges,
    ).toHaveLength(2);
  });
});
