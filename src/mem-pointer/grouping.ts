import type { Width } from '../internal/width.js';
import type { Sum } from '../linear/sum.js';
import type { Address } from './address.js';
import { distancesBetween } from './relation.js';

/** With how many groups over the same variables an address is compared before it starts its own. */
const MAX_CANDIDATES = 4;

/**
 * Groups addresses, by their indices, so that each is a fixed distance from the first of its group.
 *
 * Equal variable parts are found by their key. Unequal ones can still be a fixed distance apart, as two
 * range-checked indices are, but only if they come down to the same variables, so only those are compared.
 */
export function groupByForm<N>(addresses: readonly Address<N>[]): number[][] {
  const at = (index: number | undefined): Address<N> => addresses[index as number] as Address<N>;
  const groups: number[][] = [];
  const byVariables = new Map<string, number[][]>();
  for (const alike of groupByParts(addresses)) {
    const { width, lowBits } = at(alike[0]);
    const key = keyOf(width, lowBits.shape.sum);
    const related = byVariables.get(key) ?? [];
    byVariables.set(key, related);
    // A distance may rest on the promises of one access, so no member can answer for another.
    const isFixedFrom = ([first]: number[]): boolean =>
      alike.every((index) => distancesBetween(at(first), at(index)).constant !== undefined);
    const group = related.slice(-MAX_CANDIDATES).find(isFixedFrom);
    if (group === undefined) {
      groups.push(alike);
      related.push(alike);
    } else for (const index of alike) group.push(index);
  }
  return groups.map((group) => group.sort((a, b) => a - b));
}

function groupByParts<N>(addresses: readonly Address<N>[]): Iterable<number[]> {
  const byParts = new Map<string, number[]>();
  addresses.forEach(({ width, sum }, index) => {
    const key = keyOf(width, sum);
    const alike = byParts.get(key) ?? [];
    byParts.set(key, alike);
    alike.push(index);
  });
  return byParts.values();
}

function keyOf<N>({ kind }: Width, { parts }: Sum<N>): string {
  return `${kind} ${parts.map(({ scale, atom }) => `${atom.term?.id}*${scale}`).sort()}`;
}
