import { mistake } from '../internal/arguments.js';
import { INSPECT } from '../internal/inspect.js';
import { wrap } from '../internal/width.js';
import { LinearForm, type Summand } from '../linear/linear-form.js';
import type { Access, AddressBounds } from './access.js';
import type { Address } from './address.js';
import { Aliasing } from './aliasing.js';
import {
  areApart,
  areApartByPromise,
  areApartInLowBits,
  commonWidth,
  distancesBetween,
  plainDistance,
} from './relation.js';

/**
 * An access whose address is `constant` plus the `summands`, modulo the address width.
 *
 * Answers about two pointers hold wherever both accesses happen, within one loop iteration. A pointer
 * follows the edits that its inference is told of, for as long as the nodes that its access names live.
 */
export class MemPointer<N> {
  /** @internal */
  constructor(private address: Address<N>) {}

  /** @internal The address as the graph now stands. Nothing may be derived from an older one. */
  get parsed(): Address<N> {
    if (!this.address.isCurrent) this.address = this.address.in(this.address.context);
    return this.address;
  }

  /** What was parsed. */
  get access(): Access<N> {
    return this.address.access;
  }

  /** How many bytes it touches. */
  get size(): number {
    return this.address.size;
  }

  /** The object that it accesses: the one that the host named, else the reference in the address. */
  get base(): N | undefined {
    return this.parsed.base;
  }

  /** The constant part of the address, with the offset, as a signed integer. */
  get constant(): bigint {
    return this.parsed.sum.constant;
  }

  /** The variable part of the address. A reference is among the variables. */
  get summands(): readonly Summand<N>[] {
    return this.form().summands;
  }

  /** The width of the address: 64 for a bare reference. */
  get addressBits(): number {
    return this.parsed.width.bits;
  }

  /** The least and the greatest unsigned address plus the offset, which is not wrapped. */
  get bounds(): AddressBounds {
    return this.parsed.bounds;
  }

  /** The greatest power of two, up to 2^30, that is known to divide the address. */
  get alignment(): number {
    return this.parsed.alignment;
  }

  /** All that is known of how `q` lies to this access. */
  aliasing(q: MemPointer<N>): Aliasing {
    const from = this.parsed;
    const to = addressOf(q).in(from.context);
    return new Aliasing(
      distancesBetween(from, to),
      areApartByPromise(from, to),
      from.size,
      to.size,
      commonWidth(from, to),
    );
  }

  /** `q` minus this address, as a signed integer of the address width, if it never varies. */
  distanceTo(q: MemPointer<N>): bigint | undefined {
    return plainDistance(this.parsed, addressOf(q)) ?? this.aliasing(q).distance;
  }

  /** Whether `q` always starts just where this access ends, modulo the address width. */
  isAdjacentBefore(q: MemPointer<N>): boolean {
    return this.distanceTo(q) === wrap(commonWidth(this.parsed, q.parsed), BigInt(this.size));
  }

  /** Whether the two accesses never share a byte. */
  neverOverlaps(q: MemPointer<N>): boolean {
    const from = this.parsed;
    const to = addressOf(q);
    return areApartInLowBits(from, to) || areApart(from, to.in(from.context));
  }

  /** Such as `4 bytes at base + 4*i + 16`. */
  toString(): string {
    return `${this.size} byte${this.size === 1 ? '' : 's'} at ${this.form()}`;
  }

  /** @internal */
  [INSPECT](): string {
    return this.toString();
  }

  private form(): LinearForm<N> {
    const { context, sum } = this.parsed;
    return new LinearForm(context.inference.graph, sum);
  }
}

/** What a pointer that a user passed was parsed to. */
export function addressOf<N>(pointer: MemPointer<N>): Address<N> {
  const address = pointer?.parsed;
  if (address === undefined) throw new TypeError(mistake('pointer', 'a MemPointer', pointer));
  return address;
}
