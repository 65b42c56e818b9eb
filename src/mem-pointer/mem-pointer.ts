import type { Term } from '../inference/term.js';
import { mistake } from '../internal/arguments.js';
import { min, powerOfTwoFactor } from '../internal/integers.js';
import { type Width, widthOf, wrap } from '../internal/width.js';
import { IntegerSet } from '../linear/integer-set.js';
import { LinearForm, type Summand } from '../linear/linear-form.js';
import type { Settled, SumSolver } from '../linear/solver.js';
import type { Atom, Sum } from '../linear/sum.js';
import { type Access, objectSizeOf, offsetOf, sizeOf } from './access.js';
import { Aliasing, mayOverlap } from './aliasing.js';

/** What the host promises of all its objects. */
export interface MemPointerOptions<N> {
  /** Whether two bases are distinct objects, which no access through the one leaves for the other. */
  readonly areDistinct?: (a: N, b: N) => boolean;
  /** A power of two that divides the address of every reference. Default: 1. */
  readonly referenceAlignment?: number;
}

/** What the pointers of one parser share. */
export interface PointerContext<N> extends MemPointerOptions<N> {
  readonly solver: SumSolver<N>;
}

/** No alignment above this is reported, so that it is a small number. */
const MAX_ALIGNMENT = 1n << 30n;

/**
 * An access whose address is `constant` plus the `summands`, modulo the address width.
 *
 * Answers about two pointers hold wherever both addresses are evaluated, within one loop iteration.
 */
export class MemPointer<N> {
  /** How many bytes it touches. */
  readonly size: number;
  /** The object that it accesses: the one that the host named, else the reference in the address. */
  readonly base: N | undefined;
  /** @internal The address with the offset. */
  readonly sum: Sum<N>;
  /** A bare reference has none, and takes that of the pointer that it is compared with. */
  private readonly ownWidth: Width | undefined;
  private readonly term: Term<N>;
  private readonly stamp: number;
  private readonly bytes: bigint;
  private readonly offset: bigint;
  private readonly objectSize: bigint | undefined;

  /** @internal */
  constructor(
    /** @internal */
    readonly context: PointerContext<N>,
    /** What was parsed. */
    readonly access: Access<N>,
    term: Term<N>,
  ) {
    const { forms } = context.solver;
    this.term = term;
    this.stamp = term.stamp;
    this.size = sizeOf(access);
    this.bytes = BigInt(this.size);
    this.offset = offsetOf(access);
    this.objectSize = objectSizeOf(access);
    this.ownWidth = forms.widthOf(term);
    const { bits, modulus } = this.width;
    if (this.bytes > modulus || this.offset >= modulus) {
      const received = `size ${this.size} at offset ${this.offset}`;
      throw new RangeError(`expected an access that fits a ${bits}-bit address space, got ${received}`);
    }
    this.sum = forms.modular(term).shifted(this.offset).reducedTo(this.width);
    this.base = access.base ?? this.reference()?.node;
    if (this.objectSize !== undefined && this.base === undefined) {
      throw new TypeError(
        mistake('base', 'the object that an address in raw memory is inBounds of', access.base),
      );
    }
  }

  /** The constant part of the address, with the offset, as a signed integer. */
  get constant(): bigint {
    return this.sum.constant;
  }

  /** The variable part of the address. A reference is among the variables. */
  get summands(): readonly Summand<N>[] {
    return this.form().summands;
  }

  /** The width of the address: 64 for a bare reference. */
  get addressBits(): number {
    return this.width.bits;
  }

  /** The least and the greatest unsigned address plus the offset, which is not wrapped. */
  get bounds(): { readonly lo: bigint; readonly hi: bigint } {
    const { term, offset } = this;
    if (term.kind === 'ref') return { lo: offset, hi: this.width.unsignedMax + offset };
    const { ulo, uhi } = this.context.solver.forms.inference.intTypeOfTerm(term);
    return { lo: ulo + offset, hi: uhi + offset };
  }

  /** The greatest power of two, up to 2^30, that is known to divide the address. */
  get alignment(): number {
    const { solver, referenceAlignment = 1 } = this.context;
    const aligned = (value: bigint): bigint =>
      value === 0n ? MAX_ALIGNMENT : min(powerOfTwoFactor(value), MAX_ALIGNMENT);
    const reference = this.objectReference();
    const rest = reference === undefined ? this.sum : this.sum.without(reference);
    const { modulus, residue } = solver.valuesOf(rest, { width: this.width }).congruence;
    const ofReference = reference === undefined ? MAX_ALIGNMENT : aligned(BigInt(referenceAlignment));
    return Number(min(ofReference, min(aligned(modulus), aligned(residue))));
  }

  /** All that is known of how `q` lies to this access. */
  aliasing(q: MemPointer<N>): Aliasing {
    if (!this.isCurrent) return adopt(this.context, this).aliasing(q);
    const other = adopt(this.context, q);
    const width = this.widthWith(other);
    const distances = this.distancesTo(other, width);
    return new Aliasing(distances, this.isApartByPromise(other, width), this.bytes, other.bytes, width);
  }

  /** `q` minus this address, as a signed integer of the address width, if it never varies. */
  distanceTo(q: MemPointer<N>): bigint | undefined {
    if (!this.isCurrent) return adopt(this.context, this).distanceTo(q);
    const other = adopt(this.context, q);
    const width = this.widthWith(other);
    return this.plainDistanceTo(other, width) ?? this.distancesTo(other, width).constant;
  }

  /** Whether `q` always starts just where this access ends, modulo the address width. */
  isAdjacentBefore(q: MemPointer<N>): boolean {
    return this.distanceTo(q) === wrap(this.widthWith(q), this.bytes);
  }

  /** Whether the two accesses never share a byte. */
  neverOverlaps(q: MemPointer<N>): boolean {
    if (!this.isCurrent) return adopt(this.context, this).neverOverlaps(q);
    const other = adopt(this.context, q);
    const width = this.widthWith(other);
    const isApart = (distances: IntegerSet): boolean =>
      !mayOverlap(distances, this.bytes, other.bytes, width);
    return this.isApartByPromise(other, width) || isApart(this.distancesTo(other, width, isApart));
  }

  /** Such as `4 bytes at base + 4*i + 16`. */
  toString(): string {
    return `${this.size} byte${this.size === 1 ? '' : 's'} at ${this.form()}`;
  }

  /** @internal */
  get width(): Width {
    return this.ownWidth ?? widthOf('i64');
  }

  /** @internal */
  hasBaseDistinctFrom({ base }: MemPointer<N>): boolean {
    if (this.base === undefined || base === undefined || this.base === base) return false;
    return this.context.areDistinct?.(this.base, base) === true;
  }

  /** @internal Whether nothing in the address has been invalidated since it was parsed. */
  get isCurrent(): boolean {
    return this.term.stamp === this.stamp;
  }

  private plainDistanceTo(q: MemPointer<N>, width: Width): bigint | undefined {
    return this.sum.hasPartsOf(q.sum) ? wrap(width, q.sum.constant - this.sum.constant) : undefined;
  }

  private distancesTo(q: MemPointer<N>, width: Width, isSettled?: Settled): IntegerSet {
    const distance = this.plainDistanceTo(q, width);
    if (distance !== undefined) return IntegerSet.of(distance, distance);
    const given = this.givenDistances(q, width);
    return this.context.solver.valuesOf(q.sum.minus(this.sum), { width, given, isSettled });
  }

  /** What the two places allow, whatever the forms say. */
  private givenDistances(q: MemPointer<N>, width: Width): IntegerSet | undefined {
    if (this.objectSize !== undefined && q.objectSize !== undefined && this.base === q.base) {
      return IntegerSet.of(this.bytes - this.objectSize, q.objectSize - q.bytes);
    }
    if (this.offset === 0n && q.offset === 0n) return undefined;
    // An offset does not wrap, so each access starts between its lower bound and the last address.
    const [from, to] = [this.bounds, q.bounds];
    return IntegerSet.of(to.lo - min(from.hi, width.unsignedMax), min(to.hi, width.unsignedMax) - from.lo);
  }

  private isApartByPromise(q: MemPointer<N>, width: Width): boolean {
    if (this.hasBaseDistinctFrom(q)) return true;
    if (this.objectSize === undefined || q.objectSize === undefined || this.base === q.base) return false;
    // Each access stays in its object. Either those are two, or the references are equal and cancel.
    const [own, other] = [this.objectReference(), q.objectReference()];
    if (own === undefined || other === undefined) return false;
    const given = IntegerSet.of(this.bytes - this.objectSize, q.objectSize - q.bytes);
    const inOneObject = this.context.solver.valuesOf(q.sum.without(other).minus(this.sum.without(own)), {
      width,
      given,
    });
    return !mayOverlap(inOneObject, this.bytes, q.bytes, width);
  }

  /** The part of the address that is its base, if that is a reference to the start of an object. */
  private objectReference(): Atom<N> | undefined {
    const { base } = this;
    const part = this.sum.parts.find(({ scale, atom }) => scale === 1n && atom.term?.node === base);
    return part?.atom.term?.kind === 'ref' && isObject(part.atom.term) ? part.atom : undefined;
  }

  /** The one reference in the address. */
  private reference(): Term<N> | undefined {
    const references = this.sum.parts.filter(({ atom }) => atom.term?.kind === 'ref');
    return references.length === 1 && references[0]?.scale === 1n ? references[0].atom.term : undefined;
  }

  private form(): LinearForm<N> {
    return new LinearForm(this.context.solver.forms.inference.graph, this.sum);
  }

  /** @internal */
  widthWith(q: MemPointer<N>): Width {
    if (this.ownWidth === undefined) return q.width;
    if (q.ownWidth === undefined || q.ownWidth === this.ownWidth) return this.ownWidth;
    throw new TypeError(`expected addresses of one width, got ${this.ownWidth.kind} and ${q.ownWidth.kind}`);
  }
}

/** The same access as the parser of this context sees it. Atoms mean nothing outside their own solver. */
export function adopt<N>(context: PointerContext<N>, pointer: MemPointer<N>): MemPointer<N> {
  if (pointer?.context === context && pointer.isCurrent) return pointer;
  const { inference } = context.solver.forms;
  if (pointer?.context?.solver.forms.inference.graph !== inference.graph) {
    throw new TypeError(mistake('pointer', 'a MemPointer of the same graph', pointer));
  }
  return new MemPointer(context, pointer.access, inference.termOf(pointer.access.address));
}

/** A reference that was chosen among others may be an `offset` into the middle of an object. */
function isObject<N>(reference: Term<N>): boolean {
  return reference.op !== 'select' && reference.op !== 'phi';
}
