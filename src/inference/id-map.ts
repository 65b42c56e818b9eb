/**
 * An immutable map from small non-negative integers, as a tree that branches on their bits.
 * Adding an entry copies one path, so nested views share the facts of the outer ones. High bits come
 * first, so the neighbouring terms of one condition share that path.
 */
export type IdMap<V> =
  { readonly id: number; readonly value: V; readonly low: IdMap<V>; readonly high: IdMap<V> } | undefined;

/** Brings bit 23 of an id to the sign. Larger ids work too, along slightly longer paths. */
const FIRST_SHIFT = 8;

/** The value of an id. */
export function lookUp<V>(map: IdMap<V>, id: number): V | undefined {
  let entry = map;
  for (let bits = id << FIRST_SHIFT; entry !== undefined && entry.id !== id; bits <<= 1) {
    entry = bits < 0 ? entry.high : entry.low;
  }
  return entry?.value;
}

/** The map with one entry added or replaced. */
export function withEntry<V>(
  map: IdMap<V>,
  id: number,
  value: V,
  bits: number = id << FIRST_SHIFT,
): IdMap<V> {
  if (map === undefined || map.id === id) return { id, value, low: map?.low, high: map?.high };
  const low = bits < 0 ? map.low : withEntry(map.low, id, value, bits << 1);
  const high = bits < 0 ? withEntry(map.high, id, value, bits << 1) : map.high;
  return { id: map.id, value: map.value, low, high };
}
