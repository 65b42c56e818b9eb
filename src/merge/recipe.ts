import type { Bits } from './bits.js';
import type { MergeRule } from './plan.js';
import type { Sketch } from './sketch.js';
import type { Entry } from './timeline.js';
import type { LoadSpan } from './wide-load.js';

/** What some stores leave in memory, read as one value. */
export interface Contents<N> {
  readonly bits: Bits;
  /** The store that writes each byte last, the least significant first. */
  readonly writers: readonly Entry<N>[];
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
