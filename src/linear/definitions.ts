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

/** A sum with every definition put in, and the atoms that were replaced on the way, outermost first. */
export interface Expansion<N> {
  readonly sum: Sum<N>;
  readonly replaced: readonly Atom<N>[];
}

/** Looks into the atoms that are not linear but nearly so: wrapped sums, masks, remainders and casts. */
export class Definitions<N> {
  // Each atom is defined once, so that its slacks cancel wherever it occurs twice.
  private readonly definitions = new WeakMap<Atom<N>, Definition<N> | undefined>();
  private readonly expansions = new WeakMap<Atom<N>, Expansion<N>>();

  constructor(private readonly forms: Forms<N>) {}

  /** The definition of an atom, if it has one. */
  of(atom: Atom<N>): Definition<N> | undefined {
    const { term } = atom;
    if (term === undefined || (term.op === 'opaque' && atom.reading === 'signed')) return undefined;
    if (!this.definitions.has(atom)) this.definitions.set(atom, this.define(atom, term));
    return this.definitions.get(atom);
  }

  /** The sum with one layer of definitions put in, or undefined if there is none or it grows too large. */
  expandOnce(sum: Sum<N>): Sum<N> | undefined {
    if (sum.parts.every(({ atom }) => this.of(atom) === undefined)) return undefined;
    let expanded = new Sum<N>(sum.constant);
    for (const { scale, atom } of sum.parts)
      expanded = expanded.plus(this.of(atom)?.value ?? Sum.of(atom), scale);
    return expanded.parts.length > MAX_PARTS ? undefined : expanded;
  }

  /** An atom in terms of slacks and of atoms that have no definition. */
  expand(atom: Atom<N>): Expansion<N> {
    let expansion = this.expansions.get(atom);
    if (expansion !== undefined) return expansion;
    let sum = Sum.of(atom);
    const replaced: Atom<N>[] = [];
    for (let depth = 0; depth < MAX_DEPTH; depth++) {
      const next = this.expandOnce(sum);
      if (next === undefined) break;
      for (const part of sum.parts) if (this.of(part.atom) !== undefined) replaced.push(part.atom);
      sum = next;
    }
    expansion = { sum, replaced };
    this.expansions.set(atom, expansion);
    return expansion;
  }

  /** An equal sum in which all atoms are expanded. Such sums share one vocabulary, so their atoms cancel. */
  flatten(sum: Sum<N>): Sum<N> {
    let flat = sum;
    for (const { scale, atom } of sum.parts) {
      if (this.of(atom) !== undefined) flat = flat.plus(this.expand(atom).sum.minus(Sum.of(atom)), scale);
    }
    return flat;
  }

  private define(atom: Atom<N>, term: Term<N>): Definition<N> | undefined {
    if (term.kind === 'ref') return undefined;
    const { forms } = this;
    const { modulus } = widthOf(term.kind);
    if (atom.reading === 'unsigned') return residue(atom, forms.exact(term, 'signed'), modulus);
    if (forms.isLinear(term)) return residue(atom, forms.modular(term), modulus);
    const [a, b] = term.inputs as [Term<N>, Term<N>];
    switch (term.op) {
      case 'pi':
      case 'copy':
        return { value: forms.exact(castsOf(term).at(-1)?.inputs[0] as Term<N>, 'signed') };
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
      default:
        return undefined;
    }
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
