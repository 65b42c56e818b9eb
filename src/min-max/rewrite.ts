import type { Graph } from '../graph/graph.js';
import { describeNode } from '../graph/graph-error.js';

/** The outcome of rewriting a node. The host replaces the uses of `original` with `node`. */
export class Rewrite<N> {
  /** The node that was asked about. */
  readonly original: N;
  /** An equal node with fewer operations, or `original`. */
  readonly node: N;
  /** The names of the rules that fired, in order. */
  readonly rules: readonly string[];
  /**
   * The nodes that `node` no longer uses, leaves included. They may have other users, or effects and traps
   * that the host must keep.
   */
  readonly dropped: readonly N[];
  readonly #graph: Graph<N>;

  /** @internal */
  constructor(graph: Graph<N>, original: N, node: N, rules: readonly string[], dropped: readonly N[]) {
    this.#graph = graph;
    this.original = original;
    this.node = node;
    this.rules = rules;
    this.dropped = dropped;
  }

  /** Whether there is anything to replace. */
  get changed(): boolean {
    return this.node !== this.original;
  }

  /** Such as `(smax a (smin a b)) -> a by absorption`. */
  toString(): string {
    const original = describeNode(this.#graph, this.original);
    if (!this.changed) return `${original} is unchanged`;
    return `${original} -> ${describeNode(this.#graph, this.node)} by ${[...new Set(this.rules)].join(', ')}`;
  }
}
