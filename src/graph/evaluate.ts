import type { Graph } from './graph.js';
import { GraphError } from './graph-error.js';
import { CYCLE_WITHOUT_PHI, checkGraph, readConstant, readNode, readValue } from './read.js';
import { applyOp, isComputed, type Operand, type Value } from './semantics.js';

/**
 * The value of a node, given those of the opaque nodes and phis that it reaches, each asked once.
 *
 * It is undefined if an operation on the way has no result. Only the chosen arm of a select is evaluated.
 */
export function evaluate<N>(graph: Graph<N>, root: N, leafValue: (leaf: N) => Value): Value | undefined {
  checkGraph(graph);
  const results = new Map<N, Operand>();
  const waiting = new Set<N>();
  const stack = [root];
  while (stack.length > 0) {
    const node = stack.at(-1) as N;
    const { op, kind, inputs } = readNode(graph, node);
    let value: Value | undefined;
    if (isComputed(op)) {
      const needed = op === 'select' ? neededBySelect(inputs, results) : inputs;
      const missing = needed.find((input) => !results.has(input));
      if (missing !== undefined) {
        if (waiting.add(node).has(missing)) throw new GraphError(graph, missing, CYCLE_WITHOUT_PHI);
        stack.push(missing);
        continue;
      }
      const operands = needed.map((input) => results.get(input) as Operand);
      value = op === 'select' ? operands[1]?.value : applyOp(op, kind, operands);
      if (value === undefined) return undefined;
    } else {
      value =
        op === 'const'
          ? readConstant(graph, node, kind)
          : readValue(graph, node, kind, leafValue(node), 'value');
    }
    results.set(node, { kind, value });
    stack.pop();
  }
  return results.get(root)?.value;
}

/** The condition, and the arm that it chooses once it is known. */
function neededBySelect<N>(inputs: readonly N[], results: ReadonlyMap<N, Operand>): readonly N[] {
  const [condition, ifTrue, ifFalse] = inputs as [N, N, N];
  const chosen = results.get(condition);
  return chosen === undefined ? [condition] : [condition, chosen.value === 0n ? ifFalse : ifTrue];
}
