import type { Type } from '../type/type.js';
import { solveCycle } from './fixpoint.js';
import { SHALLOW_DEPTH, type Term } from './term.js';
import { computeType, isGuard } from './term-type.js';

/** The type of a current term, with no assumption. Types all below it that are not yet known. */
export function solve<N>(root: Term<N>): Type {
  if (root.typeState !== 'known' && !descend(root, SHALLOW_DEPTH)) walk(root);
  return root.type;
}

/** Settles a shallow term. Gives up at the first cycle, or path that is too long. */
function descend<N>(term: Term<N>, depth: number): boolean {
  if (depth === 0 || term.cycle !== undefined) return false;
  for (const input of term.inputs) {
    if (input.typeState !== 'known' && !descend(input, depth - 1)) return false;
  }
  settle(term);
  return true;
}

function walk<N>(root: Term<N>): void {
  const pending = [root];
  while (pending.length > 0) {
    const height = pending.length;
    const term = pending[height - 1] as Term<N>;
    if (term.typeState !== 'known') {
      for (const operand of term.cycle?.operands ?? term.inputs) {
        if (operand.typeState !== 'known') pending.push(operand);
      }
      if (pending.length > height) continue;
      settle(term);
    }
    pending.pop();
  }
}

function settle<N>(term: Term<N>): void {
  if (term.cycle !== undefined) {
    for (const { term: member, type } of solveCycle(term.cycle)) setType(member, type);
    // Members use each other, so none is known until `setType` has finished telling users.
    for (const member of term.cycle.turns.keys()) member.typeState = 'known';
    return;
  }
  // A pi or a select looks below its inputs, so an edit can change its type without changing theirs.
  const isConfirmed = term.typeState === 'unconfirmed' && !isGuard(term);
  if (!isConfirmed) setType(term, computeType(term, knownType));
  term.typeState = 'known';
}

function setType<N>(term: Term<N>, type: Type): void {
  if (term.users !== undefined && !type.equals(term.type)) {
    for (const user of term.users) user.typeState = 'unknown';
  }
  term.type = type;
}

function knownType<N>(term: Term<N>): Type {
  return term.type;
}
