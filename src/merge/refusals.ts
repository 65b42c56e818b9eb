import type { Obstacle } from './obstacle.js';
import type { Refusal, RefusalReason } from './plan.js';
import type { Entry } from './timeline.js';

/** The refusals of one run, without those that only repeat an earlier one for a part of its accesses. */
export class Refusals<N> {
  private readonly refusals: Refusal[] = [];
  private readonly latestReasons = new Map<Entry<N>, RefusalReason>();

  /** Notes that the accesses stay apart. */
  add(members: readonly Entry<N>[], { reason, message }: Obstacle): void {
    if (members.every((member) => this.latestReasons.get(member) === reason)) return;
    // That a part of a refused whole has an odd size is no news.
    if (reason === 'size' && members.some((member) => this.latestReasons.has(member))) return;
    for (const member of members) this.latestReasons.set(member, reason);
    this.refusals.push({ members: members.map(({ index }) => index).sort((a, b) => a - b), reason, message });
  }

  /** The refusals in program order. */
  list(): Refusal[] {
    return this.refusals.toSorted((a, b) => (a.members[0] ?? 0) - (b.members[0] ?? 0));
  }
}
