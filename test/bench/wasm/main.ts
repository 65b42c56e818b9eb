// Binaryen's best alone, and followed by optimizeModule: npm run bench:wasm -- [modules | kernels | a module's name]

import binaryen from 'binaryen';
import { optimizeModule } from 'latticework/binaryen';
import { compile } from '../../binaryen/assemblyscript.js';
import { bytesOf, MODULE_NAMES, type ModuleName } from '../../binaryen/real-modules.js';
import { instantiate, read, withTrapsNeverHappen } from '../../binaryen/wasm.js';
import { cpuMilliseconds } from '../../support/clock.js';
import { printTable } from '../../support/table.js';
import { KERNELS } from './kernels.js';

const PASS_SAMPLES = 2;
const KERNEL_ROUNDS = 2000;
const KERNEL_SAMPLES = 40;

function timed<T>(action: () => T): [result: T, milliseconds: number] {
  const start = cpuMilliseconds();
  return [action(), cpuMilliseconds() - start];
}

function runBinaryen(module: binaryen.Module, level: number) {
  binaryen.setOptimizeLevel(level);
  binaryen.setShrinkLevel(0);
  module.optimize();
}

/** In Binaryen 132 this pass fails an assertion on some functions, which then go without it. Returns how many. */
function runConstraintAnalysis(module: binaryen.Module) {
  let aborted = 0;
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const func = module.getFunctionByIndex(index);
    try {
      if (binaryen.getFunctionInfo(func).body !== 0)
        module.runPassesOnFunction(func, ['constraint-analysis']);
    } catch (error) {
      if (!String(error).includes('ConstraintAnalysis.cpp')) throw error;
      aborted++;
    }
  }
  return aborted;
}

/** The module after -O4 with constraint analysis and its clean-up, and then after our pass as well. */
function build(bytes: Uint8Array) {
  const module = read(bytes);
  runBinaryen(module, 4);
  const aborted = runConstraintAnalysis(module);
  module.runPasses(['precompute', 'dce', 'remove-unused-brs', 'vacuum']);
  const theirs = module.emitBinary();
  const report = optimizeModule(binaryen, module);
  const ours = module.emitBinary();
  if (!module.validate()) throw new Error('the module no longer validates');
  module.dispose();
  return { theirs, ours, report, aborted };
}

function withShare(part: number, whole: number) {
  return `${part} (${((100 * part) / whole).toFixed(2)}%)`;
}

/** The least of some runs, so that neither side pays for V8 compiling it. */
function bestTime(bytes: Uint8Array, pass: (module: binaryen.Module) => unknown) {
  const times = Array.from({ length: PASS_SAMPLES }, () => {
    const module = read(bytes);
    const [, milliseconds] = timed(() => pass(module));
    module.dispose();
    return milliseconds;
  });
  return Math.min(...times);
}

function measureModule(name: ModuleName) {
  const { theirs, ours, report, aborted } = build(bytesOf(name));
  const o3 = bestTime(bytesOf(name), (module) => runBinaryen(module, 3));
  const milliseconds = bestTime(theirs, (module) => optimizeModule(binaryen, module));
  const { operationsBefore, operationsAfter } = report;
  return [
    ...[name, operationsBefore, withShare(operationsBefore - operationsAfter, operationsBefore)],
    ...[theirs.length, withShare(theirs.length - ours.length, theirs.length)],
    ...[milliseconds.toFixed(0), o3.toFixed(0), (milliseconds / o3).toFixed(2), aborted],
  ];
}

function measureKernel(name: string, bytes: Uint8Array) {
  const { theirs, ours } = build(bytes);
  const imports = {
    env: {
      abort: () => {
        throw new Error(`${name} aborted`);
      },
    },
  };
  const builds = [theirs, ours].map((each) => instantiate<{ run(times: number): number }>(each, imports));
  const best = [Infinity, Infinity];
  for (let sample = 0; sample < KERNEL_SAMPLES; sample++) {
    const results = builds.map(({ run }) => timed(() => run(KERNEL_ROUNDS)));
    if (results[0]?.[0] !== results[1]?.[0]) throw new Error(`${name}: the checksums differ`);
    for (const [index, [, time]] of results.entries()) best[index] = Math.min(best[index] as number, time);
  }
  const [before = 0, after = 0] = best;
  const speedUp = Buffer.from(theirs).equals(ours) ? 'same code' : `${(before / after).toFixed(2)}x`;
  return [name, before.toFixed(2), after.toFixed(2), speedUp];
}

const words = process.argv.slice(2);
const wants = (...names: string[]) => words.length === 0 || names.some((name) => words.includes(name));

const kernels = new Map<string, Uint8Array>();
for (const [name, source] of wants('kernels') ? Object.entries(KERNELS) : []) {
  kernels.set(name, await compile(source, ['--runtime', 'stub']));
}

for (const trapsNeverHappen of [false, true]) {
  const mode = trapsNeverHappen ? 'traps never happen' : 'default';
  withTrapsNeverHappen(trapsNeverHappen, () => {
    printTable(
      `Modules after -O4 and constraint analysis (${mode})`,
      ['module', 'operations', 'removed', 'bytes', 'removed', 'our ms', '-O3 ms', 'ratio', 'their aborts'],
      MODULE_NAMES.filter((name) => wants('modules', name)).map(measureModule),
    );
    printTable(
      `AssemblyScript kernels in V8, best of ${KERNEL_SAMPLES} (${mode})`,
      ['kernel', 'Binaryen ms', 'then ours ms', 'speed-up'],
      [...kernels].map(([name, bytes]) => measureKernel(name, bytes)),
    );
  });
}
