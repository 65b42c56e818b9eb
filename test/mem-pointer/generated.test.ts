import { MemPointerParser } from 'latticework/mem-pointer';
import { describe, expect, test } from 'vitest';
import { checkAliasing } from './exhaustive.js';

describe('against evaluation', () => {
  const seeds = Array.from({ length: 120 }, (_, seed) => seed);

  test.each([
    [3, 6, 'plain'],
    [4, 4, 'plain'],
    [3, 6, 'offset'],
    [3, 6, 'inBounds'],
    [3, 5, 'references'],
    [32, 64, 'plain'],
  ])('i%i indices and i%i addresses, %s', (narrow, wide, promise) => {
    const tallies = seeds.map((seed) => checkAliasing(seed, narrow, wide, promise));
    const total = (key) => tallies.reduce((sum, tally) => sum + tally[key], 0);
    expect(tallies.flatMap(({ wrong }) => wrong)).toEqual([]);
    expect(total('decided') / total('decidable')).toBeGreaterThan(0.5);
  });

  test('the check catches a parser that makes a promise up', () => {
    class Trusting extends MemPointerParser {
      parse(access) {
        return super.parse({ ...access, base: 'memory', inBounds: { maxBytes: 8 } });
      }
    }
    expect(seeds.some((seed) => checkAliasing(seed, 3, 6, 'plain', Trusting).wrong.length > 0)).toBe(true);
  });
});
