import { Assumptions } from './assumptions.js';
import type { Term } from './term.js';
import type { TermStore } from './term-store.js';

/** One assumed condition inside others. Derives their consequences when asked, and again after an edit. */
export class Scope<N> {
  private derived: Assumptions<N> | undefined = undefined;
  private checkedAt = -1;

  constructor(
    private readonly store: TermStore<N>,
    private readonly outer: Scope<N> | undefined,
    private readonly readCondition: () => Term<N>,
    private readonly holds: boolean,
  ) {}

  /** The same object for as long as no edit reaches the condition or an outer one. */
  get assumptions(): Assumptions<N> {
    const now = this.store.assumptionEdits;
    if (this.derived !== undefined && this.checkedAt === now) return this.derived;
    const unchecked: Scope<N>[] = [];
    for (let scope = this.outer; scope !== undefined && scope.checkedAt !== now; scope = scope.outer) {
      unchecked.push(scope);
    }
    for (const scope of unchecked.reverse()) scope.refresh();
    return this.refresh();
  }

  /** The outer scope must be up to date. */
  private refresh(): Assumptions<N> {
    const outer = this.outer?.derived;
    if (this.derived === undefined || !this.derived.restsOn(outer)) {
      const condition = this.readCondition();
      this.derived = new Assumptions(outer, condition, this.holds);
      this.store.assumed.add(condition);
    }
    this.checkedAt = this.store.assumptionEdits;
    return this.derived;
  }
}
