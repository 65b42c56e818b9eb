import type { NoWrap } from '../../graph/graph.js';
import type { Op } from '../../graph/op.js';
import type { Value } from '../../graph/semantics.js';
import type { Kind } from '../../internal/kind.js';
import type { Type } from '../../type/type.js';
import { type Extremum, extremumOf } from './extremum.js';

/** How a term is used. One with several users has the greatest of its roles. */
export const Role = {
  /** Only as a condition or a guard in selects that are a min or a max. Rewriting it would hide that. */
  scaffolding: 0,
  /** Only by one min or max, of its own operation. */
  link: 1,
  /** Only by min and max operations. */
  inner: 2,
  /** By anything else, or as the root. */
  top: 3,
} as const;

/**
 * The simplifier's private copy of a value. Candidates are made of terms, so that the host builds only
 * the winner. Terms live for one call.
 */
export class Term {
  /** The first two operands. Those of a select that is a min or a max are the two that it chooses from. */
  left: Term;
  right: Term;
  /** The min or max that this computes, as one operation or as a select. */
  extremum: Extremum | undefined;
  /** The value of a constant. */
  value: Value | undefined = undefined;

  /** The host's node, if there is one yet. */
  node: unknown = undefined;
  /** The node that a new term was made to replace. */
  origin: unknown = undefined;
  /** The host's own promises. They may hold only where that very node is evaluated. */
  declared: Type | undefined = undefined;
  noWrap: NoWrap | undefined = undefined;
  /** Whether the host could be asked for this operation on other operands. */
  isRebuildable = true;
  /** Whether something outside the root keeps this alive. */
  isShared = false;
  /** Whether it holds only variables, constants, offsets, min and max, so that types tell all there is. */
  isPlain = false;
  /** Whether it is a smallest tree of plain leaves, in which no law of the lattice can apply. */
  isMinimal = false;
  type: Type | undefined = undefined;

  /** The next term in the pool's bucket. */
  next: Term | undefined = undefined;
  /** The last walk that met this term, and the term's place in it. */
  mark = 0;
  index = 0;

  // Set by each round of rewriting.
  users = 0;
  role: number = Role.top;
  isFrozen = false;
  image: Term = this;
  holders = 0;

  constructor(
    readonly id: number,
    readonly op: Op,
    readonly kind: Kind,
    readonly inputs: readonly Term[],
  ) {
    this.left = inputs.length > 0 ? (inputs[0] as Term) : this;
    this.right = inputs.length > 1 ? (inputs[1] as Term) : this.left;
    this.extremum = inputs.length === 2 ? extremumOf(op) : undefined;
  }
}

/** Finishes the root and all under it that is not done, operands first. Finishing must make a term done. */
export function walkUp(root: Term, isDone: (term: Term) => boolean, finish: (term: Term) => void): void {
  if (isDone(root)) return;
  const stack = [root];
  while (stack.length > 0) {
    const term = stack[stack.length - 1] as Term;
    const { inputs } = term;
    let position = 0;
    while (position < inputs.length && isDone(inputs[position] as Term)) position++;
    if (position < inputs.length) {
      stack.push(inputs[position] as Term);
    } else {
      finish(term);
      stack.pop();
    }
  }
}
