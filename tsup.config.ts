import { readdirSync } from 'node:fs';
import { defineConfig } from 'tsup';

const subpaths = readdirSync('src').filter((name) => name !== 'internal' && name !== 'index.ts');

// esbuild writes a class that refers to itself as `X = class _X`, and consoles would show that name.
// Its own cure, keepNames, also names every closure as it is created, which slows hot code.
function restoreClassNames(code: string): string {
  const renamed = new Set(Array.from(code.matchAll(/\b(\w+) = class _\1\b/g), ([, name]) => name));
  return code.replace(/\b_(\w+)/g, (whole, name) => (renamed.has(name) ? name : whole));
}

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
  plugins: [{ name: 'class-names', renderChunk: (code) => ({ code: restoreClassNames(code) }) }],
  dts: { compilerOptions: { ignoreDeprecations: '6.0' } },
});
