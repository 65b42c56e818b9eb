import { readdirSync } from 'node:fs';
import { defineConfig } from 'tsup';

const subpaths = readdirSync('src').filter((name) => name !== 'internal' && name !== 'index.ts');

export default defineConfig({
  entry: {
    index: 'src/index.ts',
    ...Object.fromEntries(subpaths.map((name) => [name, `src/${name}/index.ts`])),
  },
  format: ['esm', 'cjs'],
  target: 'es2022',
  clean: true,
  // Without splitting, each CommonJS entry has its own copy of the classes and `instanceof` fails.
  splitting: true,
  treeshake: true,
  keepNames: true,
  dts: { compilerOptions: { ignoreDeprecations: '6.0' } },
});
