import type { Pool } from './terms/pool.js';
import { Role, type Term, walkUp } from './terms/term.js';

/** The terms of a graph, operands first, each with its users counted, its role, and whether it is frozen. */
export function survey(root: Term, pool: Pool): Term[] {
  const mark = pool.newMark();
  const terms: Term[] = [];
  walkUp(
    root,
    (term) => term.mark === mark,
    (term) => {
      term.mark = mark;
      term.users = 0;
      term.role = Role.scaffolding;
      term.isFrozen = term.isShared;
      terms.push(term);
    },
  );
  root.users = 1;
  root.role = Role.top;
  for (let index = terms.length - 1; index >= 0; index--) noteUses(terms[index] as Term);
  return terms;
}

function noteUses(user: Term): void {
  const { inputs, extremum, op, role } = user;
  // A user that cannot be rebuilt keeps its operands alive, so rewriting those would only add to the graph.
  // The exception is a pi that is mere scaffolding: it can go, since a min or a max needs no guard.
  const freezes = user.isFrozen || !(user.isRebuildable || (op === 'pi' && role === Role.scaffolding));
  for (const input of inputs) {
    input.users++;
    input.isFrozen ||= freezes;
    if (extremum === undefined && role !== Role.scaffolding) input.role = Role.top;
  }
  if (extremum === undefined) return;
  noteOperand(user.left, user);
  noteOperand(user.right, user);
}

function noteOperand(operand: Term, user: Term): void {
  const isLink = operand.extremum === user.extremum && operand.role === Role.scaffolding;
  operand.role = Math.max(operand.role, isLink ? Role.link : Role.inner);
}
