import { describeNode } from '../../graph/graph-error.js';
import type { Term } from '../../inference/term.js';
import { min, powerOfTwoFactor } from '../../internal/integers.js';
import type { Signedness } from '../../internal/kind.js';
import { type Width, widthOf, wrap } from '../../internal/width.js';
import { MAX_DEPTH } from '../../linear/definitions.js';
import type { SumSolver } from '../../linear/solver.js';
import { type Atom, Sum } from '../../linear/sum.js';
import { LoopRefusal } from './answers.js';
import type { Invariance } from './invariance.js';

/** A value of some width that is an invariant sum plus multiples of counters, modulo that width. */
export interface Recurrence<N> {
  readonly width: Width;
  readonly invariant: Sum<N>;
  readonly counters: readonly Counter<N>[];
}

/** An integer that moves by a fixed amount each iteration, but may wrap at its own width. */
export interface Counter<N> {
  readonly scale: bigint;
  readonly width: Width;
  readonly reading: Signedness;
  /** Undefined for the induction variable itself. */
  readonly inner: Recurrence<N> | undefined;
}

/** How many narrow sums one question looks into. */
const MAX_NESTED = 32;

/** Reads the sums of one question as recurrences. */
export class RecurrenceReader<N> {
  private budget = MAX_NESTED;

  constructor(
    private readonly solver: SumSolver<N>,
    private readonly variable: N,
    private readonly invariance: Invariance<N>,
  ) {}

  read(sum: Sum<N>, width: Width): Recurrence<N> | LoopRefusal {
    const plain = this.withoutCasts(sum).reducedTo(width);
    let invariant = plain;
    const counters: Counter<N>[] = [];
    for (const { scale, atom } of plain.parts) {
      const term = atom.term as Term<N>;
      if (this.invariance.holdsFor(term)) continue;
      const inner = term.node === this.variable ? undefined : this.readInner(term);
      if (inner instanceof LoopRefusal) return inner;
      invariant = invariant.without(atom);
      counters.push({ scale, width: widthOf(term.kind), reading: atom.reading, inner });
    }
    return { width, invariant, counters };
  }

  private readInner(term: Term<N>): Recurrence<N> | LoopRefusal {
    const { forms } = this.solver;
    const form = term.kind === 'ref' ? undefined : this.withoutCasts(forms.modular(term));
    const isOwnAtom = form?.parts.some(({ atom }) => atom.term === term);
    if (form !== undefined && !isOwnAtom && this.budget-- > 0) return this.read(form, widthOf(term.kind));
    const name = describeNode(forms.inference.graph, term.node);
    return new LoopRefusal(`${name} is neither invariant nor linear in the induction variable`);
  }

  /** The exact definition of a pi, a cast, or the zero extension of something that moves. */
  private castValue(atom: Atom<N>): Sum<N> | undefined {
    const term = atom.term as Term<N>;
    const isCast =
      term.op === 'pi' || term.op === 'copy' || (term.op === 'zext' && !this.invariance.holdsFor(term));
    const definition = isCast ? this.solver.definitions.of(atom) : undefined;
    return definition?.wrapped === undefined ? definition?.value : undefined;
  }

  private withoutCasts(sum: Sum<N>): Sum<N> {
    let plain = sum;
    for (let depth = 0; depth < MAX_DEPTH; depth++) plain = plain.rewritten((atom) => this.castValue(atom));
    return plain;
  }
}

/** How far a counter moves in an iteration, while it does not wrap. */
export function counterStride<N>({ width, inner }: Counter<N>, step: bigint): bigint {
  return inner === undefined ? wrap(width, step) : strideOf(inner, step);
}

/** How far a recurrence moves in an iteration, while none of its counters wraps. */
export function strideOf<N>({ width, counters }: Recurrence<N>, step: bigint): bigint {
  return wrap(
    width,
    counters.reduce((total, counter) => total + counter.scale * counterStride(counter, step), 0n),
  );
}

/** A recurrence is congruent to `invariant + scale * variable` modulo `modulus`, however its counters wrap. */
export interface Affine<N> {
  readonly invariant: Sum<N>;
  readonly scale: bigint;
  readonly modulus: bigint;
}

/** The recurrence without its nesting. A wrap at w bits under a scale s costs what lies above s * 2^w. */
export function affineOf<N>({ width, invariant, counters }: Recurrence<N>): Affine<N> {
  let affine: Affine<N> = { invariant, scale: 0n, modulus: width.modulus };
  for (const { scale, width: own, reading, inner } of counters) {
    const isExact = inner === undefined && reading === 'signed';
    const part =
      inner === undefined ? { invariant: new Sum<N>(0n), scale: 1n, modulus: own.modulus } : affineOf(inner);
    affine = {
      invariant: affine.invariant.plus(part.invariant, scale),
      scale: affine.scale + scale * part.scale,
      modulus: isExact ? affine.modulus : min(affine.modulus, powerOfTwoFactor(scale) * part.modulus),
    };
  }
  return affine;
}
