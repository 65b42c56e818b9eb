import type { Comparison } from '../inference/conditions.js';
import type { Term } from '../inference/term.js';
import type { TypeInference } from '../inference/type-inference.js';

/** One way in which a select, a minimum or a maximum can go. */
export interface Choice<N> {
  /** The operand that is then the result. */
  readonly chosen: Term<N>;
  /** What is then true. */
  readonly comparisons: readonly Comparison<N>[];
  /** The conditions that are then settled, the earlier ones included. */
  readonly settled: ReadonlyMap<Term<N>, boolean>;
}

/** Whether the value of the term is that of one of its operands. */
export function isChoice<N>({ op }: Term<N>): boolean {
  return op === 'select' || op === 'smin' || op === 'smax' || op === 'umin' || op === 'umax';
}

/** The ways in which such a term can go. Selects on one condition all go the same way. */
export function choicesOf<N>(
  term: Term<N>,
  inference: TypeInference<N>,
  settled: ReadonlyMap<Term<N>, boolean> = new Map(),
): Choice<N>[] {
  if (term.op === 'select') {
    const [condition, ifTrue, ifFalse] = term.inputs as [Term<N>, Term<N>, Term<N>];
    const known = settled.get(condition) ?? inference.truthOf(condition.node);
    return (known === undefined ? [true, false] : [known]).map((holds) => ({
      chosen: holds ? ifTrue : ifFalse,
      comparisons: inference.comparisonsImplied(condition, holds),
      settled: new Map(settled).set(condition, holds),
    }));
  }
  const [a, b] = term.inputs as [Term<N>, Term<N>];
  const op = term.op === 'smin' || term.op === 'smax' ? 'sle' : 'ule';
  const isMinimum = term.op === 'smin' || term.op === 'umin';
  const choose = (left: Term<N>, right: Term<N>): Choice<N> => ({
    chosen: isMinimum ? left : right,
    comparisons: [{ op, left, right }],
    settled,
  });
  return [choose(a, b), choose(b, a)];
}
