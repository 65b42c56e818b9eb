import { shiftAmount } from '../graph/int-semantics.js';
import type { Term } from '../inference/term.js';
import type { TermTable } from '../inference/term-table.js';
import type { TypeInference } from '../inference/type-inference.js';
import { abs, ceilDiv, floorDiv } from '../internal/integers.js';
import type { Signedness } from '../internal/kind.js';
import { type Width, widthOf } from '../internal/width.js';
import { lowestBit } from '../internal/word.js';
import type { IntType } from '../type/int-type.js';
import { linearBitwise } from './bitwise.js';
import { armsOf, linearOperandCount, operandsWithin } from './operands.js';
import { Atom, Sum } from './sum.js';

/** A term whose form would have more variables than this becomes a variable itself. */
const MAX_VARIABLES = 16;

interface Entry<N> {
  /** Congruent to the term, modulo its width. Its atoms are all signed readings of terms. */
  readonly form: Sum<N>;
  /** Whether the form says more than "the term is itself". */
  readonly isLinear: boolean;
  /** The width of the arithmetic. A bare reference has none. */
  readonly width: Width | undefined;
  signed: Sum<N> | undefined;
  unsigned: Sum<N> | undefined;
  /** Whether the form was made from a product that is promised not to wrap. */
  readonly hasPromisedProduct: boolean;
}

/**
 * The sums that terms are equal to. Wrapping arithmetic is a ring, so a form modulo the width is always
 * exact; whether it also holds over the integers is decided from intervals, only where someone asks.
 */
export class Forms<N> {
  private readonly entries: TermTable<N, Entry<N>>;

  constructor(readonly inference: TypeInference<N>) {
    this.entries = inference.createTable();
  }

  /** A sum that is congruent to an integer or a reference, modulo its width. */
  modular(term: Term<N>): Sum<N> {
    return term.op === 'const' ? new Sum(this.typeOf(term).lo) : this.entryOf(term).form;
  }

  /** Whether `modular` looks into the term. */
  isLinear(term: Term<N>): boolean {
    return this.entryOf(term).isLinear;
  }

  /** The width of an integer, or of the offsets that were added to a reference. */
  widthOf(term: Term<N>): Width | undefined {
    return this.entryOf(term).width;
  }

  /** A sum that equals an integer term under a reading: an atom of its own, if the term may wrap. */
  exact(term: Term<N>, reading: Signedness): Sum<N> {
    const entry = this.entryOf(term);
    if (reading === 'signed')
      entry.signed ??= this.unwrap(term, entry, reading) ?? this.atomFor(term, reading);
    else entry.unsigned ??= this.unwrap(term, entry, reading) ?? this.unsignedFromSigned(term);
    return entry[reading] as Sum<N>;
  }

  /** The power of two by which a shift multiplies or divides, if its count never varies. */
  powerOfShift(shift: Term<N>): bigint | undefined {
    const count = shift.input(1);
    const { constant, isConstant } = this.modular(count);
    return isConstant ? 1n << shiftAmount(widthOf(shift.kind), widthOf(count.kind), constant) : undefined;
  }

  /** The products inside the form of a term that are promised not to wrap. The form itself forgets that. */
  promisedProducts(term: Term<N>): Term<N>[] {
    const linearOperands = (outer: Term<N>): readonly Term<N>[] =>
      this.isLinear(outer) ? outer.inputs.slice(0, linearOperandCount(outer)) : [];
    return this.entryOf(term).hasPromisedProduct
      ? operandsWithin(term, linearOperands).filter(isPromisedProduct)
      : [];
  }

  private entryOf(root: Term<N>): Entry<N> {
    const known = this.entries.get(root);
    if (known !== undefined) return known;
    // Forms never cross a phi, and every cycle has one, so this walk ends.
    const waiting: Term<N>[] = [];
    for (let term = root; ; ) {
      const missing = this.missingOperand(term);
      if (missing !== undefined) {
        waiting.push(term);
        term = missing;
        continue;
      }
      const entry = this.createEntry(term);
      this.entries.set(term, entry);
      if (term === root) return entry;
      term = waiting.pop() as Term<N>;
    }
  }

  private missingOperand(term: Term<N>): Term<N> | undefined {
    const count = linearOperandCount(term);
    for (let index = 0; index < count; index++) {
      const input = term.input(index);
      if (input.op !== 'const' && this.entries.get(input) === undefined) return input;
    }
    return undefined;
  }

  private createEntry(term: Term<N>): Entry<N> {
    const width = term.kind === 'ref' ? this.addressWidth(term) : widthOf(term.kind);
    const combined = linearOperandCount(term) > 0 ? this.combine(term, width) : undefined;
    if (combined === undefined || combined.parts.length > MAX_VARIABLES) {
      const form = term.kind === 'ref' ? referenceAtom(term) : this.atomFor(term, 'signed');
      return { form, isLinear: false, width, signed: form, unsigned: undefined, hasPromisedProduct: false };
    }
    const form = width === undefined ? combined : combined.reducedTo(width);
    const hasPromisedProduct =
      isPromisedProduct(term) ||
      term.inputs.some(
        (input, index) => index < linearOperandCount(term) && this.entries.get(input)?.hasPromisedProduct,
      );
    const entry: Entry<N> = {
      form,
      isLinear: true,
      width,
      signed: undefined,
      unsigned: undefined,
      hasPromisedProduct,
    };
    if (term.noWrap !== undefined) this.applyNoWrap(term, entry);
    return entry;
  }

  private addressWidth(term: Term<N>): Width | undefined {
    if (linearOperandCount(term) === 1) return this.widthOf(term.input(0));
    const offset = operandsWithin(term, armsOf).find(({ op }) => op === 'offset');
    return offset && widthOf(offset.input(1).kind);
  }

  /** The form of a term from those of its operands, if the operation is linear in them. */
  private combine(term: Term<N>, width: Width | undefined): Sum<N> | undefined {
    const a = term.input(0);
    const b = term.input(term.inputs.length - 1);
    switch (term.op) {
      case 'offset':
        // The form of a reference says nothing of the bits above its own width.
        return (this.widthOf(a) ?? width) === width ? this.modular(a).plus(this.modular(b)) : undefined;
      case 'add':
      case 'sub':
      case 'mul':
      case 'shl':
        return this.arithmetic(term, this.modular(a), this.modular(b));
      case 'neg':
        return this.modular(a).times(-1n);
      case 'not':
        return this.modular(a).times(-1n).shifted(-1n);
      case 'and':
      case 'or':
      case 'xor': {
        const [typeA, typeB] = [this.typeOf(a), this.typeOf(b)];
        const linear = linearBitwise(term.op, width as Width, typeA, typeB);
        return (
          linear && this.modular(a).times(linear.a).plus(this.modular(b), linear.b).shifted(linear.constant)
        );
      }
      case 'sext':
        return this.exact(a, 'signed');
      case 'zext':
        return withoutUnsignedAtoms(this.exact(a, 'unsigned'));
      case 'copy':
        // A cast that narrows the type stays a variable, so that its range is not lost.
        return term.kind === 'ref' || this.typeOf(term).equals(this.typeOf(a)) ? this.modular(a) : undefined;
      default:
        return this.modular(a);
    }
  }

  private arithmetic(term: Term<N>, a: Sum<N>, b: Sum<N>): Sum<N> | undefined {
    if (term.op === 'sub') return a.minus(b);
    if (term.op === 'mul')
      return b.isConstant ? a.times(b.constant) : a.isConstant ? b.times(a.constant) : undefined;
    if (term.op !== 'shl') return a.plus(b);
    const factor = this.powerOfShift(term);
    return factor === undefined ? undefined : a.times(factor);
  }

  // The promise covers this one operation on the values of its operands, which may themselves have wrapped.
  private applyNoWrap(term: Term<N>, entry: Entry<N>): void {
    const [a, b] = term.inputs as [Term<N>, Term<N>];
    for (const reading of ['signed', 'unsigned'] as const) {
      if (term.noWrap !== reading && term.noWrap !== 'both') continue;
      const exact = this.arithmetic(term, this.exact(a, reading), this.exact(b, reading));
      if (exact !== undefined && isSmall(exact)) entry[reading] = exact;
    }
  }

  // The value is the form plus a multiple of the modulus. If only one multiple can bring the form into
  // the range of the value, it is always that one, however the operations in between wrapped.
  private unwrap(term: Term<N>, { form, width }: Entry<N>, reading: Signedness): Sum<N> | undefined {
    const { min, max, modulus } = width as Width;
    const { lo, hi } = form;
    if (lo >= (reading === 'signed' ? min : 0n) && hi <= max) return form;
    const windowStart = reading === 'signed' ? min : 0n;
    const lap = floorDiv(lo - windowStart, modulus) * modulus;
    if (hi - lap < windowStart + modulus) return form.shifted(-lap);
    const range = rangeOf(this.typeOf(term), reading);
    const first = ceilDiv(range.lo - hi, modulus);
    return first === floorDiv(range.hi - lo, modulus) ? form.shifted(first * modulus) : undefined;
  }

  private unsignedFromSigned(term: Term<N>): Sum<N> {
    const { lo, hi, width } = this.typeOf(term);
    if (lo < 0n && hi >= 0n) return this.atomFor(term, 'unsigned');
    return this.exact(term, 'signed').shifted(lo < 0n ? width.modulus : 0n);
  }

  private atomFor(term: Term<N>, reading: Signedness): Sum<N> {
    const type = this.typeOf(term);
    const { lo, hi } = rangeOf(type, reading);
    if (lo === hi) return new Sum(lo);
    const step = abs(lowestBit(~(type.zeroBits | type.oneBits)));
    return Sum.of(new Atom(term, reading, lo, hi, step));
  }

  private typeOf(term: Term<N>): IntType {
    return this.inference.intTypeOfTerm(term);
  }
}

function isPromisedProduct<N>({ op, noWrap }: Term<N>): boolean {
  return noWrap !== undefined && (op === 'mul' || op === 'shl');
}

/** The bounds of a type under a reading. */
export function rangeOf(type: IntType, reading: Signedness): { readonly lo: bigint; readonly hi: bigint } {
  return reading === 'signed' ? type : { lo: type.ulo, hi: type.uhi };
}

/** The sum, if it can be shown to users, to whom every variable is read as signed. */
export function withoutUnsignedAtoms<N>(sum: Sum<N>): Sum<N> | undefined {
  return sum.parts.some(({ atom }) => atom.reading === 'unsigned') ? undefined : sum;
}

/** Promises that cannot all be kept would otherwise let coefficients grow with the depth of the graph. */
function isSmall<N>({ constant, parts }: Sum<N>): boolean {
  const limit = 1n << 128n;
  return (
    parts.length <= MAX_VARIABLES && abs(constant) < limit && parts.every(({ scale }) => abs(scale) < limit)
  );
}

function referenceAtom<N>(term: Term<N>): Sum<N> {
  const { min, max } = widthOf('i64');
  return Sum.of(new Atom(term, 'signed', min, max, 1n));
}
