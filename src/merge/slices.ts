// Stored bytes that are consecutive bits of one value.

import { isIntKind } from '../internal/width.js';
import { type Bits, constantOf, findRotation, swapBytes, varies, ZERO } from './bits.js';
import { sketchByteSwap } from './byte-swap.js';
import type { Context } from './context.js';
import { Obstacle } from './obstacle.js';
import type { Span } from './placement.js';
import type { Trace } from './provenance.js';
import type { Contents, Recipe } from './recipe.js';
import { apply, convert, input, rotateRight, type Sketch, shiftBy } from './sketch.js';
import { kindForSize } from './target.js';
import type { Entry } from './timeline.js';

/** How many nodes under a stored value are tried as the one that is sliced. */
const MAX_SOURCES = 16;
/** The sizes of slice that take several stores on their own, so that a mask and a shift pay. */
const ODD_SIZES = [3, 5, 6, 7];

/** The ways to get the contents, in either byte order, into the low bytes of a value of the span's kind. */
export function slices<N>(
  context: Context<N>,
  span: Span<N>,
  { bits, writers }: Contents<N>,
): (Recipe<N> | Obstacle)[] {
  const { builder, timeline } = context;
  const kind = kindForSize(timeline.target, span.size);
  const found: (Recipe<N> | Obstacle)[] = [];
  for (const swapsBytes of [false, true]) {
    const wanted = swapsBytes ? swapBytes(bits) : bits;
    for (const trace of sourcesOf(context, writers.at(swapsBytes ? -1 : 0))) {
      const start = findRotation(trace.bits, wanted);
      if (start === undefined) continue;
      const slice = convert(bringDown(context, trace, start, bits.length), kind, false);
      const part = { ...span, size: writers.length };
      const sketch = swapsBytes ? sketchByteSwap(builder, timeline.target, part, slice, false) : slice;
      found.push(
        sketch instanceof Obstacle ? sketch : { rule: 'slice', swapsBytes, sketch, source: trace.node },
      );
    }
  }
  return found;
}

/** The ways to make contents that are a slice between constant bytes, such as a colour and a fixed opacity. */
export function paddedSlices<N>(
  context: Context<N>,
  span: Span<N>,
  { bits, writers }: Contents<N>,
  isFollowed: boolean,
): (Recipe<N> | Obstacle)[] {
  const start = Math.floor(bits.findIndex(varies) / 8);
  const end = Math.floor(bits.findLastIndex(varies) / 8) + 1;
  // A slice that may go on in the next store is better left whole.
  const reachesEnd = context.timeline.target.byteOrder === 'little' ? end === span.size : start === 0;
  if (!ODD_SIZES.includes(end - start) || (isFollowed && reachesEnd)) return [];
  const field = { bits: bits.slice(8 * start, 8 * end), writers: writers.slice(start, end) };
  return slices(context, span, field).map((option) =>
    option instanceof Obstacle ? option : { ...option, sketch: pad(option, bits, 8 * start, 8 * end) },
  );
}

/** The slice moved to the bits from `start` to `end`, with the constant ones round it. */
function pad<N>({ sketch, swapsBytes }: Recipe<N>, bits: Bits, start: number, end: number): Sketch {
  // A byte swap leaves zeros above the slice. Otherwise anything is there, which only ones can hide.
  const needsMask = !swapsBytes && bits.includes(ZERO, end);
  const field = needsMask ? apply('and', sketch, (1n << BigInt(end - start)) - 1n) : sketch;
  const placed = shiftBy('shl', field, start);
  const padding = constantOf(bits.map((bit, at) => (at >= start && at < end ? ZERO : bit)));
  return padding ? apply('or', placed, padding) : placed;
}

/** The value of a store and the nodes that it takes bits from. All are available at that store and from there on. */
function sourcesOf<N>({ provenance }: Context<N>, store: Entry<N> | undefined): Trace<N>[] {
  if (store === undefined || !isIntKind(store.valueKind)) return [];
  const traces = [provenance.trace(store.step.value)];
  for (const { sources } of traces) if (traces.length < MAX_SOURCES) traces.push(...sources);
  return traces;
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
