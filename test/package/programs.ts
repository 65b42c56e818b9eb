// Running the manual's programs in processes of their own, on the built package.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { linesOf, ROOT, type Snippet, snippetsOf, toJavaScript } from '../docs/pages.js';

const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

/** The built ES module behind each specifier, from `latticework` to `latticework/binaryen`. */
export const ENTRIES: ReadonlyMap<string, string> = new Map(
  Object.keys(manifest.exports)
    .filter((subpath) => subpath !== './package.json')
    .map((subpath) => [subpath.replace('.', 'latticework'), manifest.exports[subpath].import.default]),
);

export function firstExample(): Snippet {
  const [example] = snippetsOf('README.md');
  assert(example, 'the README has no TypeScript example');
  return example;
}

/** What a command prints. If it fails, the error holds all its output. */
export function run(folder: string, command: string, ...args: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(command, args, { cwd: folder, timeout: 500_000 }, (error, stdout) => {
      if (error) reject(new Error(`${error.message}\n${stdout}`));
      else resolve(stdout);
    });
  });
}

/** Node's flags for each way to load the package. Without the last one, `require` gets the ES modules too. */
const LOADERS = {
  import: ['--input-type=module'],
  require: ['--input-type=commonjs'],
  'require of the CommonJS build': ['--input-type=commonjs', '--no-experimental-require-module'],
};

export type Loader = keyof typeof LOADERS;
export const EVERY_LOADER = Object.keys(LOADERS) as Loader[];

/** The lines that a TypeScript program prints when it runs in the folder. */
export async function runProgram(folder: string, code: string, loader: Loader, node = process.execPath) {
  const script = toJavaScript(code, loader === 'import' ? 'ESNext' : 'CommonJS');
  return linesOf(await run(folder, node, ...LOADERS[loader], '--eval', script));
}
