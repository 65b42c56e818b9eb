import type { Term } from '../inference/term.js';
import type { Signedness } from '../internal/kind.js';
import { fitsSigned, type Width, wrap } from '../internal/width.js';
import type { Definition } from './definitions.js';
import type { Fact } from './facts.js';

/**
 * An unknown integer, compared by identity. It is the value of a term under a reading, or, without a
 * term, a slack: whatever makes some equation exact, such as the multiple of 2^32 that a sum lost.
 */
export class Atom<N> {
  // What has been derived of the atom. It is derived once, so that its slacks cancel wherever it recurs.
  definition: Definition<N> | 'none' | undefined = undefined;
  expansion: Sum<N> | undefined = undefined;
  facts: readonly Fact<N>[] | undefined = undefined;

  /** Its values are among `lo`, `lo + step`, ... up to `hi`. */
  constructor(
    readonly term: Term<N> | undefined,
    readonly reading: Signedness,
    readonly lo: bigint,
    readonly hi: bigint,
    readonly step: bigint,
  ) {}
}

/** A multiple of an atom. The scale is never zero. */
export interface Part<N> {
  readonly scale: bigint;
  readonly atom: Atom<N>;
}

const NO_PARTS: readonly never[] = [];

/**
 * A constant plus multiples of distinct atoms, over the unbounded integers.
 *
 * Parts keep the order in which operands brought them, so that nothing depends on the order of queries.
 */
export class Sum<N> {
  constructor(
    readonly constant: bigint,
    readonly parts: readonly Part<N>[] = NO_PARTS,
  ) {}

  static of<N>(atom: Atom<N>): Sum<N> {
    return new Sum(0n, [{ scale: 1n, atom }]);
  }

  /** A new unknown that runs from `lo` to `hi` in steps, or its only value. */
  static slack<N>(lo: bigint, hi: bigint, step = 1n): Sum<N> {
    return lo === hi ? new Sum(lo) : Sum.of(new Atom<N>(undefined, 'signed', lo, hi, step));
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

  partOf(atom: Atom<N>): Part<N> | undefined {
    for (const part of this.parts) if (part.atom === atom) return part;
    return undefined;
  }

  scaleOf(atom: Atom<N>): bigint {
    return this.partOf(atom)?.scale ?? 0n;
  }

  /** Whether the two have the same parts in the same order, so that a search treats them alike. */
  hasPartsOf({ parts }: Sum<N>): boolean {
    if (this.parts.length !== parts.length) return false;
    for (let index = 0; index < parts.length; index++) {
      const [own, other] = [this.parts[index] as Part<N>, parts[index] as Part<N>];
      if (own.atom !== other.atom || own.scale !== other.scale) return false;
    }
    return true;
  }

  withConstant(constant: bigint): Sum<N> {
    return constant === this.constant ? this : new Sum(constant, this.parts);
  }

  shifted(offset: bigint): Sum<N> {
    return this.withConstant(this.constant + offset);
  }

  times(factor: bigint): Sum<N> {
    if (factor === 1n) return this;
    const parts = factor === 0n ? [] : this.parts.map(({ scale, atom }) => ({ scale: scale * factor, atom }));
    return new Sum(this.constant * factor, parts);
  }

  /** This sum plus `factor` times the other. */
  plus(other: Sum<N>, factor = 1n): Sum<N> {
    const constant = this.constant + (factor === 1n ? other.constant : factor * other.constant);
    if (other.isConstant || factor === 0n) return this.withConstant(constant);
    const added = other.times(factor).parts;
    if (!added.some(({ atom }) => this.partOf(atom) !== undefined))
      return new Sum(constant, this.parts.concat(added));
    const parts: Part<N>[] = [];
    for (const part of this.parts) {
      const twin = other.partOf(part.atom);
      const merged = twin === undefined ? part : { scale: part.scale + factor * twin.scale, atom: part.atom };
      if (merged.scale !== 0n) parts.push(merged);
    }
    for (const part of added) if (this.partOf(part.atom) === undefined) parts.push(part);
    return new Sum(constant, trimmed(parts));
  }

  minus(other: Sum<N>): Sum<N> {
    return this.plus(other, -1n);
  }

  /** This sum with `value` in the place of the atom. */
  substitute(atom: Atom<N>, value: Sum<N>): Sum<N> {
    const scale = this.scaleOf(atom);
    return scale === 0n ? this : this.without(atom).plus(value, scale);
  }

  /** This sum with each atom replaced by its value, where it is given one. It is the same object if none is. */
  rewritten(valueFor: (atom: Atom<N>) => Sum<N> | undefined): Sum<N> {
    if (this.parts.every(({ atom }) => valueFor(atom) === undefined)) return this;
    const kept: Part<N>[] = [];
    let replaced: Sum<N> | undefined;
    for (const part of this.parts) {
      const value = valueFor(part.atom);
      if (value === undefined) kept.push(part);
      else replaced = replaced?.plus(value, part.scale) ?? value.times(part.scale);
    }
    return replaced === undefined ? this : new Sum(this.constant, kept).plus(replaced);
  }

  without(atom: Atom<N>): Sum<N> {
    return new Sum(
      this.constant,
      this.parts.filter((part) => part.atom !== atom),
    );
  }

  /** A congruent sum whose coefficients are signed values of the width. */
  reducedTo(width: Width): Sum<N> {
    let isReduced = fitsSigned(width, this.constant);
    for (const { scale } of this.parts) isReduced &&= fitsSigned(width, scale);
    if (isReduced) return this;
    const parts = this.parts.map(({ scale, atom }) => ({ scale: wrap(width, scale), atom }));
    return new Sum(wrap(width, this.constant), trimmed(parts.filter((part) => part.scale !== 0n)));
  }
}

/** An array that grew keeps room for 16 more elements, which is more than the rest of a cached sum takes. */
function trimmed<N>(parts: readonly Part<N>[]): readonly Part<N>[] {
  return parts.slice();
}
