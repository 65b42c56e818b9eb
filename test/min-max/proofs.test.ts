import type { PatternRule } from 'latticework';
import { describe, expect, test } from 'vitest';
import { patternRules, type Variant, variantsOf } from './rule-instances.js';
import { proveVariant, SMALL_WIDTH } from './rule-proofs.js';

// `npm run sweep -- min-max-rules` takes every variant to full width, with much more patience.
const FULL_WIDTH_MS = 80;
const SMALL_WIDTH_MS = 100_000;

describe.each(patternRules())('$name', (rule) => {
  const variants = variantsOf(rule);

  test('is proved in every variant at a small width', async () => {
    for (const variant of variants)
      expect(await proveVariant(variant, SMALL_WIDTH, SMALL_WIDTH_MS)).toBe('proved');
  });

  test.each([32, 64])('is proved at %i bits, unless Z3 times out', async (bits) => {
    expect(await proveVariant(variants[0] as Variant, bits, FULL_WIDTH_MS)).not.toBe('refuted');
  });
});

test.each<Omit<PatternRule, 'name'>>([
  { pattern: '(min (add x y) (add x z))', replacement: '(add x (min y z))', orders: ['signed'] },
  { pattern: '(min x (max x y))', replacement: 'x', orders: ['propagating'], when: ['(notNaN x)'] },
  { pattern: '(select (lt x y) x y)', replacement: '(min x y)', orders: ['ignoring'], when: ['(notNaN y)'] },
  {
    pattern: '(min (div x c) (div y c))',
    replacement: '(div (max x y) c)',
    orders: ['signed'],
    when: ['(negative c)'],
  },
])('the prover refutes $pattern -> $replacement', async (wrong) => {
  const [variant] = variantsOf({ name: 'wrong', ...wrong });
  expect(await proveVariant(variant as Variant, SMALL_WIDTH, SMALL_WIDTH_MS)).toBe('refuted');
});
