import type { Graph } from '../graph/graph.js';
import { GraphError } from '../graph/graph-error.js';
import { CYCLE_WITHOUT_PHI } from '../graph/read.js';
import { isComparison } from './refine-comparison.js';
import type { Cycle, Term } from './term.js';

/**
 * Gives the members of a strongly connected component their turns. Throws on a cycle without a phi.
 *
 * A member's turn comes once all its inputs have had theirs. When all are waiting, the phis that a value
 * has reached go ahead as loop heads: outer loops before inner ones. Every choice is of a whole set, so
 * the result does not depend on the member through which the component was found.
 */
export function orderCycle<N>(graph: Graph<N>, members: readonly Term<N>[]): Cycle<N> {
  const waiting = new WaitingMembers(members);
  const turns = new Map<Term<N>, number>();
  let ready: Term<N>[] = [];
  for (let turn = 0; turns.size < members.length; turn++) {
    if (ready.length === 0) ready = waiting.loopHeads();
    if (ready.length === 0) throw new GraphError(graph, waiting.memberOfDeadlock().node, CYCLE_WITHOUT_PHI);
    for (const term of ready) turns.set(term, turn);
    ready = waiting.release(ready);
  }
  return { turns, operands: members.flatMap((term) => term.inputs.filter((input) => !turns.has(input))) };
}

interface Wait<N> {
  missingInputs: number;
  readonly users: Term<N>[];
  isTested: boolean;
}

/** The members that have not had their turn. */
class WaitingMembers<N> {
  private readonly waits = new Map<Term<N>, Wait<N>>();
  // Phis with an input at hand. One that a condition tests is likelier to be a loop's counter than the
  // end of an `if`, and every needless head is one more place that widens.
  private readonly testedPhis = new Set<Term<N>>();
  private readonly otherPhis = new Set<Term<N>>();

  constructor(members: readonly Term<N>[]) {
    for (const term of members) this.waits.set(term, { missingInputs: 0, users: [], isTested: false });
    for (const [term, wait] of this.waits) {
      for (const input of term.inputs) {
        const inputWait = this.waits.get(input);
        if (inputWait === undefined) continue;
        wait.missingInputs++;
        inputWait.users.push(term);
        inputWait.isTested ||= isComparison(term.op) || term.op === 'pi';
      }
    }
    for (const [term, wait] of this.waits) {
      if (wait.missingInputs < term.inputs.length) this.reach(term, wait);
    }
  }

  /** The phis to let go ahead of their inputs. A loop that nothing enters has no better head than any phi. */
  loopHeads(): Term<N>[] {
    const reached = this.testedPhis.size > 0 ? this.testedPhis : this.otherPhis;
    return reached.size > 0 ? [...reached] : [...this.waits.keys()].filter((term) => term.op === 'phi');
  }

  /** Removes these members, and returns those that waited only for them. */
  release(terms: readonly Term<N>[]): Term<N>[] {
    const ready: Term<N>[] = [];
    for (const user of terms.flatMap((term) => this.remove(term))) {
      const wait = this.waits.get(user);
      if (wait === undefined) continue;
      if (--wait.missingInputs === 0) ready.push(user);
      else this.reach(user, wait);
    }
    return ready;
  }

  /** When every member waits for another, following them comes round to one that waits for itself. */
  memberOfDeadlock(): Term<N> {
    const seen = new Set<Term<N>>();
    let [term] = this.waits.keys();
    while (term !== undefined && !seen.has(term)) {
      seen.add(term);
      term = term.inputs.find((input) => this.waits.has(input));
    }
    return term as Term<N>;
  }

  private reach(term: Term<N>, wait: Wait<N>): void {
    if (term.op === 'phi') (wait.isTested ? this.testedPhis : this.otherPhis).add(term);
  }

  private remove(term: Term<N>): readonly Term<N>[] {
    const users = this.waits.get(term)?.users ?? [];
    this.waits.delete(term);
    this.testedPhis.delete(term);
    this.otherPhis.delete(term);
    return users;
  }
}
