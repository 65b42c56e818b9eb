import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ROOT } from './pages.js';

/** A module imports only from those before it. */
const LAYERS = [
  ...['internal', 'no-overflow-int', 'type', 'graph', 'expression', 'inference', 'linear'],
  ...['mem-pointer', 'merge', 'min-max', 'laws', 'binaryen'],
];

const SOURCES = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => ({ file: file.replaceAll(sep, '/'), code: readFileSync(join(ROOT, 'src', file), 'utf8') }));

function importsOf(code: string) {
  return ts.preProcessFile(code, true, true).importedFiles.map(({ fileName }) => fileName);
}

function layerOf(file: string) {
  return LAYERS.indexOf(file.split('/')[0] ?? '');
}

function forbiddenImports(file: string, code: string) {
  return importsOf(code).filter((specifier) => {
    if (specifier === 'big-integer') return false;
    if (specifier === 'fast-check') return !file.startsWith('laws/');
    if (!specifier.startsWith('.')) return true;
    const layer = layerOf(posix.join(posix.dirname(file), specifier));
    return layer < 0 || layer > layerOf(file);
  });
}

test('every module imports only from the layers above it, and nothing from Node', () => {
  const modules = SOURCES.filter(({ file }) => file !== 'index.ts');
  const offences = modules.flatMap(({ file, code }) =>
    forbiddenImports(file, code).map((name) => `${file}: ${name}`),
  );
  expect(offences).toEqual([]);
  expect(modules.filter(({ file }) => layerOf(file) < 0)).toEqual([]);
});

test('the check notices an import from below, from Node, or of fast-check', () => {
  const specifiers = ['../graph/op.js', '../index.js', 'node:fs', 'fast-check'];
  const code = [...specifiers, '../internal/word.js'].map((name) => `import '${name}';`).join('\n');
  expect(forbiddenImports('type/type.ts', code)).toEqual(specifiers);
});

test('the root exports every public module but laws and binaryen', () => {
  const present = LAYERS.slice(1, -2).filter((name) =>
    SOURCES.some(({ file }) => file === `${name}/index.ts`),
  );
  const root = readFileSync(join(ROOT, 'src/index.ts'), 'utf8');
  expect(importsOf(root).sort()).toEqual(present.map((name) => `./${name}/index.js`).sort());
});

test('one file at most imports big-integer', () => {
  expect(SOURCES.filter(({ code }) => importsOf(code).includes('big-integer')).length).toBeLessThanOrEqual(1);
});

// With these options, the compiler itself refuses `process`, `Buffer`, `document` and the like.
test('the sources are compiled without the globals of Node or a browser', () => {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  expect(config.compilerOptions).toMatchObject({ types: [], lib: [expect.stringMatching(/^ES\d+$/)] });
  expect(SOURCES.filter(({ code }) => /<reference |globalThis/.test(code)).map(({ file }) => file)).toEqual(
    [],
  );
});

test('nothing reads a clock or draws a random number, but for the default seed of the laws', () => {
  const unsteady = SOURCES.filter(({ code }) => /\bDate\.now|new Date\b|Math\.random/.test(code));
  expect(unsteady.map(({ file }) => file).filter((file) => !file.startsWith('laws/'))).toEqual([]);
});
