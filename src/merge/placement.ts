// Whether one wide access can touch the very bytes of its members.

import { isAtMost } from './address-space.js';
import { Obstacle } from './obstacle.js';
import type { MemoryStep } from './run.js';
import { alignmentOf, type Entry, mayTrap, type Timeline } from './timeline.js';
import { canTrap } from './traps.js';

/** Narrow accesses that together cover `size` bytes, from the address of `lowest` on. */
export interface Span<N> {
  /** In program order. */
  readonly members: readonly Entry<N>[];
  readonly lowest: Entry<N>;
  readonly size: number;
  /** The latest member. Every operand of every member is available there, and every fact about them holds. */
  readonly last: Entry<N>;
}

/** What keeps the target from accessing the whole span at once, if anything. */
export function obstacleToSpan<N>(timeline: Timeline<N>, span: Span<N>): Obstacle | undefined {
  const { members, lowest, size } = span;
  const { sizes, unaligned } = timeline.target;
  if (!sizes.includes(size)) return new Obstacle('size', `the target has no access of ${size} bytes`);
  if (!unaligned && alignmentOf(lowest) < size && lowest.step.size < size) {
    return new Obstacle('alignment', `#${lowest.index} is not known to be aligned to ${size} bytes`);
  }
  const stray = members.find((member) => !liesInside(timeline, lowest, member));
  if (stray === undefined) return undefined;
  const message = `the end of the address space may lie between #${lowest.index} and #${stray.index}`;
  const hint = timeline.target.validAtBothEnds ? ', and the target is validAtBothEnds' : '';
  return new Obstacle('address-wrap', message + hint);
}

/** Whether the member is truly at its distance from `lowest`, or else the narrow and the wide access both trap. */
function liesInside<N>(timeline: Timeline<N>, lowest: Entry<N>, member: Entry<N>): boolean {
  const distance = lowest.pointer.distanceTo(member.pointer);
  if (distance === undefined || distance < 0n) return false;
  // Were the member to wrap round to the start, the wide access would run off the end and trap. So would
  // some member, unless both ends are accessible.
  const neverBelow = !timeline.target.validAtBothEnds || isAtMost(member, lowest, -distance);
  // Were its offset to carry the member beyond the end, it would trap while the wide access might not.
  return neverBelow && (isAtMost(lowest, member, distance) || !canTrap(timeline, member));
}

/** Where the wide access is. It claims no more than the host did: a proof from earlier steps is not passed on. */
export function wideAccess<N>({ members, lowest, size }: Span<N>): MemoryStep<N> {
  const { address, offset, base } = lowest.step;
  return { address, offset, base, size, alignment: alignmentOf(lowest), mayTrap: members.some(mayTrap) };
}
