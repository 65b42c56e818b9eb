// Whether the members of a span can wait until its last one. Accesses only ever move later, so nothing
// rests on a fact that is established after it.
//
// Each check is against the original order. That is enough for all merges together: two accesses change
// places only if the earlier one passes the original place of the other.

import { Obstacle } from './obstacle.js';
import { alignmentOfSpan, type Span } from './placement.js';
import { type Entry, mayTrap, type Timeline } from './timeline.js';
import { canTrap } from './traps.js';

/** What keeps this member of a span of stores from being written by the wide store, if anything. */
export function obstacleToStore<N>(
  timeline: Timeline<N>,
  store: Entry<N>,
  span: Span<N>,
): Obstacle | undefined {
  const isMemorySeen = timeline.target.traps !== 'fatal';
  const delaysTrap = isMemorySeen && canTrap(timeline, store);
  for (let index = store.index + 1; index <= span.last.index; index++) {
    const [step, other] = [timeline.steps[index], timeline.entries[index]];
    if (step?.kind === 'barrier') return blocked('barrier', store, index, 'which is a barrier');
    // A repair writes the store, or raises its trap, before the exit is taken.
    if (step?.kind === 'exit' && !step.repairable) {
      return blocked('exit', store, index, 'an exit that cannot be repaired');
    }
    if (other === undefined) continue;
    // This goes for members too. So only the first can trap, and then neither it nor the wide store writes.
    if (isMemorySeen && canTrap(timeline, other)) {
      return blocked('trap', store, index, 'whose trap would show that the store is missing');
    }
    if (span.members.includes(other)) continue;
    const obstacle =
      obstacleToPassing(store, other) ?? (delaysTrap ? obstacleToDelay(timeline, store, other) : undefined);
    if (obstacle !== undefined) return obstacle;
  }
  return delaysTrap ? obstacleOfTearing(timeline, store, span) : undefined;
}

/** What keeps this member of a span of loads from being read by the wide load. `waiting` stores move past it. */
export function obstacleToLoad<N>(
  timeline: Timeline<N>,
  load: Entry<N>,
  span: Span<N>,
  waiting: readonly Entry<N>[],
): Obstacle | undefined {
  // The wide load traps if any member does, so a member may go if its trap can wait until then.
  const delaysTrap = canTrap(timeline, load);
  for (let index = load.index + 1; index <= span.last.index; index++) {
    const [step, other] = [timeline.steps[index], timeline.entries[index]];
    if (step?.kind === 'barrier') return blocked('barrier', load, index, 'which is a barrier');
    if (step?.kind === 'exit' && delaysTrap) {
      return blocked('exit', load, index, 'an exit that would hide its trap');
    }
    if (other === undefined || waiting.includes(other)) continue;
    const obstacle =
      (other.step.kind === 'store' ? obstacleToPassing(load, other) : undefined) ??
      (delaysTrap ? obstacleToDelay(timeline, load, other) : undefined);
    if (obstacle !== undefined) return obstacle;
  }
  return undefined;
}

function obstacleToPassing<N>(moving: Entry<N>, other: Entry<N>): Obstacle | undefined {
  if (other.step.kind === 'store' && other.valueKind === 'ref') {
    return blocked('reference', moving, other.index, 'which stores a reference that a collector may follow');
  }
  if (moving.pointer.neverOverlaps(other.pointer)) return undefined;
  return blocked('alias', moving, other.index, 'which may touch the same bytes');
}

/**
 * While a trap is delayed, `other` runs although it should not. A store would be seen. A load may trap
 * instead, even one that the delayed access proved safe, so the host must expect that and not tell them apart.
 */
function obstacleToDelay<N>(timeline: Timeline<N>, moving: Entry<N>, other: Entry<N>): Obstacle | undefined {
  const { traps } = timeline.target;
  const trapsAlike = traps === 'alike' && other.step.kind === 'load' && mayTrap(other);
  if (trapsAlike || traps === 'fatal') return undefined;
  return blocked('trap', moving, other.index, 'which must not run if it traps');
}

/** Some processors write part of a store that straddles two pages before they trap. */
function obstacleOfTearing<N>(timeline: Timeline<N>, store: Entry<N>, span: Span<N>): Obstacle | undefined {
  if (timeline.target.linearMemory || alignmentOfSpan(timeline, span) >= span.size) return undefined;
  return new Obstacle('trap', `where #${store.index} traps, an unaligned wide store may write a part`);
}

function blocked<N>(reason: Obstacle['reason'], moving: Entry<N>, at: number, why: string): Obstacle {
  return new Obstacle(reason, `#${moving.index} cannot move past #${at}, ${why}`, at);
}
