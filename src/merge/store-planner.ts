// Which stores become one. Each stretch of touching stores is tiled from its lowest address up, widest first.

import type { Context } from './context.js';
import { obstacleToStore } from './motion.js';
import { Obstacle } from './obstacle.js';
import { obstacleToSpan, type Span } from './placement.js';
import type { Recipe } from './recipe.js';
import type { Refusals } from './refusals.js';
import { findRecipe, type PlacedStore } from './stored-value.js';
import { type Entry, WINDOW } from './timeline.js';

/** How many stores before the lowest one, and how many after it, can join it. */
const MAX_NEIGHBOURS = 16;

/** Stores that become one, and its value. */
export interface StoreMerge<N> {
  readonly span: Span<N>;
  readonly recipe: Recipe<N>;
}

/** The merges of all the stores of a run. Nothing is built. */
export function planStores<N>(context: Context<N>, refusals: Refusals<N>): StoreMerge<N>[] {
  const merges: StoreMerge<N>[] = [];
  // The unmerged stores of the current stretch, at their indices.
  const pending: (Entry<N> | undefined)[] = new Array(context.timeline.steps.length).fill(undefined);
  for (const stretch of context.timeline.groups.flatMap(stretchesOf)) {
    for (const store of stretch) pending[store.index] = store;
    for (const lowest of stretch) {
      if (pending[lowest.index] === undefined) continue;
      const merge = mergeFrom(context, lowest, neighboursOf(lowest, pending), refusals);
      if (merge === undefined) continue;
      merges.push(merge);
      for (const { index } of merge.span.members) pending[index] = undefined;
    }
    for (const store of stretch) pending[store.index] = undefined;
  }
  return merges;
}

/** The sets of two or more stores of a group that leave no gap, each in address order. */
function stretchesOf<N>(group: readonly Entry<N>[]): Entry<N>[][] {
  const stores = group.filter(({ step }) => step.kind === 'store').sort((a, b) => a.place - b.place);
  const stretches: Entry<N>[][] = [];
  let end = Number.NEGATIVE_INFINITY;
  for (const store of stores) {
    if (store.place > end) stretches.push([]);
    stretches.at(-1)?.push(store);
    end = Math.max(end, store.place + store.step.size);
  }
  return stretches.filter((stretch) => stretch.length > 1);
}

/** The pending stores in the window that start at most 8 bytes above `lowest`, in program order, placed from it. */
function neighboursOf<N>(lowest: Entry<N>, pending: readonly (Entry<N> | undefined)[]): PlacedStore<N>[] {
  const neighbours: PlacedStore<N>[] = [];
  const end = Math.min(lowest.index + WINDOW + 1, pending.length);
  for (let index = Math.max(0, lowest.index - WINDOW); index < end; index++) {
    const entry = pending[index];
    if (entry === undefined) continue;
    const position = entry.place - lowest.place;
    if (position >= 0 && position <= 8) neighbours.push({ entry, position });
  }
  return neighbours;
}

/** The widest merge that starts at the address of `lowest`. */
function mergeFrom<N>(
  context: Context<N>,
  lowest: Entry<N>,
  neighbours: readonly PlacedStore<N>[],
  refusals: Refusals<N>,
): StoreMerge<N> | undefined {
  const { sizes } = context.timeline.target;
  for (const size of sizes) {
    const merge = mergeInto(context, lowest, size, neighbours, refusals);
    if (merge !== undefined) return merge;
  }
  const next = neighbours.find(({ position }) => position === lowest.step.size)?.entry;
  const together = lowest.step.size + (next?.step.size ?? 0);
  if (next !== undefined && !sizes.includes(together)) {
    refusals.add([lowest, next], new Obstacle('size', `the target has no access of ${together} bytes`));
  }
  return undefined;
}

/**
 * A merge of `lowest` with those of its neighbours that lie in the first `size` bytes. Each is tried as the last
 * member, the latest first, with the shortest series of successive ones that includes `lowest` and leaves no gap.
 */
function mergeInto<N>(
  context: Context<N>,
  lowest: Entry<N>,
  size: number,
  neighbours: readonly PlacedStore<N>[],
  refusals: Refusals<N>,
): StoreMerge<N> | undefined {
  const inside = neighbours.filter(({ entry, position }) => position + entry.step.size <= size);
  if (inside.length < 2) return undefined;
  const isFollowed = neighbours.some(({ position }) => position === size);
  const own = inside.findIndex(({ entry }) => entry === lowest);
  const first = Math.max(0, own - MAX_NEIGHBOURS);
  let refused: { span: Span<N>; obstacle: Obstacle } | undefined;
  for (let end = Math.min(inside.length, own + MAX_NEIGHBOURS + 1); own >= 0 && end > own; end--) {
    const { entry: last } = inside[end - 1] as PlacedStore<N>;
    // A step that was in the way of a longer series is in the way of this one too.
    if (last.index >= (refused?.obstacle.at ?? Number.POSITIVE_INFINITY)) continue;
    const start = Math.min(own, startOfCover(inside, end, size));
    if (start < first) break;
    const stores = inside.slice(start, end);
    const span = { members: stores.map(({ entry }) => entry), lowest, size, last };
    const recipe = obstacleToStores(context, span, stores) ?? findRecipe(context, span, stores, isFollowed);
    if (recipe instanceof Obstacle) {
      if (stores.length > 1) refused = { span, obstacle: recipe };
      continue;
    }
    const whole = withOverwritten(context, span, inside.slice(first, start));
    if (whole.members.length > 1) return { span: whole, recipe };
  }
  if (refused !== undefined) refusals.add(refused.span.members, refused.obstacle);
  return undefined;
}

/** Where the shortest series of stores before `end` that writes `size` bytes starts. -1 if they leave a gap. */
function startOfCover<N>(stores: readonly PlacedStore<N>[], end: number, size: number): number {
  let missing = (1 << size) - 1;
  for (let start = end - 1; start >= 0; start--) {
    const { entry, position } = stores[start] as PlacedStore<N>;
    missing &= ~(((1 << entry.step.size) - 1) << position);
    if (missing === 0) return start;
  }
  return -1;
}

function obstacleOfReference<N>({ members }: Span<N>): Obstacle | undefined {
  const store = members.find(({ valueKind }) => valueKind === 'ref');
  return store && new Obstacle('reference', `#${store.index} stores a reference that a collector may follow`);
}

/** What keeps the `moving` members from being written by the wide store, if anything. */
function obstacleToStores<N>(
  { timeline }: Context<N>,
  span: Span<N>,
  moving: readonly PlacedStore<N>[],
): Obstacle | undefined {
  const stray = moving.find(
    ({ entry, position }) => span.lowest.pointer.distanceTo(entry.pointer) !== BigInt(position),
  );
  if (stray !== undefined) {
    return new Obstacle('alias', `#${stray.entry.index} is not proved to be next to #${span.lowest.index}`);
  }
  let obstacle = obstacleOfReference(span) ?? obstacleToSpan(timeline, span);
  for (const { entry } of moving) obstacle ??= obstacleToStore(timeline, entry, span);
  return obstacle;
}

/** The span with as many of the `earlier` stores as can move into it. It overwrites them, so its value stays. */
function withOverwritten<N>(context: Context<N>, span: Span<N>, earlier: readonly PlacedStore<N>[]): Span<N> {
  let whole = span;
  for (const store of earlier.toReversed()) {
    const larger = { ...whole, members: [store.entry, ...whole.members] };
    if (obstacleToStores(context, larger, [store])) break;
    whole = larger;
  }
  return whole;
}
