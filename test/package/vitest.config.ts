import { defineConfig } from 'vitest/config';

// No alias to the sources here: these tests see only what a user installs.
export default defineConfig({
  test: { include: ['test/package/*.test.ts'], testTimeout: 600_000, hookTimeout: 600_000 },
});
