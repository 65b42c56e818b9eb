// Whether one wide access can touch the very bytes of its members.

import { isAtMost, restsOnObject } from './address-space.js';
import { Obstacle } from './obstacle.js';
import type { MemoryStep } from './run.js';
import { alignmentOf, type Entry, mayTrap, provedAlignmentOf, type Timeline } from './timeline.js';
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
  if (!unaligned && lowest.step.size < size && alignmentOfSpan(timeline, span) < size) {
    return new Obstacle('alignment', `#${lowest.index} is not known to be aligned to ${size} bytes`);
  }
  const stray = members.find((member) => member !== lowest && !liesInside(timeline, span, member));
  if (stray === undefined) return undefined;
  const message = `the address may wrap between #${lowest.index} and #${stray.index}`;
  const hint = timeline.target.validAtBothEnds ? ', and the target is validAtBothEnds' : '';
  return new Obstacle('address-wrap', message + hint);
}

/** Whether the member is truly at its distance from `lowest`, or else the narrow and the wide access both trap. */
function liesInside<N>(timeline: Timeline<N>, { lowest, size }: Span<N>, member: Entry<N>): boolean {
  const distance = lowest.pointer.distanceTo(member.pointer);
  if (distance === undefined || distance < 0n || distance > size - member.step.size) return false;
  // Were the member to wrap round to the start, the wide access would run off the end and trap. So would
  // some member, unless both ends are accessible.
  if (timeline.target.validAtBothEnds && !isAtMost(member, lowest, -distance)) return false;
  if (!canTrap(timeline, member)) return true;
  // Where the member traps, a later `lowest` is not reached, and its promise says nothing.
  if (member.index < lowest.index && restsOnObject(lowest, member)) return false;
  // Were its offset to carry the member beyond the end, it would trap while the wide access might not.
  return isAtMost(lowest, member, distance);
}

/**
 * The alignment of the wide access. That which `lowest` promises need not hold where an earlier member traps,
 * and then the wide access runs all the same.
 */
export function alignmentOfSpan<N>(timeline: Timeline<N>, { members, lowest }: Span<N>): number {
  const mayComeFirst = (member: Entry<N>): boolean =>
    member.index < lowest.index && canTrap(timeline, member);
  const isPromiseVoid = timeline.target.traps !== 'fatal' && members.some(mayComeFirst);
  return isPromiseVoid ? provedAlignmentOf(lowest) : alignmentOf(lowest);
}

/** Where the wide access is. It claims no more than the host did: a proof from earlier steps is not passed on. */
export function wideAccess<N>(timeline: Timeline<N>, span: Span<N>): MemoryStep<N> {
  const { members, lowest, size } = span;
  const { address, offset } = lowest.step;
  // Neighbours in raw memory may belong to two objects, and then the wide access stays in neither.
  const base = members.every(({ step }) => step.base === lowest.step.base) ? lowest.step.base : undefined;
  const alignment = alignmentOfSpan(timeline, span);
  return { address, offset, base, size, alignment, mayTrap: members.some(mayTrap) };
}
