import type { Kind } from '../internal/kind.js';
import type { Graph } from './graph.js';
import { GraphError } from './graph-error.js';
import type { Op } from './op.js';
import {
  CYCLE_WITHOUT_PHI,
  checkGraph,
  checkRoots,
  checkSignature,
  readConstant,
  readDeclaredType,
  readInputs,
  readKind,
  readNoWrap,
  readOp,
} from './read.js';

/**
 * Every mistake in what the adapter says of the roots and of all that they reach. Empty if there is none.
 *
 * It checks form, not meaning: `latticework/laws` compares operations with the host's own evaluator.
 */
export function validate<N>(graph: Graph<N>, roots: Iterable<N>): GraphError<N>[] {
  checkGraph(graph);
  checkRoots(roots);
  const problems = new Map<N, GraphError<N>>();
  const finished = new Map<N, boolean>();
  // A phi's inputs start walks of their own, so a walk that meets itself has found a cycle without a phi.
  const starts = [...roots];
  const path: { node: N; unvisited: N[] }[] = [];

  const report = (problem: GraphError<N>): void => {
    if (!problems.has(problem.node)) problems.set(problem.node, problem);
  };
  const visit = (node: N): void => {
    if (finished.get(node) === false) report(new GraphError(graph, node, CYCLE_WITHOUT_PHI));
    if (finished.has(node)) return;
    finished.set(node, false);
    const frame = { node, unvisited: [] as N[] };
    path.push(frame);
    try {
      const kind = readKind(graph, node);
      const op = readOp(graph, node, kind);
      const inputs = [...readInputs(graph, node, op)];
      checkStable(graph, node, inputs);
      // Queued before the signature is checked, so that one mistake does not hide those below it.
      for (const input of inputs) (op === 'phi' ? starts : frame.unvisited).push(input);
      const inputKinds = inputs.map((input) => ({ kind: readKind(graph, input) }));
      checkSignature(graph, node, op, kind, inputKinds);
      checkClaims(graph, node, op, kind);
    } catch (error) {
      report(error instanceof GraphError ? error : new GraphError(graph, node, `the adapter threw ${error}`));
    }
  };

  for (const start of starts) {
    visit(start);
    for (let top = path.at(-1); top !== undefined; top = path.at(-1)) {
      if (top.unvisited.length > 0) {
        visit(top.unvisited.shift() as N);
      } else {
        finished.set(top.node, true);
        path.pop();
      }
    }
  }
  return [...problems.values()];
}

/** An adapter that wraps its nodes afresh on each call hides all sharing from the library. */
function checkStable<N>(graph: Graph<N>, node: N, inputs: readonly N[]): void {
  const again = inputs.length === 0 ? inputs : graph.inputs(node);
  if (inputs.every((input, index) => input === again[index])) return;
  throw new GraphError(graph, node, 'inputs: expected the same nodes (by ===) on every call, got new ones');
}

function checkClaims<N>(graph: Graph<N>, node: N, op: Op, kind: Kind): void {
  readNoWrap(graph, node, op);
  const declared = readDeclaredType(graph, node, kind);
  if (op !== 'const') return;
  const value = readConstant(graph, node, kind);
  if (declared?.contains(value) === false) {
    throw new GraphError(graph, node, `type: expected one that holds the constant ${value}, got ${declared}`);
  }
}
