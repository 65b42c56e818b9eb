import binaryen from 'binaryen';
import { optimizeModule } from 'latticework/binaryen';
import { expect, test } from 'vitest';
import { checkGeneratedModules, findDifference } from './differential.js';
import { generateModule } from './generate.js';
import { bytesOf, runWorkload } from './real-modules.js';
import { parse, read, withTrapsNeverHappen } from './wasm.js';

test('generated functions behave the same in V8, and every rule fires on them', () => {
  const { skipped: _, ...rules } = checkGeneratedModules(0, 60);
  expect(Object.keys(rules)).toHaveLength(7);
  expect(Math.min(...Object.values(rules))).toBeGreaterThan(20);
});

test('the comparison notices a byte that is lost before a trap', () => {
  const isCaught = (seed: number) => {
    const module = parse(generateModule(seed));
    const before = module.emitBinary();
    withTrapsNeverHappen(true, () => optimizeModule(binaryen, module));
    return findDifference(before, module.emitBinary(), seed)?.includes('memory differs after trap');
  };
  expect(Array.from({ length: 40 }, (_, seed) => seed).some(isCaught)).toBe(true);
});

test.each(['source-map', 'lexer', 'sha256'] as const)('%s validates and gives the same output', (name) => {
  const module = read(bytesOf(name));
  optimizeModule(binaryen, module);
  expect(module.validate()).toBeTruthy();
  expect(runWorkload(name, module.emitBinary())).toBe(runWorkload(name));
});

test('a workload runs the build that it is given', () => {
  expect(() => runWorkload('sha256', parse('(module)').emitBinary())).toThrow();
});
