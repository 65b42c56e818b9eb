/** Walks over the acyclic terms of any graph. A phi counts as a variable, so no walk meets a cycle. */
import type { Graph } from 'latticework';

export function isVariable<N>(graph: Graph<N>, node: N): boolean {
  const op = graph.op(node);
  return op === 'opaque' || op === 'phi';
}

export function operandsOf<N>(graph: Graph<N>, node: N): readonly N[] {
  return isVariable(graph, node) || graph.op(node) === 'const' ? [] : graph.inputs(node);
}

/** Every node under the roots, once, operands first. Nodes in `known` are skipped with their operands. */
export function postOrder<N>(graph: Graph<N>, roots: readonly N[], known?: { has(node: N): boolean }): N[] {
  const order: N[] = [];
  const entered = new Set<N>();
  const stack = roots.map((node) => ({ node, isReady: false })).reverse();
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { node, isReady } = top;
    if (isReady) order.push(node);
    if (entered.has(node) || known?.has(node)) continue;
    entered.add(node);
    stack.push({ node, isReady: true });
    for (const operand of [...operandsOf(graph, node)].reverse()) {
      stack.push({ node: operand, isReady: false });
    }
  }
  return order;
}

/** The opaque nodes and phis under the roots. */
export function variablesOf<N>(graph: Graph<N>, roots: readonly N[]): N[] {
  return postOrder(graph, roots).filter((node) => isVariable(graph, node));
}

/** The number of distinct operations in a term, as `ops` in the case files. */
export function countOps<N>(graph: Graph<N>, root: N): number {
  return postOrder(graph, [root]).filter((node) => operandsOf(graph, node).length > 0).length;
}
