import { EMPTY, type Type } from '../type/type.js';
import { type Comparison, comparisonsImplied } from './conditions.js';
import { factAbout, factsImplied, isContradiction } from './facts.js';
import { type IdMap, lookUp, withEntry } from './id-map.js';
import { solve } from './solve.js';
import type { Term } from './term.js';
import { computeType, isGuard, typeGiven } from './term-type.js';
import { inBoth } from './transfer/any-kinds.js';

/** How many terms one assumption may refine. */
const FACTS_PER_ASSUMPTION = 64;
/** How many operations are typed again for one query, and for one operand of a condition. */
const RETYPED_PER_QUERY = 64;
const RETYPED_PER_OPERAND = 4;
/** How many pis and selects have their conditions applied again for one query. */
const GUARDS_PER_QUERY = 4;

/** What follows from a condition and all those outside it, as the graph now stands. Immutable. */
export class Assumptions<N> {
  private readonly stamp: number;
  private readonly facts: IdMap<Type>;
  private readonly isImpossible: boolean;
  private readonly ownComparisons: readonly Comparison<N>[];
  /** The nearest outer assumptions that have a comparison of their own. */
  private readonly nextComparing: Assumptions<N> | undefined;

  constructor(
    private readonly outer: Assumptions<N> | undefined,
    private readonly condition: Term<N>,
    holds: boolean,
  ) {
    const typeOf = (term: Term<N>): Type => outer?.roughTypeOf(term) ?? solve(term);
    const implied = factsImplied(condition, holds, typeOf, FACTS_PER_ASSUMPTION);
    let facts = outer?.facts;
    for (let fact = implied; fact !== undefined; fact = fact.earlier) {
      if (factAbout(implied, fact.term) === fact.type) facts = withEntry(facts, fact.term.id, fact.type);
    }
    this.stamp = condition.stamp;
    this.facts = facts;
    this.isImpossible = isContradiction(implied) || outer?.isImpossible === true;
    this.ownComparisons = comparisonsImplied(condition, holds);
    this.nextComparing = outer?.ownComparisons.length === 0 ? outer.nextComparing : outer;
  }

  /** Whether no edit has touched what these were derived from. */
  restsOn(outer: Assumptions<N> | undefined): boolean {
    return outer === this.outer && this.condition.stamp === this.stamp;
  }

  /** The type of a current term. A constant keeps its value even where nothing is reached. */
  typeOf(root: Term<N>): Type {
    if (root.op === 'const') return solve(root);
    if (this.isImpossible) return EMPTY;
    let guardsLeft = GUARDS_PER_QUERY;
    // The facts may sharpen the condition of a pi or a select, as `n <= 100` does `i < n`.
    const factOf = (term: Term<N>): Type | undefined => {
      const fact = lookUp(this.facts, term.id);
      if (!isGuard(term) || guardsLeft-- <= 0) return fact;
      return inBoth(
        fact ?? solve(term),
        computeType(term, (operand) => this.roughTypeOf(operand)),
      );
    };
    return typeGiven(root, factOf, solve, RETYPED_PER_QUERY);
  }

  private roughTypeOf(term: Term<N>): Type {
    return typeGiven(term, ({ id }) => lookUp(this.facts, id), solve, RETYPED_PER_OPERAND);
  }

  /** Innermost first. */
  *comparisons(): Iterable<Comparison<N>> {
    yield* this.ownComparisons;
    for (let next = this.nextComparing; next !== undefined; next = next.nextComparing)
      yield* next.ownComparisons;
  }
}
