import { Term } from './term.js';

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

  private readonly terms = new Map<N, Term<N>>();
  private readonly freeIds: number[] = [];
  private stamps = 0;
  private tracksUsers = false;

  /** The term of a node, in any state. */
  intern(node: N): Term<N> {
    const known = this.terms.get(node);
    if (known !== undefined) return known;
    const term = new Term(node, this.freeIds.pop() ?? this.terms.size, this.stamps++);
    this.terms.set(node, term);
    return term;
  }

  setInputs(term: Term<N>, inputs: readonly Term<N>[]): void {
    if (this.tracksUsers) unlink(term);
    term.inputs = inputs;
    if (this.tracksUsers) link(term);
  }

  markCurrent(term: Term<N>): void {
    term.state = 'current';
    term.stamp = this.stamps++;
  }

  invalidate(node: N): void {
    this.edits++;
    const edited = this.terms.get(node);
    if (edited === undefined) return;
    this.trackUsers();
    this.markStaleFrom(edited);
    for (const user of edited.users ?? []) user.state = 'unread';
    unlink(edited);
    this.terms.delete(node);
    this.freeIds.push(edited.id);
  }

  reset(): void {
    this.edits++;
    for (const term of this.terms.values()) this.markStale(term);
    this.terms.clear();
    this.freeIds.length = 0;
    this.tracksUsers = false;
  }

  private trackUsers(): void {
    if (this.tracksUsers) return;
    this.tracksUsers = true;
    for (const term of this.terms.values()) link(term);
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
    if (term.isAssumed) this.assumptionEdits++;
    term.isAssumed = false;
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
