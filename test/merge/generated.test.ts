import type { MergeTarget } from 'latticework';
import { expect, test } from 'vitest';
import { checkScenarios } from './check.js';

test('generated runs behave the same after their plans, at every end, exit and trap', () => {
  const tally = checkScenarios(0, 1500);
  const rules = [
    'constant',
    'slice',
    'copy',
    'overwrite',
    'combine',
    'swapped slice',
    'swapped copy',
    'swapped combine',
  ];
  const endings = ['end', 'exit', 'repaired exit', 'trap'].map((ending) => `compared at ${ending}`);
  const hosts = ['references', 'distinct objects', 'a view', 'some merges left out'].map(
    (host) => `compared with ${host}`,
  );
  for (const what of [...rules, ...endings, ...hosts]) expect(tally[what], what).toBeGreaterThan(3);
});

test.each<Partial<MergeTarget>>([
  { byteOrder: 'little' },
  { unaligned: true },
  { validAtBothEnds: false },
  { traps: 'alike' },
  { traps: 'fatal' },
  { linearMemory: true },
  { pageSize: 8 },
])('the machine notices a plan for the wrong target: %o', (lie) => {
  expect(() => checkScenarios(0, 1500, lie)).toThrow(/^seed/);
});
