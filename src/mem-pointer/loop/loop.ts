import type { Signedness } from '../../internal/kind.js';

/** A loop, as the host knows it. */
export interface Loop<N> {
  /** The induction variable: a phi or an opaque integer. */
  readonly variable: N;
  /** What each iteration adds to it. Not zero. */
  readonly step: number | bigint;
  /**
   * Whether a node has one value throughout the loop, and is available before it. Asked of opaque nodes,
   * phis, and operations that may trap or that read floats; the library works out the rest.
   */
  isInvariant(node: N): boolean;
}

/** The iterations of `for (i = start; i < limit; i += step)`, or of `i > limit` where the step is negative. */
export interface LoopRange<N> {
  /** The first value of the variable. Available before the loop. */
  readonly start: N;
  /** The exclusive limit. Available before the loop. */
  readonly limit: N;
  /** How the variable is compared with the limit. Default: signed. */
  readonly signedness?: Signedness;
  /** Only so many consecutive iterations will be reordered, as in a vector. Default: all of them. */
  readonly lanes?: number;
}
