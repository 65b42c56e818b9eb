import { isAtMost } from './address-space.js';
import type { Target } from './target.js';
import { alignmentOf, type Entry, mayTrap, type Timeline, WINDOW } from './timeline.js';

/** Whether the access can trap once all the earlier steps have completed. */
export function canTrap<N>(timeline: Timeline<N>, entry: Entry<N>): boolean {
  entry.canTrap ??= mayTrap(entry) && !followsProof(timeline, entry);
  return entry.canTrap;
}

function followsProof<N>({ steps, entries, target }: Timeline<N>, entry: Entry<N>): boolean {
  const first = Math.max(0, entry.index - WINDOW);
  // A barrier may unmap or protect memory.
  for (let index = entry.index - 1; index >= first && steps[index]?.kind !== 'barrier'; index--) {
    const earlier = entries[index];
    if (earlier?.group === entry.group && provesAccessible(target, earlier, entry)) return true;
  }
  return false;
}

/**
 * An access that completed shows that its own bytes are accessible, and the rest of its page, and in a
 * linear memory all the bytes below. Elsewhere a byte that was read may still be read-only.
 */
function provesAccessible<N>(target: Target, earlier: Entry<N>, later: Entry<N>): boolean {
  const block = target.pageSize > earlier.step.size ? Math.min(alignmentOf(earlier), target.pageSize) : 0;
  const greatest = Math.max(earlier.step.size, block) - later.step.size;
  const least = target.linearMemory ? Number.NEGATIVE_INFINITY : 0;
  const estimate = later.place - earlier.place;
  if (estimate < least || estimate > greatest) return false;
  if (!target.linearMemory && earlier.step.kind === 'load' && later.step.kind === 'store') return false;
  const distance = earlier.pointer.distanceTo(later.pointer);
  return (
    distance !== undefined && distance >= least && distance <= greatest && isAtMost(earlier, later, distance)
  );
}
