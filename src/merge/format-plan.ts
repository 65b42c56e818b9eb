import type { Graph } from '../graph/graph.js';
import { describeNode } from '../graph/graph-error.js';
import type { Edit, Merge, MergePlan } from './plan.js';

/** One line for each merge, repaired exit and refusal. */
export function formatPlan<N>(graph: Graph<N>, { merges, edits, refusals }: MergePlan<N>): string {
  const lines = [
    ...merges.map((merge) => formatMerge(graph, merge, edits)),
    ...edits.flatMap(({ repairs }, index) =>
      repairs.length > 0 ? `exit #${index} repeats ${list(repairs)}` : [],
    ),
    ...refusals.map(({ members, reason, message }) => `${list(members)} refused (${reason}): ${message}`),
  ];
  return lines.join('\n') || 'nothing to merge';
}

function formatMerge<N>(graph: Graph<N>, merge: Merge<N>, edits: readonly Edit<N>[]): string {
  const { rule, swapsBytes, members, access, replacement } = merge;
  const name = (node: N): string => describeNode(graph, node);
  const place = `[${name(access.address)}${access.offset ? ` + ${access.offset}` : ''}]`;
  const instruction = `${access.kind}${8 * access.size}${access.kind === 'load' && access.signed ? '_s' : ''} ${place}`;
  const parts = [
    access.kind === 'store'
      ? `${instruction} = ${name(access.value)}`
      : `${name(access.value)} = ${instruction}`,
  ];
  if (replacement !== undefined) parts.push(`${name(replacement[1])} replaces ${name(replacement[0])}`);
  const kept = members.filter((index) => edits[index]?.keep);
  if (kept.length > 0) parts.push(`${list(kept)} may have other users`);
  return `${list(members)} merged (${rule}${swapsBytes ? ', swapped' : ''}): ${parts.join('; ')}`;
}

function list(indices: readonly number[]): string {
  return indices.map((index) => `#${index}`).join(' ');
}
