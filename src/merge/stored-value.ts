// The value of a wide store.

import { isIntKind } from '../internal/width.js';
import { type Bit, type Bits, constantOf, findRotation, swapBytes, ZERO } from './bits.js';
import { sketchByteSwap } from './byte-swap.js';
import type { Context } from './context.js';
import { Obstacle } from './obstacle.js';
import type { Span } from './placement.js';
import type { MergeRule } from './plan.js';
import type { Trace } from './provenance.js';
import {
  constant,
  convert,
  costOf,
  input,
  obstacleToBuilding,
  rotateRight,
  type Sketch,
  shiftBy,
} from './sketch.js';
import { kindForSize } from './target.js';
import type { Entry } from './timeline.js';
import { findLoads, type LoadSpan, sketchWideLoad } from './wide-load.js';

/** How many nodes under a stored value are tried as the one that is sliced. */
const MAX_SOURCES = 16;

/** A store, and where it starts in a span. */
export interface PlacedStore<N> {
  readonly entry: Entry<N>;
  readonly position: number;
}

/** How to make the value of a wide store. */
export interface Recipe<N> {
  readonly rule: MergeRule;
  readonly swapsBytes: boolean;
  /** The value in terms of `source`. */
  readonly sketch: Sketch;
  readonly source: N;
  /** For a copy: the loads whose wide result takes the place of `source`. */
  readonly loads?: LoadSpan<N>;
}

/** The cheapest way to make what the stores leave in the span. `stores` are its members, placed from its start. */
export function findRecipe<N>(
  context: Context<N>,
  span: Span<N>,
  stores: readonly PlacedStore<N>[],
): Recipe<N> | Obstacle {
  const source = span.last.step.value;
  const kind = kindForSize(context.timeline.target, span.size);
  if (span.last.step.size === span.size)
    return { rule: 'overwrite', swapsBytes: false, sketch: input(kind), source };
  const contents = finalContents(context, span.size, stores);
  if (contents instanceof Obstacle) return contents;
  const { bits, writers } = contents;
  const value = constantOf(bits);
  if (value !== undefined)
    return { rule: 'constant', swapsBytes: false, sketch: constant(kind, value), source };
  return cheapest(context, [
    ...slices(context, span, bits, writers[0], false),
    ...slices(context, span, swapBytes(bits), writers.at(-1), true),
    ...copies(context, span, bits),
  ]);
}

/** The bits of the wide value, and the store that writes each of its bytes last. */
function finalContents<N>(
  { provenance, timeline }: Context<N>,
  size: number,
  stores: readonly PlacedStore<N>[],
): { bits: Bits; writers: readonly Entry<N>[] } | Obstacle {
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

/**
 * The ways to cut the bits out of one node. It lies under the value that supplies their lowest byte,
 * so it is available at that store and from there on.
 */
function slices<N>(
  context: Context<N>,
  span: Span<N>,
  bits: Bits,
  supplier: Entry<N> | undefined,
  swapsBytes: boolean,
): (Recipe<N> | Obstacle)[] {
  if (supplier === undefined || !isIntKind(supplier.valueKind)) return [];
  const { builder, timeline, provenance } = context;
  const found: (Recipe<N> | Obstacle)[] = [];
  const traces = [provenance.trace(supplier.step.value)];
  for (const trace of traces) {
    if (traces.length < MAX_SOURCES) traces.push(...trace.sources);
    const start = findRotation(trace.bits, bits);
    if (start === undefined) continue;
    const slice = convert(
      bringDown(context, trace, start, bits.length),
      kindForSize(timeline.target, span.size),
      false,
    );
    const sketch = swapsBytes ? sketchByteSwap(builder, timeline.target, span, slice, false) : slice;
    found.push(
      sketch instanceof Obstacle ? sketch : { rule: 'slice', swapsBytes, sketch, source: trace.node },
    );
  }
  return found;
}

/** The value with `length` bits from `start` on at its low end, and anything above them. */
function bringDown<N>(
  { builder }: Context<N>,
  { kind, bits }: Trace<N>,
  start: number,
  length: number,
): Sketch {
  if (start + length > bits.length) return rotateRight(builder, input(kind), start);
  const onlyArithmetic = !builder.supports('lshr', kind) && builder.supports('ashr', kind);
  return shiftBy(onlyArithmetic ? 'ashr' : 'lshr', input(kind), start);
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
