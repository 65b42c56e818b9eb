import type { Comparison } from '../inference/conditions.js';
import type { Term } from '../inference/term.js';
import { max, min } from '../internal/integers.js';
import type { Signedness } from '../internal/kind.js';
import { castsOf, type Definitions } from './definitions.js';
import { type Forms, rangeOf } from './forms.js';
import { type Atom, Sum } from './sum.js';

const MAX_FACTS = 24;
const MAX_ASSUMPTIONS = 32;

/** A flat sum is known to equal one of the `values`, each a slack or a constant. */
export interface Fact<N> {
  readonly sum: Sum<N>;
  readonly values: readonly Sum<N>[];
}

/** What is known of the atoms of a sum. */
export interface Knowledge<N> {
  readonly facts: readonly Fact<N>[];
  /** The atoms that flattening replaced, outermost first. */
  readonly replaced: readonly Atom<N>[];
}

/** Finds what relates the atoms of a sum: conditions in force, and what operations promise of their results. */
export class FactFinder<N> {
  constructor(
    private readonly forms: Forms<N>,
    private readonly definitions: Definitions<N>,
    private readonly inductionBounds: (phi: Term<N>) => readonly Comparison<N>[],
  ) {}

  /**
   * Facts that hold wherever the sum's terms are evaluated and the comparisons are true.
   *
   * Each comes from a term that has then been evaluated too: this walk follows only operands that are
   * always needed, never an arm of a select, so it meets no pi whose condition could be false.
   */
  gather(sum: Sum<N>, given: readonly Comparison<N>[]): Knowledge<N> {
    const facts: Fact<N>[] = [];
    const replaced: Atom<N>[] = [];
    const reached = new Set<Atom<N>>();
    const reach = ({ parts }: Sum<N>): void => {
      for (const { atom } of parts) if (atom.term !== undefined) reached.add(atom);
    };
    const learn = (fact: Fact<N>): void => {
      reach(fact.sum);
      facts.push({ sum: this.definitions.flatten(fact.sum), values: fact.values });
    };

    reach(sum);
    this.fromComparisons(given).forEach(learn);
    let unused = this.assumed();
    // A Set visits what is added while it is being iterated.
    for (const atom of reached) {
      if (facts.length >= MAX_FACTS || reached.size > 4 * MAX_FACTS) break;
      const definition = this.definitions.of(atom);
      if (definition !== undefined) {
        replaced.push(atom);
        reach(definition.value);
      }
      atom.facts ??= this.factsOf(atom);
      atom.facts.forEach(learn);
      if (unused.length === 0) continue;
      const mentionsAtom = (fact: Fact<N>): boolean =>
        this.definitions.flatten(fact.sum).scaleOf(atom) !== 0n;
      unused.filter(mentionsAtom).forEach(learn);
      unused = unused.filter((fact) => !mentionsAtom(fact));
    }
    // Flattening forgets the range of each atom that it replaces. Alone, those say nothing new.
    if (facts.length > 0)
      for (const atom of replaced.slice(0, MAX_FACTS)) learn(within(Sum.of(atom), atom.lo, atom.hi));
    return { facts, replaced };
  }

  /** That a term which is promised not to wrap stays in its range, where intervals do not show it. */
  fromPromise(term: Term<N>): Fact<N>[] {
    const reading = term.noWrap === 'unsigned' ? 'unsigned' : 'signed';
    const sum = this.forms.exact(term, reading);
    const { lo, hi } = rangeOf(this.forms.inference.intTypeOfTerm(term), reading);
    return sum.lo < lo || sum.hi > hi ? [within(this.definitions.flatten(sum), lo, hi)] : [];
  }

  private assumed(): Fact<N>[] {
    const innermost: Comparison<N>[] = [];
    for (const comparison of this.forms.inference.comparisonsAssumed()) {
      if (innermost.push(comparison) === MAX_ASSUMPTIONS) break;
    }
    return this.fromComparisons(innermost);
  }

  private factsOf(atom: Atom<N>): Fact<N>[] {
    const term = atom.term as Term<N>;
    // An unsigned reading is defined by the signed one, which brings the facts. A pi is defined by its input instead.
    if (term.kind === 'ref' || (atom.reading === 'unsigned' && castsOf(term).length === 0)) return [];
    const facts = this.fromComparisons(this.comparisonsOf(term));
    const others = atom.reading === 'signed' ? [this.quotientFact(term), this.gapFact(atom, term)] : [];
    return [...facts, ...others.filter((fact) => fact !== undefined)];
  }

  private comparisonsOf(term: Term<N>): readonly Comparison<N>[] {
    const { inference } = this.forms;
    const [a, b] = term.inputs as [Term<N>, Term<N>];
    const isVariable = (input: Term<N>): boolean => !inference.intTypeOfTerm(input).isConstant;
    const atMostOperands = (op: 'sle' | 'ule'): Comparison<N>[] =>
      [a, b].filter(isVariable).map((right) => ({ op, left: term, right }));
    const atLeastOperands = (op: 'sle' | 'ule'): Comparison<N>[] =>
      [a, b].filter(isVariable).map((left) => ({ op, left, right: term }));
    switch (term.op) {
      case 'pi':
      case 'copy':
        return castsOf(term).flatMap(({ inputs: [, condition] }) =>
          condition === undefined ? [] : inference.comparisonsImplied(condition, true),
        );
      case 'phi':
        return this.inductionBounds(term);
      case 'smin':
        return atMostOperands('sle');
      case 'smax':
        return atLeastOperands('sle');
      case 'umin':
      case 'and':
        return atMostOperands('ule');
      case 'umax':
      case 'or':
        return atLeastOperands('ule');
      case 'lshr':
      case 'udiv':
        return [{ op: 'ule', left: term, right: a }];
      case 'urem':
        return isVariable(b)
          ? [
              { op: 'ult', left: term, right: b },
              { op: 'ule', left: term, right: a },
            ]
          : [];
      case 'srem':
        return isVariable(b) && inference.intTypeOfTerm(b).lo >= 0n
          ? [{ op: 'slt', left: term, right: b }]
          : [];
      default:
        return [];
    }
  }

  private fromComparisons(comparisons: readonly Comparison<N>[]): Fact<N>[] {
    return comparisons.flatMap((comparison) => {
      const fact = this.fromComparison(comparison);
      // Below a value that may be negative, all that remains for the signed readings is that they differ.
      const crossesSigns =
        comparison.op === 'ult' && this.forms.inference.intTypeOfTerm(comparison.right).lo < 0n;
      return crossesSigns ? [fact, this.fromComparison({ ...comparison, op: 'ne' })] : [fact];
    });
  }

  private fromComparison({ op, left, right }: Comparison<N>): Fact<N> {
    const reading = op === 'ult' || op === 'ule' ? 'unsigned' : 'signed';
    const gap = this.forms.exact(right, reading).minus(this.forms.exact(left, reading));
    if (op === 'ne')
      return { sum: gap, values: [Sum.slack(min(gap.lo, -1n), -1n), Sum.slack(1n, max(gap.hi, 1n))] };
    const least = op === 'slt' || op === 'ult' ? 1n : 0n;
    return within(gap, least, op === 'eq' ? 0n : max(least, gap.hi));
  }

  /** A dividend is its quotient times a constant divisor, plus a remainder. */
  private quotientFact(term: Term<N>): Fact<N> | undefined {
    const { op } = term;
    if (op !== 'lshr' && op !== 'ashr' && op !== 'udiv' && op !== 'sdiv') return undefined;
    const [a, b] = term.inputs as [Term<N>, Term<N>];
    const reading = op === 'lshr' || op === 'udiv' ? 'unsigned' : 'signed';
    const divisor =
      op === 'lshr' || op === 'ashr' ? this.forms.powerOfShift(term) : this.constantOf(b, reading);
    if (divisor === undefined || divisor <= 0n) return undefined;
    const dividend = this.forms.exact(a, reading);
    const remainder = dividend.plus(this.forms.exact(term, reading), -divisor);
    // Only a signed division rounds a negative quotient upward.
    const roundsUp = op === 'sdiv' && this.forms.inference.intTypeOfTerm(a).lo < 0n;
    return within(remainder, roundsUp ? 1n - divisor : 0n, divisor - 1n);
  }

  private constantOf(term: Term<N>, reading: Signedness): bigint | undefined {
    const { constant, isConstant } = this.forms.exact(term, reading);
    return isConstant ? constant : undefined;
  }

  /** A type such as "not zero" has a gap between its sign halves, which the atom's range passes over. */
  private gapFact(atom: Atom<N>, term: Term<N>): Fact<N> | undefined {
    const { lo, hi, unsignedFirst, unsignedLast } = this.forms.inference.intTypeOfTerm(term);
    if (lo >= 0n || hi < 0n || unsignedFirst - unsignedLast <= atom.step) return undefined;
    const halves = [Sum.slack<N>(lo, unsignedLast, atom.step), Sum.slack<N>(unsignedFirst, hi, atom.step)];
    return { sum: Sum.of(atom), values: halves };
  }
}

function within<N>(sum: Sum<N>, lo: bigint, hi: bigint): Fact<N> {
  return { sum, values: [Sum.slack(lo, hi)] };
}
