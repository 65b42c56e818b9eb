import type { Factory } from '../factory.js';
import type { Extremum } from '../terms/extremum.js';
import type { Term } from '../terms/term.js';
import type { Column } from './model.js';
import type { Table } from './table.js';

/** Pruning takes time quadratic in the operations, so it is tried on at most this many. */
const MAX_PRUNED = 32;

/** For each operation of a window, the operand that takes its place, if any. */
type StandIns = (Term | undefined)[];

/** The root, after each operation has given way to one of its operands wherever the root's column allows. */
export function pruned(table: Table, factory: Factory): Term | undefined {
  const { operations } = table.window;
  if (operations.length > MAX_PRUNED) return undefined;
  const standIns: StandIns = operations.map(() => undefined);
  const columns = table.columns.slice();
  // Going from the root down, each trial recomputes all that the one before it changed.
  for (let index = operations.length - 1; index >= 0; index--) {
    const { left, right } = operations[index] as Term;
    for (const standIn of [left, right, undefined]) {
      standIns[index] = standIn;
      if (standIn === undefined || keepsRoot(table, standIns, columns, index)) break;
    }
  }
  return standIns.some(Boolean) ? substitute(table, standIns, factory) : undefined;
}

/** Recomputes the columns from one operation on, and tells whether the root's is still the table's. */
function keepsRoot(table: Table, standIns: StandIns, columns: Column[], from: number): boolean {
  const { window, model } = table;
  for (let index = from; index < standIns.length; index++) {
    const { extremum, left, right } = window.operations[index] as Term;
    const standIn = standIns[index];
    const first = columns[window.positionOf(standIn ?? left)] as Column;
    const second = columns[window.positionOf(right)] as Column;
    columns[window.leaves.length + index] = standIn
      ? first
      : model.apply(extremum as Extremum, first, second);
  }
  return table.areSame(columns.at(-1) as Column, table.columns.at(-1) as Column);
}

function substitute({ window }: Table, standIns: StandIns, factory: Factory): Term | undefined {
  const images: (Term | undefined)[] = window.leaves.slice();
  for (const [index, term] of window.operations.entries()) {
    const standIn = standIns[index];
    const left = images[window.positionOf(standIn ?? term.left)];
    const right = images[window.positionOf(term.right)];
    if (standIn !== undefined) images.push(left);
    else if (left === term.left && right === term.right) images.push(term);
    else images.push(left && right && factory.extremum(term.extremum as Extremum, left, right));
  }
  return images.at(-1);
}
