import type { Width } from '../internal/width.js';
import type { Sum } from '../linear/sum.js';
import type { Address } from './address.js';
import { referenceIn } from './bases.js';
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
  // A bare reference has no width, and goes with the offsets from references.
  const offsetWidth = addresses.find(({ ownWidth, sum }) => ownWidth && referenceIn(sum))?.width;
  const widthOf = ({ ownWidth, width }: Address<N>): Width => ownWidth ?? offsetWidth ?? width;
  const groups: number[][] = [];
  const byVariables = new Map<string, number[][]>();
  for (const alike of groupByKey(addresses.map((address) => keyOf(widthOf(address), address.sum)))) {
    const sample = at(alike[0]);
    const key = keyOf(widthOf(sample), sample.lowBits.shape.sum);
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

/** The indices of equal keys. */
function groupByKey(keys: readonly string[]): Iterable<number[]> {
  const byKey = new Map<string, number[]>();
  keys.forEach((key, index) => {
    const alike = byKey.get(key) ?? [];
    byKey.set(key, alike);
    alike.push(index);
  });
  return byKey.values();
}

function keyOf<N>({ kind }: Width, { parts }: Sum<N>): string {
  return `${kind} ${parts.map(({ scale, atom }) => `${atom.term?.id}*${scale}`).sort()}`;
}
