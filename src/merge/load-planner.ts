// Which values are narrow loads put together, and which narrow loads are still needed afterwards.

import type { Graph } from '../graph/graph.js';
import type { Op } from '../graph/op.js';
import { readInputs, readKind, readOp } from '../graph/read.js';
import { type Bits, ZERO } from './bits.js';
import type { Context } from './context.js';
import { Obstacle } from './obstacle.js';
import type { Refusals } from './refusals.js';
import { convert, obstacleToBuilding, type Sketch, shiftBy } from './sketch.js';
import { type JoinOp, joins, lastTerms, type Rest, type Terms } from './terms.js';
import { findLoads, type LoadSpan, sketchWideLoad } from './wide-load.js';

/** How many nodes are searched for each step of a run, so that many runs over one big graph take linear time. */
const NODES_PER_STEP = 256;

/** A node that becomes one wide load and a few operations. */
export interface LoadMerge<N> {
  readonly span: LoadSpan<N>;
  readonly node: N;
  /** The node, apart from the `rest`, in terms of the result of the wide load. */
  readonly sketch: Sketch;
  readonly isSigned: boolean;
  readonly rest: Rest<N> | undefined;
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
  reach(roots, budget, (node) => {
    const { op, operands } = operationOf(builder, node);
    if (joins(op)) combining.push(node);
    return operands;
  });
  for (const node of combining.reverse()) provenance.trace(node);

  const needed = reach(roots, budget, (node) => {
    const { op, operands } = operationOf(builder, node);
    const merge = joins(op) ? mergeAt(context, node, op, refusals) : undefined;
    if (merge === undefined) return operands;
    merges.push(merge);
    return merge.rest === undefined ? [] : [merge.rest.node];
  });
  return { merges, needed };
}

/** The operands of a phi belong to other runs. */
function operationOf<N>(graph: Graph<N>, node: N): { op: Op; operands: readonly N[] } {
  const op = readOp(graph, node, readKind(graph, node));
  return { op, operands: op === 'phi' ? [] : readInputs(graph, node, op) };
}

/** The roots and all that `visit` leads to, breadth first. Undefined past the budget. */
function reach<N>(roots: readonly N[], budget: number, visit: (node: N) => readonly N[]): Set<N> | undefined {
  const reached = new Set(roots);
  let visits = 0;
  for (const node of reached) {
    if (++visits > budget) return undefined;
    for (const next of visit(node)) reached.add(next);
  }
  return reached;
}

/** The merge for the whole node, else for as many of its last terms as can be had. */
function mergeAt<N>(
  context: Context<N>,
  node: N,
  op: JoinOp,
  refusals: Refusals<N>,
): LoadMerge<N> | undefined {
  const whole = combine(
    context,
    node,
    { bits: context.provenance.trace(node).bits, rest: undefined },
    refusals,
  );
  if (whole !== undefined || !context.builder.supports(op, context.provenance.trace(node).kind)) return whole;
  for (const part of lastTerms(context, node, op).reverse()) {
    const merge = combine(context, node, part, refusals);
    if (merge !== undefined) return merge;
  }
  return undefined;
}

function combine<N>(
  context: Context<N>,
  node: N,
  { bits, rest }: Terms<N>,
  refusals: Refusals<N>,
): LoadMerge<N> | undefined {
  const { kind } = context.provenance.trace(node);
  const { start, end, isSigned } = findField(bits);
  const span = findLoads(context, bits.slice(start, end));
  if (span === undefined) return undefined;
  const loaded = sketchWideLoad(context, span, isSigned, []);
  const sketch = loaded instanceof Obstacle ? loaded : shiftBy('shl', convert(loaded, kind, isSigned), start);
  const outcome =
    sketch instanceof Obstacle ? sketch : (obstacleToBuilding(context.builder, sketch) ?? sketch);
  if (!(outcome instanceof Obstacle)) return { span, node, sketch: outcome, isSigned, rest };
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
