import type { Sum } from '../linear/sum.js';
import type { Address } from './address.js';
import { distancesBetween } from './relation.js';

/** With how many groups over the same variables an address is compared before it starts its own. */
const MAX_CANDIDATES = 4;

/**
 * Groups addresses, by their indices, so that the distances within each group are fixed.
 *
 * Equal variable parts are found by their key. Unequal ones can still be a fixed distance apart, as two
 * range-checked indices are, but only if they come down to the same variables, so only those are compared.
 */
export function groupByForm<N>(addresses: readonly Address<N>[]): number[][] {
  const groups: number[][] = [];
  const byParts = new Map<string, number[]>();
  const byVariables = new Map<string, number[][]>();
  addresses.forEach((address, index) => {
    const key = `${address.width.kind} ${keyOf(address.sum)}`;
    let group = byParts.get(key);
    if (group === undefined) {
      const variablesKey = `${address.width.kind} ${keyOf(address.lowBits.shape.sum)}`;
      const related = byVariables.get(variablesKey) ?? [];
      byVariables.set(variablesKey, related);
      group = related
        .slice(-MAX_CANDIDATES)
        .find(([first]) => isFixed(addresses[first as number] as Address<N>, address));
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

function isFixed<N>(p: Address<N>, q: Address<N>): boolean {
  return distancesBetween(p, q).constant !== undefined;
}

function keyOf<N>({ parts }: Sum<N>): string {
  return parts
    .map(({ scale, atom }) => `${atom.term?.id}*${scale}`)
    .sort()
    .join();
}
