// From merges to what becomes of each step.

import type { Edit, Merge } from './plan.js';
import type { Load, Step, Store } from './run.js';
import type { StoreMerge } from './store-planner.js';

/** For each exit that stores move past, their indices in program order. */
export function findRepairs<N>(
  run: readonly Step<N>[],
  merges: readonly StoreMerge<N>[],
): Map<number, number[]> {
  const repairs = new Map<number, number[]>();
  for (const { span } of merges) {
    for (const { index: store } of span.members) {
      for (let index = store + 1; index < span.last.index; index++) {
        if (run[index]?.kind === 'exit') append(repairs, index, store);
      }
    }
  }
  for (const stores of repairs.values()) stores.sort((a, b) => a - b);
  return repairs;
}

/** The nodes that the steps refer to once the stores are merged, apart from the results of loads. */
export function findOperands<N>(
  run: readonly Step<N>[],
  merges: readonly StoreMerge<N>[],
  repairs: ReadonlyMap<number, readonly number[]>,
): N[] {
  const gone = new Set(merges.flatMap(({ span }) => span.members.map(({ index }) => index)));
  for (const stores of repairs.values()) for (const store of stores) gone.delete(store);
  const operands: N[] = [];
  for (const [index, step] of run.entries()) {
    if (step.kind === 'exit' || step.kind === 'barrier') continue;
    if (step.kind !== 'load' && !gone.has(index)) operands.push(step.value);
    if (step.kind === 'use') continue;
    operands.push(step.address);
    if (step.base !== undefined) operands.push(step.base);
  }
  for (const { recipe } of merges) {
    if (recipe.rule === 'slice' || recipe.rule === 'overwrite') operands.push(recipe.source);
  }
  return operands;
}

/** One edit for each step. A merged load goes only if it is known to be missing from the `needed` nodes. */
export function listEdits<N>(
  run: readonly Step<N>[],
  merges: readonly Merge<N>[],
  repairs: ReadonlyMap<number, readonly number[]>,
  needed: ReadonlySet<N> | undefined,
): Edit<N>[] {
  const merged = new Set(merges.flatMap(({ members }) => members));
  const inserted = new Map<number, (Load<N> | Store<N>)[]>();
  for (const { at, access } of merges) append(inserted, at, access);
  return run.map((step, index) => {
    const hasUsers =
      step.kind === 'load' && (step.usedElsewhere !== false || needed?.has(step.value) !== false);
    return {
      keep: hasUsers || !merged.has(index),
      insert: inserted.get(index) ?? [],
      repairs: repairs.get(index) ?? [],
    };
  });
}

function append<V>(lists: Map<number, V[]>, key: number, value: V): void {
  const list = lists.get(key);
  if (list === undefined) lists.set(key, [value]);
  else list.push(value);
}
