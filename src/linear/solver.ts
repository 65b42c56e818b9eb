import type { Comparison } from '../inference/conditions.js';
import type { Term } from '../inference/term.js';
import type { TermTable } from '../inference/term-table.js';
import type { TypeInference } from '../inference/type-inference.js';
import type { Signedness } from '../internal/kind.js';
import { Definitions } from './definitions.js';
import { type Fact, FactFinder } from './facts.js';
import { Forms } from './forms.js';
import { inductionBounds } from './induction.js';
import type { IntegerSet } from './integer-set.js';
import { type Question, Search, type Sources } from './search.js';
import type { Sum } from './sum.js';

/** Bounds the values of sums of one inference's terms. Order and aliasing both come down to this. */
export class SumSolver<N> implements Sources<N> {
  readonly forms: Forms<N>;
  readonly definitions: Definitions<N>;
  readonly factFinder: FactFinder<N>;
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

  /** A set that holds every value of the sum, wherever its terms are evaluated and the facts hold. Never empty. */
  valuesOf(sum: Sum<N>, question: Question = {}, facts: readonly Fact<N>[] = []): IntegerSet {
    return new Search(this, question).valuesOf(sum, facts);
  }

  /** The values of `a - b` under a reading. */
  difference(a: Term<N>, b: Term<N>, reading: Signedness, question?: Question): IntegerSet {
    return this.valuesOf(this.forms.exact(a, reading).minus(this.forms.exact(b, reading)), question);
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

function hasOneSign({ lo, hi }: IntegerSet): boolean {
  return lo >= 0n || hi <= 0n;
}
