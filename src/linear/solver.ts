import type { Comparison } from '../inference/conditions.js';
import type { Term } from '../inference/term.js';
import type { TermTable } from '../inference/term-table.js';
import type { TypeInference } from '../inference/type-inference.js';
import type { Signedness } from '../internal/kind.js';
import type { Width } from '../internal/width.js';
import { choicesOf, isChoice } from './choices.js';
import { Definitions, MAX_DEPTH, MAX_PARTS } from './definitions.js';
import { boundsFromFacts, type Problem, substituteIn } from './elimination.js';
import { type Fact, FactFinder } from './facts.js';
import { Forms } from './forms.js';
import { inductionBounds } from './induction.js';
import { IntegerSet } from './integer-set.js';
import { pairUp } from './pairing.js';
import type { Atom, Sum } from './sum.js';
import { valuesOfSum } from './sum-values.js';
import { settleWraps } from './wraps.js';

/** Into how many cases the selects, minima and maxima of one sum are split. */
const MAX_CASES = 8;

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

/** The case of the enclosing choices that is being looked at. */
interface Case<N> {
  readonly depth: number;
  /** How many cases there are at this depth. */
  readonly siblings: number;
  readonly settled: ReadonlyMap<Term<N>, boolean>;
  /** What the last choice makes true. */
  readonly comparisons: readonly Comparison<N>[];
  /** What was known before it. */
  readonly facts: readonly Fact<N>[];
}

/**
 * Bounds the values of sums. Each way of rewriting a sum gives a set that holds all its values, so the
 * answer is their intersection. The cheap ways come first, and every budget depends on the sum alone.
 */
export class SumSolver<N> {
  readonly forms: Forms<N>;
  readonly definitions: Definitions<N>;
  private readonly factFinder: FactFinder<N>;
  private induction: { solver: SumSolver<N>; bounds: TermTable<N, readonly Comparison<N>[]> } | undefined;

  constructor(
    private readonly inference: TypeInference<N>,
    usesInduction = true,
  ) {
    this.forms = new Forms(inference);
    this.definitions = new Definitions(this.forms);
    this.factFinder = new FactFinder(this.forms, this.definitions, (phi) =>
      usesInduction ? this.inductionBoundsOf(phi) : [],
    );
  }

  /** A set that holds every value of the sum, wherever all its terms are evaluated. It is never empty. */
  valuesOf(sum: Sum<N>, question: Question = {}): IntegerSet {
    const values = this.search(sum, question, {
      depth: 0,
      siblings: 1,
      settled: new Map(),
      comparisons: [],
      facts: [],
    });
    // Facts contradict each other only in code that never runs. Nothing is concluded from that.
    return values.isEmpty ? fit(valuesOfSum(sum), question) : values;
  }

  /** The values of `a - b` under a reading. */
  difference(a: Term<N>, b: Term<N>, reading: Signedness, question?: Question): IntegerSet {
    return this.valuesOf(this.forms.exact(a, reading).minus(this.forms.exact(b, reading)), question);
  }

  private search(sum: Sum<N>, question: Question, current: Case<N>): IntegerSet {
    let known = question.given && fit(question.given, question);
    for (const bound of this.bounds(sum, question, current)) {
      known = known === undefined ? fit(bound, question) : known.intersect(fit(bound, question));
      if (known.lo >= known.hi || question.isSettled?.(known)) break;
    }
    return known as IntegerSet;
  }

  private *bounds(sum: Sum<N>, question: Question, current: Case<N>): Generator<IntegerSet> {
    const reduce = (exact: Sum<N>): Sum<N> => (question.width ? exact.reducedTo(question.width) : exact);

    let layer: Sum<N> | undefined = sum;
    for (let depth = 0; layer !== undefined && depth <= MAX_DEPTH; depth++) {
      layer = reduce(layer);
      yield valuesOfSum(layer);
      layer = pairUp(layer, this.definitions) ?? this.definitions.expandOnce(layer);
    }

    const flat = reduce(this.definitions.flatten(sum));
    if (flat.parts.length > MAX_PARTS) return;
    const knowledge = this.factFinder.gather(sum, current.comparisons);
    const stated = { goal: flat, facts: [...knowledge.facts, ...current.facts] };
    const problem = settleWraps(stated, knowledge.replaced, this.definitions);
    if (problem !== stated) yield valuesOfSum(problem.goal);
    yield* boundsFromFacts(problem);

    const choice = problem.goal.parts.find(({ atom }) => atom.term !== undefined && isChoice(atom.term));
    if (choice !== undefined) yield* this.byCases(problem, choice.atom, question, current);
  }

  private *byCases(
    problem: Problem<N>,
    atom: Atom<N>,
    question: Question,
    current: Case<N>,
  ): Generator<IntegerSet> {
    const choices = choicesOf(atom.term as Term<N>, current.settled, this.inference);
    const [depth, siblings] = [current.depth + 1, current.siblings * choices.length];
    if (depth > MAX_DEPTH || siblings > MAX_CASES) return;
    // A reference has a form only modulo the width of its offsets: enough for such a goal, but not for facts.
    const isReference = atom.term?.kind === 'ref';
    const bitsOf = (width: Width | undefined): number => width?.bits ?? Infinity;
    if (
      isReference &&
      choices.some(({ chosen }) => bitsOf(this.forms.widthOf(chosen)) < bitsOf(question.width))
    )
      return;
    const cases = choices.map(({ chosen, comparisons, settled }) => {
      const value = isReference ? this.forms.modular(chosen) : this.forms.exact(chosen, atom.reading);
      const { facts } = isReference ? problem : substituteIn(problem, atom, this.definitions.flatten(value));
      const goal = problem.goal.substitute(atom, value);
      return this.search(goal, question, { depth, siblings, settled, comparisons, facts });
    });
    yield IntegerSet.union(cases);
  }

  // A view's assumptions speak of one iteration only, so the steps of a phi are judged without them.
  // That solver uses no induction itself, which keeps the answer independent of the order of queries.
  private inductionBoundsOf(phi: Term<N>): readonly Comparison<N>[] {
    const { unscoped } = this.inference;
    this.induction ??= { solver: new SumSolver(unscoped, false), bounds: unscoped.createTable() };
    const { solver, bounds } = this.induction;
    const found =
      bounds.get(phi) ??
      inductionBounds(phi, {
        dependsOn: (term) =>
          solver.definitions.flatten(solver.forms.modular(term)).parts.some(({ atom }) => atom.term === phi),
        difference: (a, b, reading) => solver.difference(a, b, reading, { isSettled: hasOneSign }),
      });
    bounds.set(phi, found);
    return found;
  }
}

function fit(values: IntegerSet, { width }: Question): IntegerSet {
  return width === undefined ? values : values.wrappedTo(width);
}

function hasOneSign({ lo, hi }: IntegerSet): boolean {
  return lo >= 0n || hi <= 0n;
}
