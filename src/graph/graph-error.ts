import type { Graph } from './graph.js';

const LONGEST_NAME = 80;

/** A short name for a node: the host's, else what the node prints as, else its `name` or `id`. */
export function describeNode<N>(graph: Graph<N>, node: N): string {
  const name = graph.describe?.(node) ?? ownName(node);
  return name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}...` : name;
}

function ownName(node: unknown): string {
  if (typeof node !== 'object' || node === null) return String(node);
  const { toString: print, name, id } = node as Record<string, unknown>;
  const printsItself =
    typeof print === 'function' && print !== Object.prototype.toString && !Array.isArray(node);
  return String(printsItself ? node : (name ?? id ?? '<unnamed>'));
}

/** A mistake in a host's graph or adapter. */
export class GraphError<N = unknown> extends Error {
  /** Always `GraphError`. */
  override readonly name = 'GraphError';
  /** The node at fault. */
  readonly node: N;

  /** The message names the node, then the problem. */
  constructor(graph: Graph<N>, node: N, problem: string) {
    super(`node ${describeNode(graph, node)}: ${problem}`);
    this.node = node;
  }
}
