import type { Factory } from '../factory.js';
import type { Offer, Procedure } from '../rules/procedure.js';
import { type Extremum, extremumIn } from '../terms/extremum.js';
import type { Term } from '../terms/term.js';
import { Catalogue, MAX_CATALOGUE_LEAVES, type Tree } from './catalogue.js';
import type { Column } from './model.js';
import { Table } from './table.js';
import { openSelect } from './window.js';

/** Pruning takes time quadratic in the operations, so it is tried on at most this many. */
export const MAX_PRUNED = 32;

export const LATTICE: Procedure = {
  name: 'lattice',
  summary:
    'Replaces a min/max term with the smallest tree of the same truth table, or deletes the parts that do not affect it.',
  run: minimise,
};

export const LATTICE_SELECT: Procedure = {
  name: 'lattice-select',
  summary: 'Does the same for a select whose arms agree wherever the compared terms do, such as a clamp.',
  run(term: Term, factory: Factory, offer: Offer): boolean {
    if (term.extremum !== undefined || openSelect(term) === undefined) return false;
    const table = Table.withSelects([term], factory);
    return (
      table !== undefined && offer(smallestTree(table, term, table.window.operations.length + 1, factory))
    );
  },
};

/** Offers smaller terms with the same truth table, best first. */
export function minimise(term: Term, factory: Factory, offer: Offer): boolean {
  if (term.extremum === undefined || (!term.left.extremum && !term.right.extremum)) return false;
  const table = Table.of([term], factory);
  // Where no leaf comes twice and nothing is known, each leaf decides the value in some row.
  if (table === undefined || (!table.window.hasRepeats && table.rows === table.model.allRows)) return false;
  return (
    offer(smallestTree(table, term, table.window.operations.length - 1, factory)) ||
    offer(equalPart(table, term)) ||
    offer(pruned(table, factory))
  );
}

function smallestTree(table: Table, root: Term, maxSize: number, factory: Factory): Term | undefined {
  const { model, order, window } = table;
  if (window.leaves.length > MAX_CATALOGUE_LEAVES) return undefined;
  // Without marks all orders look alike, and share a catalogue.
  const catalogue = model.hasMarks
    ? Catalogue.of(model, order, window.orders.length > 1)
    : Catalogue.of(model, 'signed', false);
  const build = (tree: Tree): Term | undefined => {
    if ('leaf' in tree) return window.leaves[tree.leaf];
    const left = build(tree.left);
    const right = left && build(tree.right);
    const extremum = model.hasMarks ? tree.extremum : extremumIn(order, tree.extremum.isMax);
    return left && right && factory.extremum(extremum, left, right);
  };
  const tree = catalogue.find(table.columnOf(root), table.rows, maxSize);
  return tree && build(tree);
}

function equalPart(table: Table, root: Term): Term | undefined {
  const column = table.columnOf(root);
  return table.terms.find((part) => part !== root && table.areSame(table.columnOf(part), column));
}

/** The root, after each operation has given way to one of its operands wherever the root's column allows. */
function pruned(table: Table, factory: Factory): Term | undefined {
  const { window, model } = table;
  const { leaves, operations } = window;
  if (operations.length > MAX_PRUNED) return undefined;
  const standIns: (Term | undefined)[] = operations.map(() => undefined);
  const columns = table.columns.slice();
  const columnOf = (term: Term): Column => columns[window.positionOf(term)] as Column;
  const keepsRoot = (changed: number): boolean => {
    for (let index = changed; index < operations.length; index++) {
      const { extremum, left, right } = operations[index] as Term;
      const standIn = standIns[index];
      columns[leaves.length + index] = standIn
        ? columnOf(standIn)
        : model.apply(extremum as Extremum, columnOf(left), columnOf(right));
    }
    return table.areSame(columns.at(-1) as Column, table.columns.at(-1) as Column);
  };
  // Going from the root down, each trial recomputes all that the one before it changed.
  for (let index = operations.length - 1; index >= 0; index--) {
    const { left, right } = operations[index] as Term;
    for (const standIn of [left, right, undefined]) {
      standIns[index] = standIn;
      if (standIn === undefined || keepsRoot(index)) break;
    }
  }
  return standIns.some(Boolean) ? substitute(table, standIns, factory) : undefined;
}

function substitute(
  { window }: Table,
  standIns: readonly (Term | undefined)[],
  factory: Factory,
): Term | undefined {
  const images: (Term | undefined)[] = window.leaves.slice();
  const imageOf = (term: Term): Term | undefined => images[window.positionOf(term)];
  for (const [index, term] of window.operations.entries()) {
    const standIn = standIns[index];
    const [left, right] = [imageOf(term.left), imageOf(term.right)];
    if (standIn !== undefined) images.push(imageOf(standIn));
    else if (left === term.left && right === term.right) images.push(term);
    else images.push(left && right && factory.extremum(term.extremum as Extremum, left, right));
  }
  return images.at(-1);
}
