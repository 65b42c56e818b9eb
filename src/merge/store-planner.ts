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
  const pending: (PlacedStore<N> | undefined)[] = new Array(context.timeline.steps.length).fill(undefined);
  for (const stretch of context.timeline.groups.flatMap(stretchesOf)) {
    for (const store of stretch) pending[store.entry.index] = store;
    for (const lowest of stretch) {
      if (pending[lowest.entry.index] === undefined) continue;
      const merge = mergeFrom(context, lowest.entry, neighboursOf(lowest, pending), refusals);
      if (merge === undefined) continue;
      merges.push(merge);
      for (const { index } of merge.span.members) pending[index] = undefined;
    }
    for (const store of stretch) pending[store.entry.index] = undefined;
  }
  return merges;
}

/** The sets of two or more stores of a group that leave no gap, each in address order. */
function stretchesOf<N>(group: readonly Entry<N>[]): PlacedStore<N>[][] {
  const stores = group
    .filter(({ step }) => step.kind === 'store')
    .flatMap((entry) => {
      const distance = group[0]?.pointer.distanceTo(entry.pointer);
      return distance === undefined ? [] : { entry, distance };
    })
    .sort((a, b) => Number(a.distance - b.distance) || a.entry.index - b.entry.index);
  const stretches: PlacedStore<N>[][] = [];
  let [start, length] = [0n, Number.NEGATIVE_INFINITY];
  for (const { entry, distance } of stores) {
    if (distance - start > length) {
      stretches.push([]);
      [start, length] = [distance, 0];
    }
    const position = Number(distance - start);
    stretches.at(-1)?.push({ entry, position });
    length = Math.max(length, position + entry.step.size);
  }
  return stretches.filter((stretch) => stretch.length > 1);
}

/** The pending stores in the window that start at most 8 bytes above `lowest`, in program order, placed from it. */
function neighboursOf<N>(
  lowest: PlacedStore<N>,
  pending: readonly (PlacedStore<N> | undefined)[],
): PlacedStore<N>[] {
  const neighbours: PlacedStore<N>[] = [];
  const end = Math.min(lowest.entry.index + WINDOW + 1, pending.length);
  for (let index = Math.max(0, lowest.entry.index - WINDOW); index < end; index++) {
    const store = pending[index];
    if (store === undefined) continue;
    const position = store.position - lowest.position;
    if (position < 0 || position > 8) continue;
    // Positions were found by way of a third access, whose facts need not hold here.
    if (lowest.entry.pointer.distanceTo(store.entry.pointer) !== BigInt(position)) continue;
    neighbours.push({ entry: store.entry, position });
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

/** A merge of `lowest` with those of its neighbours that lie in the first `size` bytes. */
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
  let refused: { span: Span<N>; obstacle: Obstacle } | undefined;
  for (const { stores, last, earlier } of coveringSeries(lowest, size, inside)) {
    // A step that was in the way of a longer series is in the way of this one too.
    if (last.index >= (refused?.obstacle.at ?? Number.POSITIVE_INFINITY)) continue;
    const span = { members: stores.map(({ entry }) => entry), lowest, size, last };
    const recipe =
      obstacleToStores(context, span, span.members) ?? findRecipe(context, span, stores, isFollowed);
    if (recipe instanceof Obstacle) {
      if (stores.length > 1) refused = { span, obstacle: recipe };
      continue;
    }
    const whole = withOverwritten(context, span, earlier);
    if (whole.members.length > 1) return { span: whole, recipe };
  }
  if (refused !== undefined) refusals.add(refused.span.members, refused.obstacle);
  return undefined;
}

/** Successive stores that write every byte of a span, and the `earlier` ones that they overwrite. */
interface Series<N> {
  readonly stores: readonly PlacedStore<N>[];
  readonly last: Entry<N>;
  readonly earlier: readonly PlacedStore<N>[];
}

/** For each last store, the latest first, the shortest series that includes `lowest`. Gaps are never filled. */
function* coveringSeries<N>(
  lowest: Entry<N>,
  size: number,
  inside: readonly PlacedStore<N>[],
): Generator<Series<N>> {
  const own = inside.findIndex(({ entry }) => entry === lowest);
  if (own < 0) return;
  const first = Math.max(0, own - MAX_NEIGHBOURS);
  for (let end = Math.min(inside.length, own + MAX_NEIGHBOURS + 1); end > own; end--) {
    const candidates = inside.slice(first, end);
    let missing = (1 << size) - 1;
    const start = candidates.findLastIndex((store, at) => {
      missing &= ~byteMask(store);
      return missing === 0 && first + at <= own;
    });
    const last = candidates.at(-1)?.entry;
    if (start < 0 || last === undefined) return;
    yield { stores: candidates.slice(start), last, earlier: candidates.slice(0, start) };
  }
}

function byteMask<N>({ entry, position }: PlacedStore<N>): number {
  return ((1 << entry.step.size) - 1) << position;
}

function obstacleOfReference<N>({ members }: Span<N>): Obstacle | undefined {
  const store = members.find(({ valueKind }) => valueKind === 'ref');
  return store && new Obstacle('reference', `#${store.index} stores a reference that a collector may follow`);
}

function obstacleToStores<N>(
  { timeline }: Context<N>,
  span: Span<N>,
  moving: readonly Entry<N>[],
): Obstacle | undefined {
  let obstacle = obstacleOfReference(span) ?? obstacleToSpan(timeline, span);
  for (const store of moving) obstacle ??= obstacleToStore(timeline, store, span);
  return obstacle;
}

/** The span with as many of the `earlier` stores as can move into it. It overwrites them, so its value stays. */
function withOverwritten<N>(context: Context<N>, span: Span<N>, earlier: readonly PlacedStore<N>[]): Span<N> {
  let whole = span;
  for (const { entry } of earlier.toReversed()) {
    const larger = { ...whole, members: [entry, ...whole.members] };
    if (obstacleToStores(context, larger, [entry])) break;
    whole = larger;
  }
  return whole;
}
