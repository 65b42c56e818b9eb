import { fileURLToPath } from 'node:url';
import theirBinaryen from 'assemblyscript/binaryen';
import binaryen from 'binaryen';
import { optimizeModule } from 'latticework/binaryen';
import { expect, test } from 'vitest';
import { compile } from './assemblyscript.js';
import { countInstructions, instantiate, read, withTrapsNeverHappen } from './wasm.js';

const LEFTOVERS = `
  export function writeLE(p: usize, v: u32): void {
    store<u8>(p, v); store<u8>(p, v >> 8, 1); store<u8>(p, v >> 16, 2); store<u8>(p, v >> 24, 3);
  }
  export function writeBE(p: usize, v: u32): void {
    store<u8>(p, v >> 24); store<u8>(p, v >> 16, 1); store<u8>(p, v >> 8, 2); store<u8>(p, v, 3);
  }
  export function writeMagic(p: usize): void {
    store<u8>(p, 0x89); store<u8>(p, 0x50, 1); store<u8>(p, 0x4e, 2); store<u8>(p, 0x47, 3);
  }
  export function readLE(p: usize): u32 {
    return <u32>load<u8>(p) | <u32>load<u8>(p, 1) << 8 | <u32>load<u8>(p, 2) << 16 | <u32>load<u8>(p, 3) << 24;
  }
  export function masked(x: i32): i32 { return min(x & 255, 255); }
  export function clampedTwice(x: i32): i32 { return min(max(min(max(x, 0), 255), 0), 255); }
  export function repeated(a: i32, b: i32): i32 { return max(a, max(a, b)); }
  export function absorbed(a: i32, b: i32): i32 { return max(a, min(a, b)); }
  export function twoLimits(a: i32): i32 { return min(min(a, 10), 20); }
  export function repeatedFloat(a: f64, b: f64): f64 { return max(a, max(a, b)); }
  export function twoFloatLimits(a: f64): f64 { return min(min(a, 1), 2); }
  export function digit(a: u32): bool { return a % 10 < 10; }
  export function sumArray(a: i32[]): i32 { let s = 0; for (let i = 0; i < a.length; i++) s += a[i]; return s; }
  export function sumTyped(a: Int32Array): i32 { let s = 0; for (let i = 0; i < a.length; i++) s += a[i]; return s; }
  export function sumStatic(a: StaticArray<i32>): i32 { let s = 0; for (let i = 0; i < a.length; i++) s += a[i]; return s; }
`;

const bytes = await compile(LEFTOVERS, ['--runtime', 'stub']);

function optimized(trapsNeverHappen: boolean) {
  const module = read(bytes);
  withTrapsNeverHappen(trapsNeverHappen, () => optimizeModule(binaryen, module));
  expect(module.validate()).toBeTruthy();
  return module;
}

const [original, exact, promised] = [read(bytes), optimized(false), optimized(true)];

test.each([
  ['readLE', 'i32.load', 4, 1],
  ['masked', 'select', 1, 0],
  ['clampedTwice', 'select', 4, 2],
  ['repeated', 'select', 2, 1],
  ['absorbed', 'select', 2, 0],
  ['twoLimits', 'select', 2, 1],
  ['repeatedFloat', 'f64.max', 2, 1],
  ['twoFloatLimits', 'f64.min', 2, 1],
  ['digit', 'i32.rem_u', 1, 0],
  ['sumArray', 'unreachable', 1, 0],
  ['sumTyped', 'unreachable', 1, 0],
  ['sumStatic', 'unreachable', 1, 0],
])('%s: %s goes from %i to %i', (name, instruction, before, after) => {
  expect([original, exact].map((module) => countInstructions(module, name, instruction))).toEqual([
    before,
    after,
  ]);
});

test.each(['writeLE', 'writeBE', 'writeMagic'])(
  '%s ascends, so it merges only if traps never happen',
  (name) => {
    expect([original, exact, promised].map((module) => countInstructions(module, name, 'i32.store'))).toEqual(
      [4, 4, 1],
    );
  },
);

test('the example transform works inside the compiler, on its copy of Binaryen', async () => {
  const path = fileURLToPath(new URL('../../docs/examples/assemblyscript-transform.mjs', import.meta.url));
  const { default: transform } = await import(path);
  const source = 'export function f(a: i32, b: i32): i32 { return max(a, min(a, b)) + min(min(b, 10), 20); }';
  const result = await compile(source, [], [transform]);
  expect(countInstructions(read(result), 'f', 'select')).toBe(1);
  expect(instantiate<{ f(a: number, b: number): number }>(result).f(3, 15)).toBe(13);
});

test('a module of the other copy is refused', () => {
  expect(() => optimizeModule(theirBinaryen, original)).toThrow(/another copy/);
  expect(() => optimizeModule(binaryen, new theirBinaryen.Module())).toThrow(/another copy/);
});
