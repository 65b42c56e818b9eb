import type { Graph } from '../graph/graph.js';
import { GraphError } from '../graph/graph-error.js';
import { readKind, readOp } from '../graph/read.js';
import { checkChoice, checkFlag, mistake } from '../internal/arguments.js';
import { offsetOf, sizeOf } from '../mem-pointer/access.js';
import type { Step } from './run.js';
import { checkPowerOfTwo } from './target.js';

const STEP_KINDS = ['store', 'load', 'use', 'exit', 'barrier'];

/** Throws on the first mistake in the run. The pointer parser checks the addresses. */
export function checkRun<N>(graph: Graph<N>, run: readonly Step<N>[]): void {
  if (!Array.isArray(run)) throw new TypeError(mistake('run', 'an array of steps', run));
  const seen = new Set<N>();
  const loaded = new Set<N>();
  for (const [index, step] of (run as readonly Step<N>[]).entries()) {
    try {
      checkStep(step);
    } catch (error) {
      if (error instanceof Error) error.message = `run[${index}].${error.message}`;
      throw error;
    }
    if (step.kind === 'exit' || step.kind === 'barrier') continue;
    if (step.kind !== 'use') seen.add(step.address);
    if (step.kind === 'load' && !loaded.has(step.value)) {
      checkResult(graph, step.value, index, seen);
      loaded.add(step.value);
    }
    seen.add(step.value);
  }
}

function checkStep<N>(step: Step<N>): void {
  checkChoice(step?.kind, STEP_KINDS, 'kind');
  if (step.kind === 'exit') checkFlag(step.repairable, 'repairable');
  if (step.kind === 'exit' || step.kind === 'barrier') return;
  checkNode(step.value, 'value');
  if (step.kind === 'use') return;
  checkNode(step.address, 'address');
  sizeOf(step);
  offsetOf(step);
  checkFlag(step.mayTrap, 'mayTrap');
  checkPowerOfTwo(step.alignment ?? 1, 'alignment');
  if (step.kind === 'store') return;
  checkFlag(step.signed, 'signed');
  checkFlag(step.usedElsewhere, 'usedElsewhere');
}

function checkNode(node: unknown, name: string): void {
  if (node === undefined || node === null) throw new TypeError(mistake(name, 'a node', node));
}

function checkResult<N>(graph: Graph<N>, result: N, index: number, seen: ReadonlySet<N>): void {
  const op = readOp(graph, result, readKind(graph, result));
  if (op === 'opaque' && !seen.has(result)) return;
  const received = op === 'opaque' ? 'one that is used before it is loaded' : `a node with operation ${op}`;
  throw new GraphError(graph, result, `run[${index}].value: expected a new opaque node, got ${received}`);
}
