import type { Assumptions } from './assumptions.js';
import type { Scope } from './scope.js';
import type { Term } from './term.js';

/**
 * A cache by term. An entry vanishes with any edit in its term's cone, or in a condition of the view.
 *
 * Entries carry their term's stamp, so an edit need not find the tables, and nothing keeps one alive.
 * Ids are reused, so a table is never longer than the graph was large.
 */
export class TermTable<N, V> {
  private stamps: number[] = [];
  private values: V[] = [];
  private filledUnder: Assumptions<N> | undefined = undefined;

  constructor(private readonly scope: Scope<N> | undefined) {}

  get(term: Term<N>): V | undefined {
    if (this.scope !== undefined) this.follow(this.scope.assumptions);
    return this.stamps[term.id] === term.stamp ? this.values[term.id] : undefined;
  }

  set(term: Term<N>, value: V): void {
    if (this.scope !== undefined) this.follow(this.scope.assumptions);
    this.stamps[term.id] = term.stamp;
    this.values[term.id] = value;
  }

  private follow(assumptions: Assumptions<N>): void {
    if (assumptions === this.filledUnder) return;
    this.filledUnder = assumptions;
    this.stamps = [];
    this.values = [];
  }
}
