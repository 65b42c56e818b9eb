// The only place that adds to the host's graph: it runs when every decision is made.

import { checkBuilt, makeOperation } from '../graph/build.js';
import type { Context } from './context.js';
import type { LoadMerge } from './load-planner.js';
import { type Span, wideAccess } from './placement.js';
import type { Merge } from './plan.js';
import type { Load } from './run.js';
import { build } from './sketch.js';
import type { StoreMerge } from './store-planner.js';
import { kindForSize } from './target.js';

/** The wide store, after its wide load if it is a copy. */
export function buildStoreMerge<N>(context: Context<N>, { span, recipe }: StoreMerge<N>): Merge<N>[] {
  const { rule, swapsBytes, sketch, loads } = recipe;
  const loading = loads && { rule, swapsBytes, ...placeOf(loads), access: buildLoad(context, loads, false) };
  const value = build(context.builder, sketch, loading?.access.value ?? recipe.source, span.last.step.value);
  const storing: Merge<N> = {
    rule,
    swapsBytes,
    ...placeOf(span),
    access: { kind: 'store', ...wideAccess(context.timeline, span), value },
  };
  return loading === undefined ? [storing] : [loading, storing];
}

/** The wide load, and the replacement of the node that combined the narrow ones. */
export function buildLoadMerge<N>(
  context: Context<N>,
  { span, node, sketch, isSigned, rest }: LoadMerge<N>,
): Merge<N> {
  const { builder } = context;
  const { swapsBytes } = span;
  const access = buildLoad(context, span, isSigned && !swapsBytes);
  const loaded = build(builder, sketch, access.value, node);
  const value =
    rest === undefined ? loaded : makeOperation(builder, rest.op, sketch.kind, [rest.node, loaded], node);
  return { rule: 'combine', swapsBytes, ...placeOf(span), access, replacement: [node, value] };
}

function buildLoad<N>({ builder, timeline }: Context<N>, span: Span<N>, signed: boolean): Load<N> {
  const load = { kind: 'load', ...wideAccess(timeline, span), signed } as const;
  const kind = kindForSize(timeline.target, span.size);
  return {
    ...load,
    value: checkBuilt(builder.makeLoad?.(kind, load, span.last.step.value), 'makeLoad', kind),
  };
}

function placeOf<N>({ members, last }: Span<N>): { members: number[]; at: number } {
  return { members: members.map(({ index }) => index), at: last.index };
}
