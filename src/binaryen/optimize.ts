import { mistake } from '../internal/arguments.js';
import { analyze } from './analysis/analyze.js';
import type { Binaryen, BinaryenModule } from './ir/api.js';
import type { Body } from './ir/body.js';
import { Host } from './ir/host.js';
import { walk } from './ir/instruction.js';
import { readBody, UnknownControlFlowError } from './ir/read.js';
import { writeBodies } from './ir/write.js';
import {
  type FunctionReport,
  makeReport,
  type OptimizeReport,
  type RuleCounts,
  type SkippedFunction,
} from './report.js';
import { Round } from './rewrite/round.js';

/** How often a function that keeps changing is analysed. */
const MAX_ROUNDS = 4;

/** Options of {@link optimizeModule}. */
export interface OptimizeOptions {
  /** Called after each function that has a body. If it throws, the module stays as it was. */
  readonly onProgress?: (done: number, total: number) => void;
}

/**
 * Folds min/max terms and decided comparisons, removes checks that cannot fail, and merges stores and loads,
 * in a valid module. `binaryen` is the copy of binaryen.js that made the module.
 *
 * Results, calls, traps and memory after a trap stay as they were, unless `binaryen.setTrapsNeverHappen(true)`
 * has promised that nothing traps. If it throws, the module is unchanged.
 */
export function optimizeModule(
  binaryen: Binaryen,
  module: BinaryenModule,
  { onProgress }: OptimizeOptions = {},
): OptimizeReport {
  const host = new Host(binaryen, module);
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw new TypeError(mistake('onProgress', 'a function', onProgress));
  }
  const changed = new Map<Body, FunctionReport>();
  const skipped: SkippedFunction[] = [];
  let operationsBefore = 0;
  const functions = host.functions();
  for (const [index, func] of functions.entries()) {
    try {
      const body = readBody(host, func);
      const operations = body.countOperations();
      const rules = optimizeBody(body);
      operationsBefore += operations;
      if (Object.keys(rules).length > 0) {
        body.dropNotes();
        changed.set(body, { name: body.name, rules, operationsRemoved: operations - body.countOperations() });
      }
    } catch (error) {
      if (!(error instanceof UnknownControlFlowError)) throw error;
      skipped.push({ name: host.api.Function.getName(func), reason: error.message });
    }
    onProgress?.(index + 1, functions.length);
  }
  writeBodies(host, [...changed.keys()]);
  return makeReport([...changed.values()], skipped, operationsBefore);
}

function optimizeBody(body: Body): RuleCounts {
  const counts: RuleCounts = {};
  for (let number = 0; number < MAX_ROUNDS; number++) {
    const round = new Round(analyze(body), counts, number === 0);
    walk(body.root, round);
    if (!round.invitesAnother) break;
  }
  return counts;
}
