import { EMPTY, type Type } from '../type/type.js';
import { type Comparison, comparisonsImplied } from './conditions.js';
import { factAbout, factsImplied, isContradiction } from './facts.js';
import { type IdMap, lookUp, withEntry } from './id-map.js';
import { solve } from './solve.js';
import type { Term } from './term.js';
import { typeGiven } from './term-type.js';

/** How many terms one assumption may refine. */
const FACTS_PER_ASSUMPTION = 64;
/** How many operations are typed again for one query, and for one operand of a nested condition. */
const RETYPED_PER_QUERY = 64;
const RETYPED_PER_OPERAND = 4;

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
    const typeOf = (term: Term<N>): Type => outer?.typeOf(term, RETYPED_PER_OPERAND) ?? solve(term);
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
  typeOf(term: Term<N>, budget: number = RETYPED_PER_QUERY): Type {
    if (term.op === 'const') return solve(term);
    if (this.isImpossible) return EMPTY;
    return typeGiven(term, ({ id }) => lookUp(this.facts, id), solve, budget);
  }

  /** Innermost first. */
  *comparisons(): Iterable<Comparison<N>> {
    yield* this.ownComparisons;
    for (let next = this.nextComparing; next !== undefined; next = next.nextComparing)
      yield* next.ownComparisons;
  }
}
