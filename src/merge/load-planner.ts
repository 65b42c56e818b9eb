// Which values are narrow loads put together, and which narrow loads are still needed afterwards.

import type { Graph } from '../graph/graph.js';
import type { Op } from '../graph/op.js';
import { readInputs, readKind, readOp } from '../graph/read.js';
import { type Bits, ZERO } from './bits.js';
import type { Context } from './context.js';
import { Obstacle } from './obstacle.js';
import type { Refusals } from './refusals.js';
import { convert, obstacleToBuilding, type Sketch, shiftBy } from './sketch.js';
import { findLoads, type LoadSpan, sketchWideLoad } from './wide-load.js';

/** How many nodes are searched for each step of a run, so that many runs over one big graph take linear time. */
const NODES_PER_STEP = 256;

/** A node that becomes one wide load and a few operations. */
export interface LoadMerge<N> {
  readonly span: LoadSpan<N>;
  readonly node: N;
  /** The node in terms of the result of the wide load. */
  readonly sketch: Sketch;
  readonly isSigned: boolean;
}

/** The merges of loads under some values. */
export interface LoadPlan<N> {
  readonly merges: readonly LoadMerge<N>[];
  /** The nodes that the values need after the merges, unless there are too many to tell. */
  readonly needed: ReadonlySet<N> | undefined;
}

/** Finds the outermost nodes under the roots that combine neighbouring loads. Nothing is built. */
export function planLoads<N>(context: Context<N>, roots: readonly N[], refusals: Refusals<N>): LoadPlan<N> {
  const { builder, timeline, provenance } = context;
  const merges: LoadMerge<N>[] = [];
  if (timeline.loads.size < 2) return { merges, needed: undefined };
  const budget = NODES_PER_STEP * timeline.steps.length;

  // Tracing the innermost first spares them the limit on depth.
  const combining: N[] = [];
  reach(builder, roots, budget, (node, op) => {
    if (combines(op)) combining.push(node);
    return true;
  });
  for (const node of combining.reverse()) provenance.trace(node);

  const needed = reach(builder, roots, budget, (node, op) => {
    const merge = combines(op) ? combine(context, node, refusals) : undefined;
    if (merge !== undefined) merges.push(merge);
    return merge === undefined;
  });
  return { merges, needed };
}

function combines(op: Op): boolean {
  return op === 'or' || op === 'xor' || op === 'add';
}

/** The nodes under the roots, breadth first, entering those that `enters` accepts. Undefined past the budget. */
function reach<N>(
  graph: Graph<N>,
  roots: readonly N[],
  budget: number,
  enters: (node: N, op: Op) => boolean,
): Set<N> | undefined {
  const reached = new Set(roots);
  let visits = 0;
  for (const node of reached) {
    if (++visits > budget) return undefined;
    const op = readOp(graph, node, readKind(graph, node));
    if (op === 'phi' || !enters(node, op)) continue;
    for (const operand of readInputs(graph, node, op)) reached.add(operand);
  }
  return reached;
}

function combine<N>(context: Context<N>, node: N, refusals: Refusals<N>): LoadMerge<N> | undefined {
  const { kind, bits } = context.provenance.trace(node);
  const { start, end, isSigned } = findField(bits);
  const span = findLoads(context, bits.slice(start, end));
  if (span === undefined) return undefined;
  const loaded = sketchWideLoad(context, span, isSigned, []);
  const sketch = loaded instanceof Obstacle ? loaded : shiftBy('shl', convert(loaded, kind, isSigned), start);
  const outcome =
    sketch instanceof Obstacle ? sketch : (obstacleToBuilding(context.builder, sketch) ?? sketch);
  if (!(outcome instanceof Obstacle)) return { span, node, sketch: outcome, isSigned };
  refusals.add(span.members, outcome);
  return undefined;
}

/** The part of the bits between the zeros below and the zeros, or the copies of its sign, above. */
function findField(bits: Bits): { start: number; end: number; isSigned: boolean } {
  const fill = bits.at(-1);
  const fillStart = bits.findLastIndex((bit) => bit !== fill) + 1;
  const end = fill === ZERO ? fillStart : fillStart + 1;
  const start = Math.max(
    0,
    bits.findIndex((bit) => bit !== ZERO),
  );
  return { start, end, isSigned: fill !== ZERO && end < bits.length };
}
