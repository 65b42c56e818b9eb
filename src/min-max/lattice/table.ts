import type { Factory } from '../factory.js';
import { type Extremum, isFloatOrder, type Order } from '../terms/extremum.js';
import type { Term } from '../terms/term.js';
import { agree, both, type Column, either, isEmpty, Model, without } from './model.js';
import { possibleRows } from './possible-rows.js';
import { MAX_OPERATIONS, type OpenSelect, Window } from './window.js';

/** The most leaves where signs or NaNs matter, which squares the number of rows. */
const MAX_MARKED_LEAVES = 6;

/** A term that does not fit is cut off at the first of these depths at which it does. */
const DEPTHS = [MAX_OPERATIONS, 8, 5, 3, 2, 1];
const MAX_SELECT_DEPTH = 8;

/** The truth table of a window: its terms' values in every row that the facts allow. */
export class Table {
  /** Those of the leaves, then those of the operations. */
  readonly columns: Column[];

  private constructor(
    readonly window: Window,
    readonly model: Model,
    readonly order: Order,
    readonly rows: Column,
  ) {
    this.columns = model.leaves.slice();
  }

  /** The table of as much of the terms as fits. `order` is that of a comparison to be made between them. */
  static of(roots: readonly Term[], factory: Factory, order?: Order): Table | undefined {
    for (const depth of DEPTHS) {
      const table = Table.toDepth(roots, depth, false, factory, order);
      if (table !== undefined) return table;
    }
    return undefined;
  }

  /** The table of whole terms, if they fit and every select in them is a min/max term in disguise. */
  static withSelects(roots: readonly Term[], factory: Factory, order?: Order): Table | undefined {
    return Table.toDepth(roots, MAX_SELECT_DEPTH, true, factory, order);
  }

  private static toDepth(
    roots: readonly Term[],
    depth: number,
    opensSelects: boolean,
    { pool, facts }: Factory,
    compared: Order | undefined,
  ): Table | undefined {
    const window = new Window(pool, opensSelects);
    window.addOrder(compared);
    for (const root of roots) if (!window.add(root, depth)) return undefined;
    const { leaves, orders } = window;
    const order = orders[0] ?? 'signed';
    const hasMarks = isFloatOrder(order)
      ? leaves.some((leaf) => facts.mayBeMarked(leaf))
      : orders.length > 1 && !facts.ordersAgree(leaves);
    if (hasMarks && leaves.length > MAX_MARKED_LEAVES) return undefined;
    const model = Model.of(leaves.length, hasMarks);
    const table = new Table(window, model, order, possibleRows(model, leaves, order, facts));
    // Facts that contradict each other mean dead code, which is for the host to act on.
    return !isEmpty(table.rows) && table.fill() ? table : undefined;
  }

  /** The leaves, then the operations. */
  get terms(): Term[] {
    return this.window.leaves.concat(this.window.operations);
  }

  columnOf(term: Term): Column {
    return this.columns[this.window.positionOf(term)] as Column;
  }

  /** Whether two columns, or two sets of rows, are the same wherever it matters. */
  areSame(a: Column, b: Column): boolean {
    return agree(a, b, this.rows);
  }

  /** The possible rows in which `a` is greater than `b`. */
  greater(a: Term, b: Term, order = this.order): Column {
    return both(this.rows, this.model.greater(order, this.columnOf(a), this.columnOf(b)));
  }

  /** The possible rows in which two integer terms differ. */
  unequal(a: Term, b: Term): Column {
    return either(this.greater(a, b), this.greater(b, a));
  }

  private fill(): boolean {
    const { window, model, columns } = this;
    for (const term of window.operations) {
      const select = window.selects?.get(term);
      const column = select
        ? this.columnOfSelect(select)
        : model.apply(term.extremum as Extremum, this.columnOf(term.left), this.columnOf(term.right));
      if (column === undefined) return false;
      columns.push(column);
    }
    return true;
  }

  // A row in which the compared terms differ tells which arm is taken. One in which they look alike does
  // not, so the select has a column only if its arms look alike there too.
  private columnOfSelect({ order, left, right, ifTrue, ifFalse }: OpenSelect): Column | undefined {
    const [whenTrue, whenFalse] = [this.columnOf(ifTrue), this.columnOf(ifFalse)];
    if (!agree(whenTrue, whenFalse, without(this.rows, this.unequal(left, right)))) return undefined;
    if (order === undefined) return whenFalse;
    const less = this.greater(right, left, order);
    return either(both(whenTrue, less), without(whenFalse, less));
  }
}
