import type { Term } from '../inference/term.js';
import type { Signedness } from '../internal/kind.js';
import { type Width, wrap } from '../internal/width.js';

/** The integers `lo`, `lo + step`, ... up to `hi`. */
export interface Progression {
  readonly lo: bigint;
  readonly hi: bigint;
  readonly step: bigint;
}

/**
 * An unknown integer, compared by identity. It is the value of a term under a reading, or, without a
 * term, a slack: whatever makes some equation exact, such as the multiple of 2^32 that a sum lost.
 */
export interface Atom<N> extends Progression {
  readonly term: Term<N> | undefined;
  readonly reading: Signedness;
}

/** A multiple of an atom. The scale is never zero. */
export interface Part<N> {
  readonly scale: bigint;
  readonly atom: Atom<N>;
}

/**
 * A constant plus multiples of distinct atoms, over the unbounded integers.
 *
 * Parts keep the order in which operands brought them, so that nothing depends on the order of queries.
 */
export class Sum<N> {
  constructor(
    readonly constant: bigint,
    readonly parts: readonly Part<N>[] = [],
  ) {}

  static of<N>(atom: Atom<N>): Sum<N> {
    return new Sum(0n, [{ scale: 1n, atom }]);
  }

  /** A new unknown that takes the values of the progression, or its only value. */
  static slack<N>(lo: bigint, hi: bigint, step = 1n): Sum<N> {
    return lo === hi ? new Sum(lo) : Sum.of({ term: undefined, reading: 'signed', lo, hi, step });
  }

  get isConstant(): boolean {
    return this.parts.length === 0;
  }

  /** The least value, taking the atoms to be independent. */
  get lo(): bigint {
    let least = this.constant;
    for (const { scale, atom } of this.parts) least += scale * (scale < 0n ? atom.hi : atom.lo);
    return least;
  }

  /** The greatest value, taking the atoms to be independent. */
  get hi(): bigint {
    let greatest = this.constant;
    for (const { scale, atom } of this.parts) greatest += scale * (scale < 0n ? atom.lo : atom.hi);
    return greatest;
  }

  scaleOf(atom: Atom<N>): bigint {
    for (const part of this.parts) if (part.atom === atom) return part.scale;
    return 0n;
  }

  /** Whether the two differ at most in their constants. */
  hasPartsOf(other: Sum<N>): boolean {
    if (this.parts.length !== other.parts.length) return false;
    for (const { scale, atom } of this.parts) if (other.scaleOf(atom) !== scale) return false;
    return true;
  }

  shifted(offset: bigint): Sum<N> {
    return offset === 0n ? this : new Sum(this.constant + offset, this.parts);
  }

  times(factor: bigint): Sum<N> {
    if (factor === 1n) return this;
    const parts = factor === 0n ? [] : this.parts.map(({ scale, atom }) => ({ scale: scale * factor, atom }));
    return new Sum(this.constant * factor, parts);
  }

  /** This sum plus `factor` times the other. */
  plus(other: Sum<N>, factor = 1n): Sum<N> {
    const constant = this.constant + factor * other.constant;
    if (other.isConstant || factor === 0n) return new Sum(constant, this.parts);
    const parts: Part<N>[] = [];
    for (const part of this.parts) {
      const added = other.scaleOf(part.atom);
      const scale = added === 0n ? part.scale : part.scale + factor * added;
      if (scale !== 0n) parts.push(added === 0n ? part : { scale, atom: part.atom });
    }
    for (const part of other.parts) {
      if (this.scaleOf(part.atom) !== 0n) continue;
      parts.push(factor === 1n ? part : { scale: factor * part.scale, atom: part.atom });
    }
    return new Sum(constant, parts);
  }

  minus(other: Sum<N>): Sum<N> {
    return this.plus(other, -1n);
  }

  /** This sum with `value` in the place of the atom. */
  substitute(atom: Atom<N>, value: Sum<N>): Sum<N> {
    const scale = this.scaleOf(atom);
    return scale === 0n ? this : this.without(atom).plus(value, scale);
  }

  without(atom: Atom<N>): Sum<N> {
    return new Sum(
      this.constant,
      this.parts.filter((part) => part.atom !== atom),
    );
  }

  /** A congruent sum whose coefficients are signed values of the width. */
  reducedTo(width: Width): Sum<N> {
    const fits = (value: bigint): boolean => value >= width.min && value <= width.max;
    if (fits(this.constant) && this.parts.every((part) => fits(part.scale))) return this;
    const parts = this.parts.map(({ scale, atom }) => ({ scale: wrap(width, scale), atom }));
    return new Sum(
      wrap(width, this.constant),
      parts.filter((part) => part.scale !== 0n),
    );
  }
}
