import type { Comparison } from '../inference/conditions.js';
import type { Term } from '../inference/term.js';
import type { Width } from '../internal/width.js';
import { type Choice, choicesOf, isChoice } from './choices.js';
import { type Definitions, MAX_DEPTH, MAX_PARTS } from './definitions.js';
import { type Budget, boundsFromFacts, type Problem, substituteIn } from './elimination.js';
import type { Fact, FactFinder } from './facts.js';
import type { Forms } from './forms.js';
import { IntegerSet } from './integer-set.js';
import { pairUp } from './pairing.js';
import type { Atom, Sum } from './sum.js';
import { valuesOfSum } from './sum-values.js';
import { settleWraps } from './wraps.js';

/** Into how many cases the selects, minima and maxima of one sum are split. */
const MAX_CASES = 8;
/** How often one question may combine a sum with a fact, in all its cases together. */
const MAX_COMBINATIONS = 96;

/** Whether a set answers the question. It must stay true of every subset. */
export type Settled = (values: IntegerSet) => boolean;

/** What to find out about a sum. */
export interface Question {
  /** Wrap the values to this width. Without one they are exact. */
  readonly width?: Width | undefined;
  /** What the asker already knows of the values. */
  readonly given?: IntegerSet | undefined;
  /** The search stops as soon as this is true. */
  readonly isSettled?: Settled | undefined;
}

/** What a search draws on. */
export interface Sources<N> {
  readonly forms: Forms<N>;
  readonly definitions: Definitions<N>;
  readonly factFinder: FactFinder<N>;
}

/** One way in which the choices that were split so far can go. */
interface Case<N> {
  readonly depth: number;
  /** How many cases there are at this depth. */
  readonly siblings: number;
  readonly settled: Choice<N>['settled'] | undefined;
  /** What the last choice makes true. */
  readonly comparisons: readonly Comparison<N>[];
  /** What was known before it. */
  readonly facts: readonly Fact<N>[];
}

/**
 * The work on one question. Each way of rewriting a sum gives a set that holds all its values, so the
 * answer is their intersection. The cheap ways come first, and the budgets depend on the question alone.
 */
export class Search<N> {
  private readonly budget: Budget = { combinations: MAX_COMBINATIONS };

  constructor(
    private readonly sources: Sources<N>,
    private readonly question: Question,
  ) {}

  valuesOf(sum: Sum<N>, facts: readonly Fact<N>[]): IntegerSet {
    const values = this.valuesIn({ depth: 0, siblings: 1, settled: undefined, comparisons: [], facts }, sum);
    // Facts contradict each other only in code that never runs. Nothing is concluded from that.
    return values.isEmpty ? this.fit(valuesOfSum(sum)) : values;
  }

  private valuesIn(current: Case<N>, sum: Sum<N>): IntegerSet {
    const { given, isSettled } = this.question;
    let known = given && this.fit(given);
    for (const bound of this.bounds(current, sum)) {
      known = known === undefined ? this.fit(bound) : known.intersect(this.fit(bound));
      if (known.lo >= known.hi || isSettled?.(known)) break;
    }
    return known as IntegerSet;
  }

  private *bounds(current: Case<N>, sum: Sum<N>): Generator<IntegerSet> {
    const { definitions, factFinder } = this.sources;
    let layer: Sum<N> | undefined = sum;
    let last = sum;
    for (let depth = 0; layer !== undefined && depth <= MAX_DEPTH; depth++) {
      last = this.reduce(layer);
      yield valuesOfSum(last);
      layer = pairUp(last, definitions) ?? definitions.expandOnce(last);
    }

    // The layers may have stopped at a limit, short of the flat sum.
    const goal = this.reduce(definitions.flatten(sum));
    if (!goal.hasPartsOf(last)) yield valuesOfSum(goal);
    if (goal.parts.length > MAX_PARTS) return;
    let problem: Problem<N> = { goal, facts: [] };
    if (this.budget.combinations > 0) {
      const { facts, replaced } = factFinder.gather(sum, current.comparisons);
      problem = { goal, facts: [...facts, ...current.facts] };
      problem = settleWraps(problem, replaced, definitions, this.budget);
      if (problem.facts.length > 0) yield* this.narrowings(problem);
    }

    const choice = problem.goal.parts.find(({ atom }) => atom.term !== undefined && isChoice(atom.term));
    const byCases = choice && this.split(current, problem, choice.atom);
    if (byCases !== undefined) yield byCases;
  }

  // These bounds are intersected before they are wrapped: a range from the facts keeps a stride such as 12.
  private *narrowings(problem: Problem<N>): Generator<IntegerSet> {
    let values = valuesOfSum(problem.goal);
    yield values;
    for (const bound of boundsFromFacts(problem, this.budget)) {
      values = values.intersect(bound);
      yield values;
    }
  }

  private split(current: Case<N>, problem: Problem<N>, atom: Atom<N>): IntegerSet | undefined {
    const { forms, definitions } = this.sources;
    const term = atom.term as Term<N>;
    const choices = choicesOf(term, forms.inference, current.settled);
    const [depth, siblings] = [current.depth + 1, current.siblings * choices.length];
    // A reference has a form only modulo the width of its offsets: enough for such a goal, but not for facts.
    const isReference = term.kind === 'ref';
    const isTooNarrow = ({ chosen }: Choice<N>): boolean =>
      bitsOf(forms.widthOf(chosen)) < bitsOf(this.question.width);
    if (depth > MAX_DEPTH || siblings > MAX_CASES || (isReference && choices.some(isTooNarrow)))
      return undefined;

    const cases = choices.map(({ chosen, comparisons, settled }) => {
      const value = isReference ? forms.modular(chosen) : forms.exact(chosen, atom.reading);
      const { facts } = isReference ? problem : substituteIn(problem, atom, definitions.flatten(value));
      return this.valuesIn(
        { depth, siblings, settled, comparisons, facts },
        problem.goal.substitute(atom, value),
      );
    });
    return IntegerSet.union(cases);
  }

  private reduce(sum: Sum<N>): Sum<N> {
    return this.question.width === undefined ? sum : sum.reducedTo(this.question.width);
  }

  private fit(values: IntegerSet): IntegerSet {
    return this.question.width === undefined ? values : values.wrappedTo(this.question.width);
  }
}

function bitsOf(width: Width | undefined): number {
  return width?.bits ?? Infinity;
}
