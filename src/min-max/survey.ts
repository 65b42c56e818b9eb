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
      term.role = Role.condition;
      term.isFrozen = term.isShared;
      terms.push(term);
    },
  );
  root.users = 1;
  root.role = Role.top;
  for (let index = terms.length - 1; index >= 0; index--) noteUses(terms[index] as Term);
  return terms;
}

// A user that cannot be rebuilt keeps its operands alive, so rewriting those would only add to the graph.
function noteUses(user: Term): void {
  const { inputs } = user;
  for (let position = 0; position < inputs.length; position++) {
    const input = inputs[position] as Term;
    input.users++;
    input.role = Math.max(input.role, roleOf(input, user, position));
    input.isFrozen ||= user.isFrozen || !user.isRebuildable;
  }
}

// The condition of a select that is a min is left alone: rewriting it by itself would hide the min.
function roleOf(input: Term, user: Term, position: number): number {
  if (user.role === Role.condition) return Role.condition;
  if (user.extremum === undefined) return Role.top;
  if (user.op === 'select' && position === 0) return Role.condition;
  return input.extremum === user.extremum && input.users <= (user.op === 'select' ? 2 : 1)
    ? Role.link
    : Role.inner;
}
