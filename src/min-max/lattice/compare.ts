import { fromTruth } from '../../graph/int-semantics.js';
import { isComparison } from '../../inference/refine-comparison.js';
import { isIntKind, widthOf } from '../../internal/width.js';
import type { Factory } from '../factory.js';
import type { Offer, Procedure } from '../rules/procedure.js';
import { comparisonIn, type Order } from '../terms/extremum.js';
import { orderOfComparison } from '../terms/ops.js';
import type { Term } from '../terms/term.js';
import { type Column, isEmpty } from './model.js';
import { Table } from './table.js';

/** Other comparisons are looked for among this many terms of the table. */
const MAX_COMPARED = 12;

export const LATTICE_COMPARISON: Procedure = {
  name: 'lattice-comparison',
  summary:
    'Decides a comparison of min/max terms, or replaces it with one of their parts that fails in the same rows.',
  run(term: Term, factory: Factory, offer: Offer): boolean {
    const { op, kind, left, right } = term;
    const extremum = left.extremum ?? right.extremum;
    if (extremum === undefined || !isComparison(op)) return false;
    const { constant } = factory.facts.intType(term);
    if (constant !== undefined) return offer(factory.constant(kind, constant));
    const table =
      isIntKind(left.kind) && Table.of([left, right], factory, orderOfComparison(op) ?? extremum.order);
    return table ? new Comparison(term, table, factory, offer).reduce() : false;
  },
};

/**
 * A comparison of integers, read as "`low <= high`" or "`low == high`" or the negation of one.
 *
 * One value is greater than another exactly if it is so in one of the rows that the leaves' values map to.
 * So two such claims that fail in the same rows fail for the same values.
 */
class Comparison {
  private readonly isNegated: boolean;
  private readonly isEquality: boolean;
  private readonly low: Term;
  private readonly high: Term;

  constructor(
    private readonly term: Term,
    private readonly table: Table,
    private readonly factory: Factory,
    private readonly offer: Offer,
  ) {
    const { op, left, right } = term;
    this.isNegated = op === 'ne' || op === 'slt' || op === 'ult';
    this.isEquality = op === 'eq' || op === 'ne';
    [this.low, this.high] = this.isNegated ? [right, left] : [left, right];
  }

  reduce(): boolean {
    const { table, low, high, isEquality } = this;
    const failing = isEquality ? table.unequal(low, high) : table.greater(low, high);
    if (isEmpty(failing)) return this.offerTruth(true);
    if (this.isAlwaysBelow(high, low) || (isEquality && this.isAlwaysBelow(low, high)))
      return this.offerTruth(false);
    const parts = table.terms.slice(0, MAX_COMPARED);
    return parts.some((a) => parts.some((b) => this.offerIfSame(a, b, failing)));
  }

  /** Rows cannot show strictness, but two leaves that are strictly ordered may lie between the terms. */
  private isAlwaysBelow(a: Term, b: Term): boolean {
    const { table, factory } = this;
    const { leaves } = table.window;
    const above = leaves.filter((leaf) => isEmpty(table.greater(a, leaf)));
    const below = leaves.filter((leaf) => isEmpty(table.greater(leaf, b)));
    return above.some((p) => below.some((q) => factory.facts.isBelow(table.order, p, q)));
  }

  private offerIfSame(a: Term, b: Term, failing: Column): boolean {
    const { table, factory, offer, isNegated, term } = this;
    const failsAlike = (order: Order): boolean => table.areSame(table.greater(a, b, order), failing);
    const order = table.window.orders.find(failsAlike);
    if (order !== undefined) {
      return offer(factory.make(comparisonIn(order, isNegated), term.kind, isNegated ? [b, a] : [a, b]));
    }
    const isEquality = this.isEquality && table.areSame(table.unequal(a, b), failing);
    return isEquality && offer(factory.make(term.op, term.kind, [a, b]));
  }

  private offerTruth(holds: boolean): boolean {
    const { kind } = this.term;
    return this.offer(this.factory.constant(kind, fromTruth(widthOf(kind), holds !== this.isNegated)));
  }
}
