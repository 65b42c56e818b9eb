import type { Comparison } from '../inference/conditions.js';
import type { Term } from '../inference/term.js';
import type { Signedness } from '../internal/kind.js';
import type { IntegerSet } from './integer-set.js';

const MAX_INPUTS = 8;

/** What it takes to see how a phi moves. The answers must hold in every iteration. */
export interface StepAnalysis<N> {
  /** Whether the value of `term` is computed from that of `phi`, in the same iteration. */
  dependsOn(term: Term<N>, phi: Term<N>): boolean;
  /** The values of `a - b` under the reading. */
  difference(a: Term<N>, b: Term<N>, reading: Signedness): IntegerSet;
}

/**
 * How a phi compares with its initial value, if it only ever moves one way without wrapping.
 *
 * An input that is computed from the phi can arrive only on a back edge, so the loop is entered through
 * the one other input. That input then dominates the phi and cannot be evaluated again before the loop
 * is entered again. So it keeps the value from which the phi started, and induction does the rest.
 */
export function inductionBounds<N>(phi: Term<N>, analysis: StepAnalysis<N>): Comparison<N>[] {
  if (phi.inputs.length > MAX_INPUTS) return [];
  const steps = phi.inputs.filter((input) => analysis.dependsOn(input, phi));
  const [initial, another] = new Set(phi.inputs.filter((input) => !steps.includes(input)));
  if (initial === undefined || another !== undefined) return [];
  for (const [reading, op] of [
    ['signed', 'sle'],
    ['unsigned', 'ule'],
  ] as const) {
    const moves = steps.map((step) => analysis.difference(step, phi, reading));
    if (moves.every((move) => move.lo >= 0n)) return [{ op, left: initial, right: phi }];
    if (moves.every((move) => move.hi <= 0n)) return [{ op, left: phi, right: initial }];
  }
  return [];
}
