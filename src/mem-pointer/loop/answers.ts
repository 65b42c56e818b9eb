import type { LinearForm } from '../../linear/linear-form.js';

/** A question about a loop that has no answer. */
export class LoopRefusal {
  /** Tells a refusal from an answer. */
  readonly kind = 'refused';

  /** @internal */
  constructor(
    /** Why there is no answer. */
    readonly reason: string,
  ) {}

  /** The reason. */
  toString(): string {
    return `refused: ${this.reason}`;
  }
}

/** An address that is `invariant + scale * variable + constant`, modulo its width, with the variable signed. */
export class StridedAddress<N> {
  /** Tells an answer from a refusal. */
  readonly kind = 'strided';

  /** @internal */
  constructor(
    /** The part that has one value throughout the loop, without the constant. */
    readonly invariant: LinearForm<N>,
    /** The factor of the induction variable. */
    readonly scale: bigint,
    /** The bytes by which the address moves in an iteration, unless the variable wraps. */
    readonly stride: bigint,
    /** The constant part. */
    readonly constant: bigint,
  ) {}

  /** Such as `base + 400*row, constant 8, stride 4`. */
  toString(): string {
    return `${this.invariant}, constant ${this.constant}, stride ${this.stride}`;
  }
}

/** In which iterations two accesses p and q can touch the same byte. */
export class Dependence {
  /** `independent` if they never do. */
  readonly kind: 'independent' | 'fixed';

  /** @internal */
  constructor(
    /** p in iteration t can conflict only with q in iteration t + d, for these d. The nearest comes first. */
    readonly distances: readonly bigint[],
    /** Wrap-around may repeat each distance after so many iterations. Undefined if the loop is too short. */
    readonly period: bigint | undefined,
  ) {
    this.kind = distances.length === 0 ? 'independent' : 'fixed';
  }

  /** Such as `independent` or `distance -1`. */
  toString(): string {
    if (this.kind === 'independent') return this.kind;
    return `distance ${this.distances.join(' or ')}${this.period === undefined ? '' : ` modulo ${this.period}`}`;
  }
}

/** A condition to evaluate before the loop. Where it is true, the two accesses do not conflict. */
export class RuntimeCheck<N> {
  /** Tells an answer from a refusal. */
  readonly kind = 'check';

  /** @internal */
  constructor(
    /** The condition, of the builder's `conditionKind`. */
    readonly condition: N,
    private readonly text: string,
  ) {}

  /** The condition, as the host names it. */
  toString(): string {
    return `independent if ${this.text}`;
  }
}
