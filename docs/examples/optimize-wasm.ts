// Optimises a WebAssembly module and shows what the analyses see in it: npm start -- [in.wasm] [-o out.wasm]
// The script imports binaryen before tsx, which would spend seconds scanning it.

import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import binaryen from 'binaryen';
import { optimizeModule } from 'latticework/binaryen';
import { readModule, writeWhole } from './optimize-wasm/files.js';
import { describeFindings } from './optimize-wasm/findings.js';

const USAGE = 'usage: npm start -- [in.wasm] [-o out.wasm] [--traps-never-happen]';
const SAMPLE = '@jsquash/png/codec/pkg/squoosh_png_bg.wasm';

const OPTIONS = {
  output: { type: 'string', short: 'o' },
  'traps-never-happen': { type: 'boolean', default: false },
  help: { type: 'boolean', short: 'h' },
} as const;

/** npm runs scripts in the package's folder, and says in INIT_CWD where the user is. */
function userPath(path: string): string {
  return resolve(process.env.INIT_CWD ?? '.', path);
}

/** Prints each tenth of the way, for a module large enough to wait for. */
function showProgress(done: number, total: number): void {
  const passesTenth = Math.floor((10 * done) / total) > Math.floor((10 * (done - 1)) / total);
  if (total >= 100 && passesTenth) console.error(`optimising: ${done} of ${total} functions`);
}

function main(): void {
  const { values: options, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (options.help) {
    console.log(USAGE);
    return;
  }
  const [input, extra] = positionals;
  if (extra !== undefined) throw new Error(`expected one input file, got ${positionals.length}; ${USAGE}`);
  const path = input === undefined ? createRequire(import.meta.url).resolve(SAMPLE) : userPath(input);
  const { module, size } = readModule(path);
  binaryen.setTrapsNeverHappen(options['traps-never-happen']);

  console.log(`${input ?? SAMPLE}: ${size} bytes`);
  if (options.output === undefined) console.log(`\n${describeFindings(binaryen, module)}\n`);

  // Binaryen's encoding alone changes the size, so both sides of the comparison are in it.
  const before = module.emitBinary();
  const report = optimizeModule(
    binaryen,
    module,
    options.output === undefined ? {} : { onProgress: showProgress },
  );
  if (!module.validate()) throw new Error('the optimised module is not valid, which is a bug in latticework');
  const after = module.emitBinary();
  console.log(
    `Before -> after\nbytes as Binaryen writes them: ${before.length} -> ${after.length}\n${report}`,
  );

  if (options.output === undefined) return;
  writeWhole(userPath(options.output), after);
  console.log(`wrote ${options.output}`);
}

try {
  main();
} catch (error) {
  console.error(`error: ${(error as Error).message.split('\n')[0]}`);
  process.exitCode = 1;
}
