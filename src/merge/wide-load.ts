// Bits that narrow loads read from neighbouring bytes, as the result of one wide load.

import { type Bits, ZERO } from './bits.js';
import { sketchByteSwap } from './byte-swap.js';
import type { Context } from './context.js';
import { obstacleToLoad } from './motion.js';
import { Obstacle } from './obstacle.js';
import { obstacleToSpan, type Span } from './placement.js';
import { input, type Sketch } from './sketch.js';
import { kindForSize } from './target.js';
import { type Entry, WINDOW } from './timeline.js';

/** Loads whose bytes, in the target's order or reversed, are some value. */
export interface LoadSpan<N> extends Span<N> {
  readonly swapsBytes: boolean;
}

/** The two or more loads that the bits come from, if they read consecutive bytes and nothing else. */
export function findLoads<N>(context: Context<N>, bits: Bits): LoadSpan<N> | undefined {
  const bytes = locateBytes(context, bits) ?? [];
  const members = [...new Set(bytes.map(({ load }) => load))].sort((a, b) => a.index - b.index);
  const [first, last] = [members[0], members.at(-1)];
  if (first === undefined || last === undefined || first === last) return undefined;
  if (last.index - first.index > WINDOW) return undefined;

  const size = bytes.length;
  const start = Math.min(...bytes.map(({ address }) => address));
  const ascends = bytes.every(({ address }, at) => address === start + at);
  const descends = bytes.every(({ address }, at) => address === start + size - 1 - at);
  // A load that also reads other bytes could trap where the wide load does not.
  const fits = bytes.every(
    ({ load, loadAddress }) => loadAddress >= start && loadAddress + load.step.size <= start + size,
  );
  const lowest = bytes.find(({ address }) => address === start)?.load;
  if (!(ascends || descends) || !fits || lowest === undefined) return undefined;
  return {
    members,
    lowest,
    size,
    last,
    swapsBytes: ascends !== (context.timeline.target.byteOrder === 'little'),
  };
}

/** A byte of memory and the load that reads it. Addresses count from the load of the first byte. */
interface LoadedByte<N> {
  readonly load: Entry<N>;
  readonly loadAddress: number;
  readonly address: number;
}

function locateBytes<N>({ provenance, timeline }: Context<N>, bits: Bits): LoadedByte<N>[] | undefined {
  const bytes: LoadedByte<N>[] = [];
  for (let at = 0; at < bits.length; at += 8) {
    const lowBit = bits[at] ?? ZERO;
    const origin = provenance.loadOf(lowBit);
    if (origin === undefined || origin.position % 8 !== 0) return undefined;
    for (let bit = 1; bit < 8; bit++) if (bits[at + bit] !== lowBit + bit) return undefined;
    const { load, position } = origin;
    const distance = (bytes[0]?.load ?? load).pointer.distanceTo(load.pointer);
    if (distance === undefined || distance < -8n || distance > 8n) return undefined;
    const within = timeline.target.byteOrder === 'little' ? position / 8 : load.step.size - 1 - position / 8;
    bytes.push({ load, loadAddress: Number(distance), address: Number(distance) + within });
  }
  return bytes;
}

/** The value of the loads, in terms of the result of the wide load. The `waiting` stores move past that load. */
export function sketchWideLoad<N>(
  { builder, timeline }: Context<N>,
  span: LoadSpan<N>,
  isSigned: boolean,
  waiting: readonly Entry<N>[],
): Sketch | Obstacle {
  if (builder.makeLoad === undefined) return new Obstacle('unsupported', 'the builder has no makeLoad');
  let obstacle = obstacleToSpan(timeline, span);
  for (const load of span.members) obstacle ??= obstacleToLoad(timeline, load, span, waiting);
  if (obstacle !== undefined) return obstacle;
  const loaded = input(kindForSize(timeline.target, span.size));
  return span.swapsBytes ? sketchByteSwap(builder, timeline.target, span, loaded, isSigned) : loaded;
}
