import type { Factory } from '../factory.js';
import type { Offer, Procedure } from '../rules/procedure.js';
import { extremumIn } from '../terms/extremum.js';
import type { Term } from '../terms/term.js';
import { Catalogue, MAX_CATALOGUE_LEAVES, type Tree } from './catalogue.js';
import { pruned } from './prune.js';
import { Table } from './table.js';
import { openSelect } from './window.js';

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
  const maxSize = table.window.operations.length - 1;
  // With marks, the larger trees are so many that they are searched only for repeats that pruning leaves.
  const quickSize = table.model.hasMarks ? Math.min(maxSize, 2) : maxSize;
  return (
    offer(smallestTree(table, term, quickSize, factory)) ||
    offer(equalPart(table, term)) ||
    offer(pruned(table, factory)) ||
    (quickSize < maxSize && table.window.hasRepeats && offer(smallestTree(table, term, maxSize, factory)))
  );
}

function smallestTree(table: Table, root: Term, maxSize: number, factory: Factory): Term | undefined {
  const { model, order, window } = table;
  if (window.leaves.length > MAX_CATALOGUE_LEAVES) return undefined;
  // Without marks all orders look alike, and share a catalogue.
  const catalogue = model.hasMarks
    ? Catalogue.of(model, order, window.orders.length > 1)
    : Catalogue.of(model, 'signed', false);
  const tree = catalogue.find(table.columnOf(root), table.rows, maxSize);
  return tree && termOfTree(tree, table, factory);
}

function termOfTree(tree: Tree, table: Table, factory: Factory): Term | undefined {
  if ('leaf' in tree) return table.window.leaves[tree.leaf];
  const left = termOfTree(tree.left, table, factory);
  const right = left && termOfTree(tree.right, table, factory);
  const extremum = table.model.hasMarks ? tree.extremum : extremumIn(table.order, tree.extremum.isMax);
  const term = left && right && factory.extremum(extremum, left, right);
  if (term !== undefined && !table.model.hasMarks && !table.window.isCut) {
    term.isMinimal = factory.facts.isKnownByTypes(term);
  }
  return term;
}

function equalPart(table: Table, root: Term): Term | undefined {
  const column = table.columnOf(root);
  return table.terms.find((part) => part !== root && table.areSame(table.columnOf(part), column));
}
