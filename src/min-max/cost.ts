// The cost of a graph is its number of live operations, each counted once however many users it has.
// Reference counts tell what a change would cost in time proportional to the change.

import type { Term } from './terms/term.js';

/** A select weighs a shade more than other operations, so that a min of the same cost replaces it. */
const WEIGHT = 1024;

/** Whether the term is an operation that would go if the root no longer used it. */
export function isCounted(term: Term): boolean {
  return term.inputs.length > 0 && term.op !== 'pi' && !term.isShared;
}

function weightOf(term: Term): number {
  if (!isCounted(term)) return 0;
  return term.op === 'select' ? WEIGHT + 1 : WEIGHT;
}

/** Adds holders to a term, or takes some away, and returns the weight that came to life or died. */
export function hold(root: Term, count: number): number {
  if (!changesLife(root, count)) return 0;
  const step = Math.sign(count);
  let weight = 0;
  const changed = [root];
  for (let term = changed.pop(); term !== undefined; term = changed.pop()) {
    weight += weightOf(term);
    for (const input of term.inputs) if (changesLife(input, step)) changed.push(input);
  }
  return weight;
}

function changesLife(term: Term, count: number): boolean {
  const before = term.holders;
  term.holders += count;
  return (before === 0 || term.holders === 0) && term.inputs.length > 0 && !term.isShared;
}

/** Moves holders from a term to its replacement, if that lowers the cost. */
export function replaceIfCheaper(term: Term, replacement: Term, count: number): boolean {
  const added = hold(replacement, count);
  if (hold(term, -count) > added) return true;
  hold(term, count);
  hold(replacement, -count);
  return false;
}
