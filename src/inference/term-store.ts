import type { Graph } from '../graph/graph.js';
import { readKind } from '../graph/read.js';
import { type Cycle, Term } from './term.js';
import { TermsByNode } from './terms-by-node.js';

/**
 * The term of each node, and what an edit does to them.
 *
 * An edit drops one term, has its direct users read again (the host may have rewired them), and marks
 * the rest above it stale. Marking stops at terms that are already stale, so it costs no more than
 * the queries that made them current.
 */
export class TermStore<N> {
  /** Counts all edits. */
  edits = 0;
  /** Counts the edits that reached the condition of some view. */
  assumptionEdits = 0;
  /** The terms that a view has taken as a condition since their last edit. */
  readonly assumed = new Set<Term<N>>();

  private terms: TermsByNode<N>;
  private ids = 0;
  private readonly freeIds: number[] = [];
  private stamps = 0;
  private tracksUsers = false;

  constructor(private readonly graph: Graph<N>) {
    this.terms = new TermsByNode(graph);
  }

  /** The term of a node, in any state. */
  find(node: N): Term<N> | undefined {
    return this.terms.get(node);
  }

  /** An unread term for a node that has none. */
  add(node: N): Term<N> {
    const term = new Term(node, readKind(this.graph, node), this.freeIds.pop() ?? this.ids++, this.stamps++);
    this.terms.add(term);
    return term;
  }

  setInputs(term: Term<N>, inputs: readonly Term<N>[]): void {
    if (this.tracksUsers) unlink(term);
    term.inputs = inputs;
    if (this.tracksUsers) link(term);
  }

  markCurrent(term: Term<N>, cycle: Cycle<N> | undefined): void {
    term.cycle = cycle;
    term.state = 'current';
    term.stamp = this.stamps++;
  }

  invalidate(node: N): void {
    this.edits++;
    const edited = this.terms.remove(node);
    if (edited === undefined) return;
    this.trackUsers();
    this.markStaleFrom(edited);
    for (const user of edited.users ?? []) user.state = 'unread';
    unlink(edited);
    this.freeIds.push(edited.id);
  }

  reset(): void {
    this.edits++;
    for (const term of this.terms) this.markStale(term);
    this.terms = new TermsByNode(this.graph);
    this.ids = 0;
    this.freeIds.length = 0;
    this.tracksUsers = false;
  }

  private trackUsers(): void {
    if (this.tracksUsers) return;
    this.tracksUsers = true;
    for (const term of this.terms) link(term);
  }

  private markStaleFrom(edited: Term<N>): void {
    const pending = [edited];
    for (let term = pending.pop(); term !== undefined; term = pending.pop()) {
      if (term.state !== 'current') continue;
      this.markStale(term);
      if (term.users !== undefined) for (const user of term.users) pending.push(user);
    }
  }

  private markStale(term: Term<N>): void {
    term.state = 'stale';
    term.stamp = this.stamps++;
    if (term.typeState === 'known') term.typeState = term.cycle === undefined ? 'unconfirmed' : 'unknown';
    if (this.assumed.delete(term)) this.assumptionEdits++;
  }
}

function link<N>(user: Term<N>): void {
  for (const input of user.inputs) {
    input.users ??= new Set();
    input.users.add(user);
  }
}

function unlink<N>(user: Term<N>): void {
  for (const input of user.inputs) input.users?.delete(user);
}
