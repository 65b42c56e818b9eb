import type { GraphBuilder } from '../graph/graph.js';
import { widthOf } from '../internal/width.js';
import { Obstacle } from './obstacle.js';
import type { Span } from './placement.js';
import { apply, costOf, rotateRight, type Sketch, shiftBy } from './sketch.js';
import type { Target } from './target.js';

/** Each access that a merge saves takes about one shift with it. */
const OPERATIONS_PER_ACCESS = 2;

/** The low bytes of a value, as many as the span has, in reverse order and extended to its kind again. */
export function sketchByteSwap<N>(
  builder: GraphBuilder<N>,
  { byteSwap }: Target,
  { size, members }: Span<N>,
  value: Sketch,
  isSigned: boolean,
): Sketch | Obstacle {
  const { kind } = value;
  if (byteSwap === 'none') return new Obstacle('unsupported', 'the target does not swap bytes');
  const spareBits = widthOf(kind).bits - 8 * size;
  if (builder.supports('bswap', kind)) {
    return shiftBy(isSigned ? 'ashr' : 'lshr', { op: 'bswap', kind, inputs: [value] }, spareBits);
  }
  if (kind === 'i16') return rotateRight(builder, value, 8);
  if (byteSwap === 'instruction') return new Obstacle('unsupported', `the builder has no bswap on ${kind}`);
  const expanded = spareBits === 0 ? expand(builder, value) : undefined;
  const saved = OPERATIONS_PER_ACCESS * (members.length - 1);
  if (expanded !== undefined && costOf(expanded) - costOf(value) <= saved) return expanded;
  return new Obstacle('unprofitable', `without bswap, reversing ${size} bytes costs more than it saves`);
}

/** A byte swap of an `i32` in five operations, or of an `i64` in ten. */
function expand<N>(builder: GraphBuilder<N>, value: Sketch): Sketch {
  if (value.kind === 'i32') return reverseQuarters(builder, value, 0x00ff00ffn);
  const evenBytes = 0x00ff00ff00ff00ffn;
  const raised = shiftBy('shl', apply('and', value, evenBytes), 8);
  const lowered = apply('and', shiftBy('lshr', value, 8), evenBytes);
  return reverseQuarters(builder, apply('or', raised, lowered), 0x0000ffff0000ffffn);
}

/** Quarters 0 and 2 each go round one place down, to 3 and 1; the other two go one place up. */
function reverseQuarters<N>(builder: GraphBuilder<N>, value: Sketch, evenQuarters: bigint): Sketch {
  const quarter = widthOf(value.kind).bits / 4;
  const even = rotateRight(builder, apply('and', value, evenQuarters), quarter);
  const odd = rotateRight(builder, apply('and', value, ~evenQuarters), 3 * quarter);
  return apply('or', even, odd);
}
