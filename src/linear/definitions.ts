import type { Term } from '../inference/term.js';
import { abs, ceilDiv, floorDiv } from '../internal/integers.js';
import { widthOf } from '../internal/width.js';
import { bitwiseWithSlack } from './bitwise.js';
import type { Forms } from './forms.js';
import { type Atom, Sum } from './sum.js';

/** How many definitions deep an atom is looked into, and how many atoms the result may have. */
export const MAX_DEPTH = 8;
export const MAX_PARTS = 32;
/** How many pi nodes and casts in a row count as one definition. */
const MAX_CASTS = 32;

/** What an atom equals, over the integers. */
export interface Definition<N> {
  readonly value: Sum<N>;
  /** Where the atom is a sum brought into a range: `value` is that sum plus a multiple of a modulus. */
  readonly wrapped?: { readonly inner: Sum<N>; readonly multiple: Sum<N> };
}

/** Looks into the atoms that are not linear but nearly so: wrapped sums, masks, remainders and casts. */
export class Definitions<N> {
  constructor(private readonly forms: Forms<N>) {}

  /** The definition of an atom, if it has one. */
  of(atom: Atom<N>): Definition<N> | undefined {
    atom.definition ??= (atom.term && this.define(atom, atom.term)) ?? 'none';
    return atom.definition === 'none' ? undefined : atom.definition;
  }

  /** The sum with one layer of definitions put in, or undefined if there is none or it grows too large. */
  expandOnce(sum: Sum<N>): Sum<N> | undefined {
    const expanded = sum.rewritten((atom) => this.of(atom)?.value);
    return expanded === sum || expanded.parts.length > MAX_PARTS ? undefined : expanded;
  }

  /** An equal sum without definable atoms. Such sums share one vocabulary, so their atoms cancel. */
  flatten(sum: Sum<N>): Sum<N> {
    return sum.rewritten((atom) => this.of(atom) && this.expansionOf(atom));
  }

  private expansionOf(atom: Atom<N>): Sum<N> {
    if (atom.expansion !== undefined) return atom.expansion;
    let sum = this.of(atom)?.value ?? Sum.of(atom);
    for (let depth = 1; depth < MAX_DEPTH; depth++) {
      const next = this.expandOnce(sum);
      if (next === undefined) break;
      sum = next;
    }
    atom.expansion = sum;
    return sum;
  }

  private define(atom: Atom<N>, term: Term<N>): Definition<N> | undefined {
    if (term.kind === 'ref') return undefined;
    const { forms } = this;
    const { modulus } = widthOf(term.kind);
    const origin = castsOf(term).at(-1)?.input(0);
    if (origin !== undefined) return { value: forms.exact(origin, atom.reading) };
    if (atom.reading === 'unsigned') return this.defineUnsigned(atom, term, modulus);
    if (forms.isLinear(term)) return residue(atom, forms.modular(term), modulus);
    const [a, b] = term.inputs as [Term<N>, Term<N>];
    switch (term.op) {
      case 'zext':
        return { value: forms.exact(a, 'unsigned') };
      case 'and':
      case 'or':
      case 'xor': {
        const operand = (input: Term<N>) => ({
          type: forms.inference.intTypeOfTerm(input),
          value: forms.exact(input, 'signed'),
        });
        return { value: bitwiseWithSlack(term.op, operand(a), operand(b)) };
      }
      case 'srem':
      case 'urem': {
        const reading = term.op === 'srem' ? 'signed' : 'unsigned';
        const divisor = forms.exact(b, reading);
        // The atom is the signed reading, which is the unsigned remainder only while it is not negative.
        if (!divisor.isConstant || divisor.constant === 0n || (term.op === 'urem' && atom.lo < 0n))
          return undefined;
        return residue(atom, forms.exact(a, reading), abs(divisor.constant));
      }
      case 'lshr':
      case 'ashr':
        return this.defineShift(atom, term);
      default:
        return undefined;
    }
  }

  // `(x << 24) >> 24` extends the low byte of x: a shift that drops only known bits divides the form.
  private defineShift(atom: Atom<N>, term: Term<N>): Definition<N> | undefined {
    const divisor = this.forms.powerOfShift(term);
    const { constant, parts } = this.forms.modular(term.input(0));
    if (divisor === undefined || parts.some(({ scale }) => scale % divisor !== 0n)) return undefined;
    const divided = parts.map((part) => ({ scale: part.scale / divisor, atom: part.atom }));
    return residue(atom, new Sum(floorDiv(constant, divisor), divided), widthOf(term.kind).modulus / divisor);
  }

  // A sum such as `n - 1`, with n not zero, may wrap when signed and yet be exact in unsigned readings.
  private defineUnsigned(atom: Atom<N>, term: Term<N>, modulus: bigint): Definition<N> | undefined {
    const { forms } = this;
    const readUnsigned = (variable: Atom<N>): Sum<N> | undefined =>
      variable.term?.kind === term.kind ? forms.exact(variable.term, 'unsigned') : undefined;
    const direct = forms.isLinear(term)
      ? residue(atom, forms.modular(term).rewritten(readUnsigned), modulus)
      : undefined;
    return direct?.wrapped?.multiple.isConstant
      ? direct
      : residue(atom, forms.exact(term, 'signed'), modulus);
  }
}

/** The pi nodes and casts that lead from a term down to the value that they pass on. */
export function castsOf<N>(term: Term<N>): Term<N>[] {
  const casts: Term<N>[] = [];
  for (let cast = term; (cast.op === 'pi' || cast.op === 'copy') && casts.length < MAX_CASTS; ) {
    casts.push(cast);
    cast = cast.inputs[0] as Term<N>;
  }
  return casts;
}

/** The definition of an atom that is congruent to `inner`. The two ranges bound the multiple between them. */
function residue<N>(atom: Atom<N>, inner: Sum<N>, modulus: bigint): Definition<N> | undefined {
  const least = ceilDiv(atom.lo - inner.hi, modulus);
  const greatest = floorDiv(atom.hi - inner.lo, modulus);
  if (least > greatest) return undefined;
  const multiple = Sum.slack<N>(least * modulus, greatest * modulus, modulus);
  return { value: inner.plus(multiple), wrapped: { inner, multiple } };
}
