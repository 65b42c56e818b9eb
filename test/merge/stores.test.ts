import { describe, expect, test } from 'vitest';
import { Random } from '../support/random.js';
import { Host, merged, refused, shifted, upTo, WASM } from './host.js';

describe.each(['little', 'big'] as const)('on a %s-endian target', (byteOrder) => {
  describe.each(['little', 'big'])('%s-endian byte stores of a 64-bit value, in any order', (written) => {
    const planOf = (count: number, seed: number) => {
      const host = new Host();
      const shift = (at: number) => 8 * (written === 'little' ? at : count - 1 - at);
      const run = upTo(count).map((at) =>
        host.store(`(add p ${at})`, 1, `(trunc i8 ${shifted('x', shift(at))})`),
      );
      return host.plan(new Random(seed).shuffle(run), { byteOrder });
    };

    test('eight become one', () => {
      for (const seed of upTo(40)) {
        const plan = planOf(8, seed);
        expect(merged(plan)).toEqual([`store64 [(add p 0)] = ${written === byteOrder ? 'x' : '(bswap x)'}`]);
        expect(plan.edits.filter(({ keep }) => keep)).toEqual([]);
        expect(plan.edits.map(({ insert }) => insert.length)).toEqual([0, 0, 0, 0, 0, 0, 0, 1]);
      }
    });

    test('six become two', () => {
      for (const seed of upTo(40)) {
        const { merges, edits } = planOf(6, seed);
        expect(merges.map(({ access }) => access.size).sort()).toEqual([2, 4]);
        expect(edits.filter(({ keep }) => keep)).toEqual([]);
      }
    });
  });

  test('constants of mixed widths', () => {
    const host = new Host();
    const run = [host.store(3, 1, '4:i8'), host.store(0, 1, '257:i32'), host.store(1, 2, '770:i16')];
    const expected = byteOrder === 'little' ? 0x04030201n : 0x01030204n;
    expect(host.plan(run, { byteOrder }).merges[0]?.access.value.value).toBe(expected);
  });
});

describe('slices', () => {
  test.each([
    ['start at any bit', '(lshr y 3)', '(lshr y 11)', '(trunc i16 (lshr y 3))'],
    ['count modulo the width', '(lshr y 32)', '(lshr y -24)', '(trunc i16 (lshr y 32))'],
    ['are masked', '(and y 255)', '(lshr (and y 65280) 8)', '(trunc i16 y)'],
    ['are divided', '(urem y 256)', '(udiv y 256)', '(trunc i16 y)'],
    ['are multiplied', 'y', '(lshr (mul 256 y) 16)', '(trunc i16 y)'],
    ['are copied', 'y', '(lshr (copy (pi y z)) 8)', '(trunc i16 y)'],
    ['are rotated', '(rotl y 8)', 'y', '(trunc i16 (rotl y 8))'],
    ['go round', '(lshr y 24)', 'y', '(trunc i16 (rotr y 24))'],
    ['are swapped already', '(lshr (bswap y) 24)', '(lshr (bswap y) 16)', '(trunc i16 y)'],
    ['are extended', 'y', '(lshr (sext i64 y) 8)', '(trunc i16 y)'],
    ['belong to a value with fill', '(ashr y 24)', '(lshr (ashr y 24) 8)', '(trunc i16 (ashr y 24))'],
    ['belong to a packed value', '(or (and y 255) (shl z 8))', 'z', '(trunc i16 (or (and y 255) (shl z 8)))'],
  ])('that %s', (_, low, high, value) => {
    const host = new Host();
    expect(merged(host.plan([host.store(0, 1, low), host.store(1, 1, high)]))).toEqual([
      `store16 [p] = ${value}`,
    ]);
  });

  test.each([
    ['zero fill for sign fill', '(lshr y 20)', '(ashr y 28)'],
    ['sign fill for zero fill', '(ashr y 20)', '(lshr y 28)'],
    ['a mask that loses a bit', 'y', '(and (lshr y 8) 127)'],
    ['a signed division', 'y', '(sdiv y 256)'],
    ['a division by another number', 'y', '(udiv y 257)'],
    ['a product with another number', '(mul y 3)', '(lshr y 8)'],
    ['a sum that may carry', 'y', '(lshr (add y 1) 8)'],
    ['a variable count', 'y', '(lshr y z)'],
    ['two values', 'y', '(lshr z 8)'],
  ])('are not %s', (_, low, high) => {
    const host = new Host();
    expect(refused(host.plan([host.store(0, 1, low), host.store(1, 1, high)]))).toEqual(['value']);
  });

  test.each([
    ['(zext i64 y)', 32, true],
    ['(sext i64 y)', 32, false],
    ['(urem y 256)', 8, true],
  ])('of %s from bit %d on are zeros: %s', (value, bit, areZeros) => {
    const host = new Host();
    const plan = host.plan([host.store(0, 1, shifted(value, bit)), host.store(1, 1, '1:i8')]);
    expect(merged(plan)).toEqual(areZeros ? ['store16 [p] = 256:i16'] : []);
  });

  test('may lie any distance from other stores', () => {
    const host = new Host();
    const run = [0, 1].flatMap((at) =>
      [0n, 1n << 60n].map((far) => host.store(`(add x ${far + BigInt(at)})`, 1, shifted('y', 8 * at))),
    );
    expect(host.plan(run).merges.map(({ members }) => members)).toEqual([
      [0, 2],
      [1, 3],
    ]);
  });

  test('tile a long stretch from its start, whatever the order', () => {
    const host = new Host();
    const run = new Random(1).shuffle(upTo(31).map((at) => host.store(at, 1, `${at}:i8`)));
    const sizes = host.plan(run).merges.map(({ access }) => access.size);
    expect(sizes.sort()).toEqual([2, 4, 8, 8, 8]);
  });
});

describe('constant bytes beside a slice', () => {
  const [low, middle, high, top] = ['y', '(lshr y 8)', '(lshr y 16)', '(lshr y 24)'];

  test.each([
    [[low, middle, high, '255:i8'], ['store32 [p] = (or y -16777216)']],
    [[low, middle, high, '0:i8'], ['store32 [p] = (and y 16777215)']],
    [['7:i8', low, middle, high], ['store32 [p] = (or (shl y 8) 7)']],
    [[high, middle, low, '0:i8'], ['store32 [p] = (lshr (bswap y) 8)']],
    [['7:i8', low, middle, high, top], ['store32 [p + 1] = y']],
    [
      [low, middle, '1:i8', '0:i8'],
      ['store16 [p] = (trunc i16 y)', 'store16 [p + 2] = 1:i16'],
    ],
  ])('%j become %j', (bytes, stores) => {
    const host = new Host();
    expect(merged(host.plan(bytes.map((value, at) => host.store(at, 1, value))))).toEqual(stores);
  });
});

describe('overwritten bytes', () => {
  test('take their last value, before or after the others', () => {
    const host = new Host();
    const junk = host.store(1, 1, 'z');
    const [low, high] = [host.store(0, 1, '1:i8'), host.store(1, 1, '2:i8')];
    for (const run of [
      [junk, low, high],
      [low, junk, high],
    ]) {
      expect(String(host.plan(run))).toBe('#0 #1 #2 merged (constant): store16 [p] = 513:i16');
    }
    expect(host.plan([low, high, junk]).merges.map(({ members }) => members)).toContainEqual([0, 1]);
  });

  test('vanish under a later store', () => {
    const host = new Host();
    const plan = host.plan([host.store(2, 1, 'z'), host.store(0, 4, 'f')]);
    expect(String(plan)).toBe('#0 #1 merged (overwrite): store32 [p] = f');
  });

  test('leave no gap filled', () => {
    const host = new Host();
    expect(String(host.plan([host.store(0, 1, '0:i8'), host.store(2, 2, '0:i16')]))).toBe('nothing to merge');
  });
});

describe('other kinds', () => {
  test.each([
    ['f', 'value'],
    ['NaN:f32', 'value'],
    ['0:f64', 'value'],
    ['1:i8', 'value'],
    ['r', 'reference'],
  ])('%s is not merged', (value, reason) => {
    const host = new Host();
    expect(refused(host.plan([host.store(0, 4, value), host.store(4, 4, '0:i32')]))).toEqual([reason]);
  });

  test('a value of an unknown kind is not merged', () => {
    const host = new Host();
    host.declare('vector', 'other');
    expect(refused(host.plan([host.store(0, 4, 'vector'), host.store(4, 4, '0:i32')]))).toEqual(['value']);
  });

  test('part of a double is overwritten in its encoding', () => {
    const host = new Host();
    const plan = host.plan([host.store(0, 8, '1:f64'), host.store(0, 1, '7:i8')]);
    expect(plan.merges[0]?.access.value.value).toBe(0x3ff00000_00000007n);
  });

  test('float constants are their encodings', () => {
    const host = new Host();
    const plan = host.plan([host.store(0, 4, '-0:f32'), host.store(4, 4, '1:f32')]);
    expect(plan.merges[0]?.access.value.value).toBe(0x3f800000_80000000n);
  });
});

describe('the target', () => {
  const reversed = (host: Host, value: string, count: number) =>
    upTo(count).map((at) => host.store(at, 1, shifted(value, 8 * (count - 1 - at))));

  test('with only wide values truncates in the store', () => {
    const host = new Host();
    expect(merged(host.plan(host.bytes('y', [1, 0]), WASM))).toEqual(['store16 [p] = y']);
    expect(merged(host.plan(reversed(host, 'y', 2), WASM))).toEqual(['store16 [p] = (lshr (bswap y) 16)']);
  });

  test('without bswap gets rotates only if it asks and they pay', () => {
    const host = new Host(['bswap']);
    expect(host.plan(reversed(host, 'y', 4), WASM).merges).toHaveLength(1);
    expect(host.plan(reversed(host, 'x', 8), WASM).merges).toHaveLength(1);
    expect(refused(host.plan(reversed(host, 'y', 2), WASM))).toEqual(['unprofitable']);
    expect(refused(host.plan(reversed(host, 'y', 4), { ...WASM, byteSwap: 'instruction' }))).toEqual([
      'unsupported',
    ]);
  });

  test('limits sizes and alignment', () => {
    const host = new Host();
    const run = host.bytes('y', upTo(4));
    expect(host.plan(run, { sizes: [1, 2] }).merges).toHaveLength(2);
    expect(refused(host.plan(run, { sizes: [1] }))).toEqual(['size', 'size']);
    expect(refused(host.plan(run, { unaligned: false }))).toEqual(['alignment']);
    const aligned = host.bytes('y', upTo(4), { address: host.parse('(shl i 2)') });
    expect(host.plan(aligned, { unaligned: false }).merges[0]?.access).toMatchObject({
      size: 4,
      alignment: 4,
    });
  });

  test('gets nothing built for a refused group', () => {
    const host = new Host(['trunc']);
    const run = [host.store(0, 1, '(lshr x 24)'), host.store(1, 1, '(lshr x 16)')];
    const size = host.size;
    expect(String(host.plan(run))).toBe('#0 #1 refused (unsupported): the builder has no trunc on i64');
    expect(host.size).toBe(size);
  });
});
