import type { Definitions } from '../linear/definitions.js';
import type { Sum } from '../linear/sum.js';
import type { MemPointer } from './mem-pointer.js';

/** With how many groups over the same variables a pointer is compared before it starts its own. */
const MAX_CANDIDATES = 4;

/**
 * Groups pointers so that the distances within each group are fixed.
 *
 * Equal variable parts are found by their key. Unequal ones can still be a fixed distance apart, as two
 * range-checked indices are, but only if they come down to the same variables, so only those are compared.
 */
export function groupByForm<N>(pointers: readonly MemPointer<N>[], definitions: Definitions<N>): number[][] {
  const groups: number[][] = [];
  const byParts = new Map<string, number[]>();
  const byVariables = new Map<string, number[][]>();
  pointers.forEach((pointer, index) => {
    const key = keyOf(pointer.sum);
    let group = byParts.get(key);
    if (group === undefined) {
      const variablesKey = keyOf(definitions.flatten(pointer.sum));
      const related = byVariables.get(variablesKey) ?? [];
      byVariables.set(variablesKey, related);
      group = related
        .slice(-MAX_CANDIDATES)
        .find(([first]) => pointers[first as number]?.distanceTo(pointer) !== undefined);
      if (group === undefined) {
        group = [];
        groups.push(group);
        related.push(group);
      }
      byParts.set(key, group);
    }
    group.push(index);
  });
  return groups;
}

function keyOf<N>({ parts }: Sum<N>): string {
  return parts
    .flatMap(({ scale, atom }) => (atom.term === undefined ? [] : [`${atom.term.id}*${scale}`]))
    .sort()
    .join();
}
