import { compare } from '../../internal/integers.js';
import { toUnsigned, widthOf } from '../../internal/width.js';
import type { Facts } from '../facts.js';
import { isFloatOrder, type Order, twinOf } from '../terms/extremum.js';
import { baseOf, offsetOf } from '../terms/ops.js';
import type { Term } from '../terms/term.js';
import { both, type Column, either, type Model, without } from './model.js';

/** The rows of the model that the facts about the leaves allow. It is `model.allRows` if there are none. */
export function possibleRows(model: Model, leaves: readonly Term[], order: Order, facts: Facts): Column {
  let rows = applyOrder(model.allRows, model, leaves, order, facts);
  if (!model.hasMarks) return isFloatOrder(order) ? rows : applyCycles(rows, model, leaves);
  if (!isFloatOrder(order)) rows = applyOrder(rows, model, leaves, twinOf(order), facts);
  for (const [index, leaf] of leaves.entries()) {
    const column = model.leaves[index] as Column;
    const marked = model.marked(column);
    if (!facts.mayBeMarked(leaf)) rows = without(rows, marked);
    else if (!facts.mayBeUnmarked(leaf)) rows = both(rows, marked);
    // There is only one NaN, which counts as low.
    if (isFloatOrder(order)) rows = without(rows, both(marked, model.high(column)));
  }
  return rows;
}

function applyOrder(
  allowed: Column,
  model: Model,
  leaves: readonly Term[],
  order: Order,
  facts: Facts,
): Column {
  let rows = allowed;
  for (let a = 0; a < leaves.length; a++) {
    for (let b = 0; b < leaves.length; b++) {
      if (a === b || !facts.isAtMost(order, leaves[a] as Term, leaves[b] as Term)) continue;
      rows = without(rows, model.greater(order, model.leaves[a] as Column, model.leaves[b] as Column));
    }
  }
  return rows;
}

// Offsets from one base keep their order around the circle of wrapping integers, and the high values are
// an arc of that circle. So, even where they wrap, no four of them are high and low by turns.
function applyCycles(allowed: Column, model: Model, leaves: readonly Term[]): Column {
  if (leaves.length < 4 || leaves.every((leaf) => baseOf(leaf) === leaf)) return allowed;
  let rows = allowed;
  for (const base of new Set(leaves.map(baseOf))) {
    const circle = leaves.filter((leaf) => baseOf(leaf) === base);
    if (circle.length < 4) continue;
    const width = widthOf(base.kind);
    circle.sort((a, b) => compare(toUnsigned(width, offsetOf(a)), toUnsigned(width, offsetOf(b))));
    const columns = circle.map((leaf) => model.leaves[leaves.indexOf(leaf)] as Column);
    rows = without(rows, rowsWithThreeChanges(model, columns));
  }
  return rows;
}

/** The rows in which the columns, read in order, change between high and low at least three times. */
function rowsWithThreeChanges(model: Model, columns: readonly Column[]): Column {
  const none = without(model.allRows, model.allRows);
  let [once, twice, thrice] = [none, none, none];
  for (let index = 1; index < columns.length; index++) {
    const [previous, next] = [columns[index - 1] as Column, columns[index] as Column];
    const change = either(without(previous, next), without(next, previous));
    thrice = either(thrice, both(twice, change));
    twice = either(twice, both(once, change));
    once = either(once, change);
  }
  return thrice;
}
