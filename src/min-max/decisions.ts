import { isFloatKind } from '../internal/kind.js';
import type { Factory } from './factory.js';
import { Table } from './lattice/table.js';
import { extremumIn, type Order } from './terms/extremum.js';
import type { Term } from './terms/term.js';

/** Whether two terms of one numeric kind have the same truth table. */
export function decideEqual(a: Term, b: Term, factory: Factory): boolean {
  const order = a.extremum?.order ?? b.extremum?.order ?? (isFloatKind(a.kind) ? 'propagating' : undefined);
  return (
    a === b ||
    holdsInTable(a, b, order, factory, (table) => table.areSame(table.columnOf(a), table.columnOf(b)))
  );
}

/** Whether the min of two terms has the truth table of the first. */
export function decideAtMost(a: Term, b: Term, order: Order, factory: Factory): boolean {
  const isLeast = (table: Table): boolean => {
    const column = table.columnOf(a);
    return table.areSame(table.model.apply(extremumIn(order, false), column, table.columnOf(b)), column);
  };
  return holdsInTable(a, b, order, factory, isLeast);
}

function holdsInTable(
  a: Term,
  b: Term,
  order: Order | undefined,
  factory: Factory,
  claim: (table: Table) => boolean,
): boolean {
  return [Table.of, Table.withSelects].some((tabulate) => {
    const table = tabulate([a, b], factory, order);
    return table !== undefined && claim(table);
  });
}
