// A host that applies only some merges of a plan, as docs/merge.md describes, and deletes unused member loads.

import type { Graph, Merge, MergePlan, Step } from 'latticework';
import { operandsOf, postOrder } from '../support/terms.js';
import type { Changes } from './machine.js';

export function applySome<N>(
  graph: Graph<N>,
  run: readonly Step<N>[],
  plan: MergePlan<N>,
  wants: () => boolean,
): Changes<N> {
  const isCopiedLoad = ({ rule, access }: Merge<N>) => rule === 'copy' && access.kind === 'load';
  const chosen = plan.merges.filter((merge) => !isCopiedLoad(merge) && wants());
  const stored = postOrder(
    graph,
    chosen.map(({ access }) => access.value),
  );
  const merges = plan.merges.filter((merge) =>
    isCopiedLoad(merge) ? stored.includes(merge.access.value) : chosen.includes(merge),
  );
  const members = new Set(merges.flatMap((merge) => merge.members));
  const replacements = new Map(merges.flatMap(({ replacement }) => (replacement ? [replacement] : [])));
  const repairs = plan.edits.map((edit) => edit.repairs.filter((store) => members.has(store)));

  const remaining = run.filter(
    (step, index) => step.kind !== 'store' || !members.has(index) || repairs.flat().includes(index),
  );
  const used = new Set([...remaining, ...merges.map(({ access }) => access)].flatMap(operandsOfStep));
  for (const node of used) {
    const replacement = replacements.get(node);
    for (const operand of replacement === undefined ? operandsOf(graph, node) : [replacement])
      used.add(operand);
  }
  const edits = run.map((step, index) => ({
    keep: !members.has(index) || (step.kind === 'load' && used.has(step.value)),
    insert: merges.filter(({ at }) => at === index).map(({ access }) => access),
    repairs: repairs[index] ?? [],
  }));
  return { edits, merges, replacements };
}

function operandsOfStep<N>(step: Step<N>): N[] {
  if (step.kind === 'exit' || step.kind === 'barrier') return [];
  if (step.kind === 'use') return [step.value];
  return step.kind === 'load' ? [step.address] : [step.address, step.value];
}
