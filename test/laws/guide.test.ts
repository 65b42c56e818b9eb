import { expect, onTestFinished, test, vi } from 'vitest';
import { readPage } from '../docs/pages.js';

test('the guide shows the lattice that it imports', () => {
  expect(readPage('docs/testing-a-lattice.md')).toContain(readPage('docs/examples/float-range.ts'));
});

test("the guide's program finds both bugs, and passes once each is mended", async () => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  await import('../../docs/examples/testing-a-lattice.js');
  expect(log.mock.calls.map(([message]) => message.split('\n')[0])).toEqual([
    'Law broken: join is the intersection',
    'Every law holds',
    'Law broken: the transfer function is sound',
    'Every law holds',
  ]);
});
