import type { Graph } from '../graph/graph.js';
import { describeNode } from '../graph/graph-error.js';
import type { Term } from '../inference/term.js';
import { INSPECT } from '../internal/inspect.js';
import { abs } from '../internal/integers.js';
import type { Sum } from './sum.js';

/** A multiple of a variable. */
export interface Summand<N> {
  /** Never zero. */
  readonly scale: bigint;
  /** A node, read as signed at its own width, or a reference. */
  readonly variable: N;
}

/** A constant plus multiples of distinct variables. */
export class LinearForm<N> {
  /** The constant. */
  readonly constant: bigint;
  /** The variable part, in the order of the operands. */
  readonly summands: readonly Summand<N>[];

  /** @internal The atoms of the sum are signed readings of terms. */
  constructor(
    private readonly graph: Graph<N>,
    sum: Sum<N>,
  ) {
    this.constant = sum.constant;
    this.summands = sum.parts.map(({ scale, atom }) => ({ scale, variable: (atom.term as Term<N>).node }));
  }

  /** Such as `base + 4*i - 8`. */
  toString(): string {
    const addends = this.summands.map(({ scale, variable }) => ({
      isNegative: scale < 0n,
      text: `${abs(scale) === 1n ? '' : `${abs(scale)}*`}${describeNode(this.graph, variable)}`,
    }));
    if (this.constant !== 0n || addends.length === 0) {
      addends.push({ isNegative: this.constant < 0n, text: `${abs(this.constant)}` });
    }
    const sign = (isNegative: boolean, index: number): string =>
      index === 0 ? (isNegative ? '-' : '') : isNegative ? ' - ' : ' + ';
    return addends.map(({ isNegative, text }, index) => sign(isNegative, index) + text).join('');
  }

  /** @internal */
  [INSPECT](): string {
    return this.toString();
  }
}
