import { INSPECT } from '../internal/inspect.js';
import { type Width, wrap } from '../internal/width.js';
import type { IntegerSet } from '../linear/integer-set.js';

/** Whether an access of `sizeQ` bytes can overlap one of `sizeP` bytes that is a distance plus `shift` before it. */
export function mayOverlap(
  distances: IntegerSet,
  sizeP: number,
  sizeQ: number,
  width: Width,
  shift = 0n,
): boolean {
  const lo = wrap(width, BigInt(1 - sizeQ) - shift);
  const hi = lo + BigInt(sizeP - 1) + BigInt(sizeQ - 1);
  return (
    distances.intersects(lo, hi) || (hi > width.max && distances.intersects(width.min, hi - width.modulus))
  );
}

/**
 * All that is known of how an access q lies to an access p. A predicate is true only if it always holds,
 * so false means "not proved".
 */
export class Aliasing {
  /** @internal */
  constructor(
    /** The values of q - p, as signed integers of the address width. */
    readonly distances: IntegerSet,
    /** Whether the host's promises about objects keep the two apart, whatever their distance. */
    readonly isApartByPromise: boolean,
    private readonly sizeP: number,
    private readonly sizeQ: number,
    private readonly width: Width,
  ) {}

  /** q - p, if it never varies. */
  get distance(): bigint | undefined {
    return this.distances.constant;
  }

  /** Both start at the same byte. */
  get isSameAddress(): boolean {
    return this.distance === 0n;
  }

  /** q starts just where p ends. */
  get isAdjacentBefore(): boolean {
    return this.isAlwaysWithin(this.sizeP, this.sizeP);
  }

  /** p starts just where q ends. */
  get isAdjacentAfter(): boolean {
    return this.isAlwaysWithin(-this.sizeQ, -this.sizeQ);
  }

  /** They share no byte. */
  get neverOverlaps(): boolean {
    return this.isApartByPromise || !mayOverlap(this.distances, this.sizeP, this.sizeQ, this.width);
  }

  /** They share at least one byte. */
  get alwaysOverlaps(): boolean {
    return this.isAlwaysWithin(1 - this.sizeQ, this.sizeP - 1);
  }

  /** Every byte of q is a byte of p. */
  get contains(): boolean {
    return this.isAlwaysWithin(0, this.sizeP - this.sizeQ);
  }

  /** Every byte of p is a byte of q. */
  get isContained(): boolean {
    return this.isAlwaysWithin(this.sizeP - this.sizeQ, 0);
  }

  /** Such as `never overlaps: q - p is {-1020, 4}`. */
  toString(): string {
    if (this.isApartByPromise) return 'never overlaps: by the promises about objects';
    const { distances, width } = this;
    const known = `${distances}` === `${width.min}..${width.max}` ? 'anything' : distances;
    return `${this.verdict()}: q - p is ${known}`;
  }

  /** @internal */
  [INSPECT](): string {
    return this.toString();
  }

  private verdict(): string {
    if (this.isAdjacentBefore || this.isAdjacentAfter) return 'adjacent';
    if (this.neverOverlaps) return 'never overlaps';
    return this.alwaysOverlaps ? 'always overlaps' : 'may overlap';
  }

  private isAlwaysWithin(lo: number, hi: number): boolean {
    const { distances, width } = this;
    const isWithin = (shift: bigint): boolean => distances.lo + shift >= lo && distances.hi + shift <= hi;
    return isWithin(0n) || isWithin(width.modulus) || isWithin(-width.modulus);
  }
}
