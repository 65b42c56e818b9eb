/**
 * Benchmarks of the built package.
 *
 *     npm run bench [-- word ...]
 *
 * Words choose the rows whose names contain one of them; `llvm`, `hot`, `cold`, `memory` and `size`
 * choose whole tables. LLVM runs too if `opt` is on the PATH or in the directory `$LLVM_BIN`.
 */
import { cpus } from 'node:os';
import { benchCold } from './cold.js';
import { benchMemory, benchSize } from './footprint.js';
import { benchHot } from './hot.js';
import { benchVersusLlvm } from './versus-llvm.js';

const words = process.argv.slice(2);
const isWanted = (name: string) => words.length === 0 || words.some((word) => name.includes(word));

console.log(
  `Node ${process.versions.node} on ${cpus()[0]?.model}. Times are CPU time, the least of several runs.`,
);
for (const bench of [benchVersusLlvm, benchHot, benchCold, benchMemory, benchSize]) await bench(isWanted);
