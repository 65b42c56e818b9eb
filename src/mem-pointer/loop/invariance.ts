import type { Term } from '../../inference/term.js';
import type { TypeInference } from '../../inference/type-inference.js';
import { isIntKind } from '../../internal/width.js';
import type { Loop } from './loop.js';

/** How many nodes one question looks into. The rest count as varying. */
const MAX_NODES = 256;

/** Finds the terms that can be computed before the loop, with the value that they have inside it. */
export class Invariance<N> {
  private readonly known = new Map<Term<N>, boolean>();

  constructor(
    private readonly loop: Loop<N>,
    private readonly inference: TypeInference<N>,
  ) {}

  holdsFor(term: Term<N>): boolean {
    const known = this.known.get(term);
    if (known !== undefined || this.known.size >= MAX_NODES) return known === true;
    this.known.set(term, false);
    const operands = this.operandsOf(term);
    const holds =
      operands === undefined
        ? term.node !== this.loop.variable && this.loop.isInvariant(term.node)
        : operands.every((operand) => this.holdsFor(operand));
    this.known.set(term, holds);
    return holds;
  }

  /** What a term is computed from, if that is safe anywhere. Otherwise only the host can vouch for it. */
  operandsOf(term: Term<N>): readonly Term<N>[] | undefined {
    const { op, kind, inputs } = term;
    // The condition of a pi may hold only inside the loop, but its value is that of its input.
    if (op === 'pi' || op === 'copy') return inputs.slice(0, 1);
    const isIntegerOperation = isIntKind(kind) && inputs.every((input) => isIntKind(input.kind));
    return op === 'opaque' || op === 'phi' || !isIntegerOperation || this.mayTrap(term) ? undefined : inputs;
  }

  private mayTrap({ op, inputs: [, divisor] }: Term<N>): boolean {
    if (op !== 'sdiv' && op !== 'udiv' && op !== 'srem' && op !== 'urem') return false;
    // Only a literal will do: a type may rest on a fact from inside the loop.
    return divisor?.op !== 'const' || this.inference.intTypeOfTerm(divisor).lo <= 0n;
  }
}
