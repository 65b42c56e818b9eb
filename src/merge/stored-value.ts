// The value of a wide store.

import { type Bit, type Bits, constantOf, ZERO } from './bits.js';
import type { Context } from './context.js';
import { Obstacle } from './obstacle.js';
import type { Span } from './placement.js';
import type { Contents, Recipe } from './recipe.js';
import { constant, costOf, input, obstacleToBuilding } from './sketch.js';
import { paddedSlices, slices } from './slices.js';
import { kindForSize } from './target.js';
import type { Entry } from './timeline.js';
import { findLoads, sketchWideLoad } from './wide-load.js';

/** A store, and where it starts in a span. */
export interface PlacedStore<N> {
  readonly entry: Entry<N>;
  readonly position: number;
}

/**
 * The cheapest way to make what the stores leave in the span. `stores` are its members, placed from its start.
 * `isFollowed` says that another store starts where it ends.
 */
export function findRecipe<N>(
  context: Context<N>,
  span: Span<N>,
  stores: readonly PlacedStore<N>[],
  isFollowed: boolean,
): Recipe<N> | Obstacle {
  const { target } = context.timeline;
  const source = span.last.step.value;
  const kind = kindForSize(target, span.size);
  if (span.last.step.size === span.size)
    return { rule: 'overwrite', swapsBytes: false, sketch: input(kind), source };
  const contents = finalContents(context, span.size, stores);
  if (contents instanceof Obstacle) return contents;
  const { bits } = contents;
  const value = constantOf(bits);
  if (value !== undefined)
    return { rule: 'constant', swapsBytes: false, sketch: constant(kind, value), source };
  const options = [...slices(context, span, contents), ...copies(context, span, bits)];
  return cheapest(context, options.length > 0 ? options : paddedSlices(context, span, contents, isFollowed));
}

function finalContents<N>(
  { provenance, timeline }: Context<N>,
  size: number,
  stores: readonly PlacedStore<N>[],
): Contents<N> | Obstacle {
  const bits: Bit[] = new Array(8 * size);
  const writers: Entry<N>[] = new Array(size);
  for (const { entry, position } of stores.toReversed()) {
    const lowByte = timeline.target.byteOrder === 'little' ? position : size - position - entry.step.size;
    const stored = provenance.storedBits(entry);
    for (let byte = 0; byte < entry.step.size; byte++) {
      if (writers[lowByte + byte] !== undefined) continue;
      if (stored === undefined) {
        return new Obstacle(
          'value',
          `the bytes of the ${entry.valueKind} that #${entry.index} stores are unknown`,
        );
      }
      writers[lowByte + byte] = entry;
      for (let at = 8 * byte; at < 8 * byte + 8; at++) bits[8 * lowByte + at] = stored[at] ?? ZERO;
    }
  }
  return { bits, writers };
}

function copies<N>(context: Context<N>, span: Span<N>, bits: Bits): (Recipe<N> | Obstacle)[] {
  const loads = findLoads(context, bits);
  if (loads === undefined || loads.last.index > span.last.index) return [];
  const sketch = sketchWideLoad(context, loads, false, span.members);
  if (sketch instanceof Obstacle) return [sketch];
  return [{ rule: 'copy', swapsBytes: loads.swapsBytes, sketch, source: loads.last.step.value, loads }];
}

/** The first of the cheapest recipes that can be built, else what stops the last one. */
function cheapest<N>(
  { builder }: Context<N>,
  options: readonly (Recipe<N> | Obstacle)[],
): Recipe<N> | Obstacle {
  const checked = options.map((option) =>
    option instanceof Obstacle ? option : (obstacleToBuilding(builder, option.sketch) ?? option),
  );
  const recipes = checked.filter((option): option is Recipe<N> => !(option instanceof Obstacle));
  return (
    recipes.sort((a, b) => costOf(a.sketch) - costOf(b.sketch))[0] ??
    checked.at(-1) ??
    new Obstacle('value', 'the bytes are not constants, one slice of a value, or one copy')
  );
}
