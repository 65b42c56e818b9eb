import { mistake } from '../internal/arguments.js';
import { wrap } from '../internal/width.js';
import { LinearForm, type Summand } from '../linear/linear-form.js';
import type { Access } from './access.js';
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
 * Answers about two pointers hold wherever both addresses are evaluated, within one loop iteration.
 * After an edit that changes the value of an address, parse it again.
 */
export class MemPointer<N> {
  /** @internal */
  constructor(
    /** @internal */
    readonly parsed: Address<N>,
  ) {}

  /** What was parsed. */
  get access(): Access<N> {
    return this.parsed.access;
  }

  /** How many bytes it touches. */
  get size(): number {
    return this.parsed.size;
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
  get bounds(): { readonly lo: bigint; readonly hi: bigint } {
    return this.current().bounds;
  }

  /** The greatest power of two, up to 2^30, that is known to divide the address. */
  get alignment(): number {
    return this.current().alignment;
  }

  /** All that is known of how `q` lies to this access. */
  aliasing(q: MemPointer<N>): Aliasing {
    const from = this.current();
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
    if (areApartInLowBits(this.parsed, addressOf(q))) return true;
    return areApart(this.current(), q.parsed.in(this.parsed.context));
  }

  /** Such as `4 bytes at base + 4*i + 16`. */
  toString(): string {
    return `${this.size} byte${this.size === 1 ? '' : 's'} at ${this.form()}`;
  }

  private current(): Address<N> {
    return this.parsed.in(this.parsed.context);
  }

  private form(): LinearForm<N> {
    return new LinearForm(this.parsed.context.solver.forms.inference.graph, this.parsed.sum);
  }
}

/** What a pointer that a user passed was parsed to. */
export function addressOf<N>(pointer: MemPointer<N>): Address<N> {
  if (pointer?.parsed === undefined) throw new TypeError(mistake('pointer', 'a MemPointer', pointer));
  return pointer.parsed;
}
