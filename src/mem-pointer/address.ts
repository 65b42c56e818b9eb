import type { Term } from '../inference/term.js';
import type { TypeInference } from '../inference/type-inference.js';
import { mistake } from '../internal/arguments.js';
import { min, powerOfTwoFactor } from '../internal/integers.js';
import { type Width, widthOf } from '../internal/width.js';
import type { Fact } from '../linear/facts.js';
import type { SumSolver } from '../linear/solver.js';
import { type Atom, type Part, Sum } from '../linear/sum.js';
import { type Access, type AddressBounds, objectSizeOf, offsetOf, sizeOf } from './access.js';
import { referenceIn } from './bases.js';
import type { MemPointerOptions } from './options.js';
import type { Shape, ShapeCache } from './shape.js';

/** What the addresses of one parser share. */
export interface AddressContext<N> extends MemPointerOptions<N> {
  readonly inference: TypeInference<N>;
  readonly solver: SumSolver<N>;
  readonly shapes: ShapeCache<N>;
}

/** The low bits of an address, those in `mask`, are those of its shape plus `constant`. */
export interface LowBits<N> {
  readonly shape: Shape<N>;
  readonly constant: number;
  readonly mask: number;
}

/** Alignments and low bits stop here, so that they are small numbers. */
const SMALL_MODULUS = 1n << 30n;
const WIDEST = widthOf('i64');

/** One access, checked and read as a sum. */
export class Address<N> {
  readonly size: number;
  readonly offset: bigint;
  readonly objectSize: bigint | undefined;
  readonly base: N | undefined;
  /** A bare reference has none, and takes that of the address that it is compared with. */
  readonly ownWidth: Width | undefined;
  /** With the offset. */
  readonly sum: Sum<N>;
  private readonly term: Term<N>;
  /** How many edits the inference had been told of when it was read. */
  private readonly edits: number;
  private knownShape: Shape<N> | undefined = undefined;
  private knownLowBits: LowBits<N> | undefined = undefined;
  private knownNoWrapFacts: readonly Fact<N>[] | undefined = undefined;

  constructor(
    readonly context: AddressContext<N>,
    readonly access: Access<N>,
    term: Term<N>,
  ) {
    const { forms } = context.solver;
    this.size = sizeOf(access);
    this.offset = offsetOf(access);
    this.objectSize = objectSizeOf(access);
    this.term = term;
    this.edits = context.inference.edits;
    this.ownWidth = forms.widthOf(term);
    const { width, size, offset } = this;
    if (size > width.modulus || offset >= width.modulus) {
      throw new RangeError(
        `expected an access within ${width.bits} address bits, got size ${size} at offset ${offset}`,
      );
    }
    this.sum = offset === 0n ? forms.modular(term) : forms.modular(term).shifted(offset).reducedTo(width);
    this.base = access.base ?? referenceIn(this.sum)?.term?.node;
    if (this.objectSize !== undefined && this.base === undefined) {
      throw new TypeError(
        mistake('base', 'the object that an address in raw memory is inBounds of', access.base),
      );
    }
  }

  get width(): Width {
    return this.ownWidth ?? WIDEST;
  }

  get isCurrent(): boolean {
    return this.edits === this.context.inference.edits;
  }

  get hasPromise(): boolean {
    return this.offset !== 0n || this.objectSize !== undefined || this.noWrapFacts.length > 0;
  }

  /** What no-wrap flags add to the form: `12 * i` stays a multiple of 12 only if it does not wrap. */
  get noWrapFacts(): readonly Fact<N>[] {
    const { forms, factFinder } = this.context.solver;
    this.knownNoWrapFacts ??= forms
      .promisedProducts(this.term)
      .flatMap((product) => factFinder.fromPromise(product));
    return this.knownNoWrapFacts;
  }

  get shape(): Shape<N> {
    this.knownShape ??= this.context.shapes.shapeOf(this.sum, this.ownWidth);
    return this.knownShape;
  }

  get lowBits(): LowBits<N> {
    this.knownLowBits ??= this.findLowBits();
    return this.knownLowBits;
  }

  get bounds(): AddressBounds {
    const { term, offset } = this;
    if (term.kind === 'ref') return { lo: offset, hi: this.width.unsignedMax + offset };
    const { ulo, uhi } = this.context.inference.intTypeOfTerm(term);
    return { lo: ulo + offset, hi: uhi + offset };
  }

  get alignment(): number {
    const { solver, referenceAlignment = 1 } = this.context;
    const object = this.objectReference();
    const rest = object === undefined ? this.sum : this.sum.without(object);
    const { modulus, residue } = solver.valuesOf(rest, { width: this.width }).congruence;
    const ofObject = object === undefined ? 0n : BigInt(referenceAlignment);
    return Number(powerOfTwoFactor(modulus | residue | ofObject | SMALL_MODULUS));
  }

  /** The reference in the address, if it is the start of an object: one that was chosen may point into the middle. */
  objectReference(): Atom<N> | undefined {
    const reference = referenceIn(this.sum);
    return reference?.term?.op === 'opaque' ? reference : undefined;
  }

  /** This access as a context sees it now. Atoms mean nothing to another solver, and perhaps not after an edit. */
  in(context: AddressContext<N>): Address<N> {
    const { inference } = context;
    if (context === this.context && this.isCurrent) return this;
    if (this.context.inference.graph !== inference.graph) {
      throw new TypeError('pointer: expected one of the same graph, got one of another');
    }
    return new Address(context, this.access, inference.termOf(this.access.address));
  }

  // A slack adds its least value and a multiple of its step, which vanishes modulo a small enough power of two.
  private findLowBits(): LowBits<N> {
    const { solver, shapes } = this.context;
    const flat = solver.definitions.flatten(this.sum);
    let { constant } = flat;
    let modulus = min(this.width.modulus, SMALL_MODULUS);
    const variables: Part<N>[] = [];
    for (const part of flat === this.sum ? [] : flat.parts) {
      if (part.atom.term !== undefined) variables.push(part);
      else {
        constant += part.scale * part.atom.lo;
        modulus = min(modulus, powerOfTwoFactor(part.scale * part.atom.step));
      }
    }
    const shape = flat === this.sum ? this.shape : shapes.shapeOf(new Sum(0n, variables), this.ownWidth);
    return { shape, constant: Number(constant & (modulus - 1n)), mask: Number(modulus) - 1 };
  }
}
