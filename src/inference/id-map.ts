/**
 * An immutable map from small non-negative integers, as a tree that branches on their bits.
 * Adding an entry copies one path, so nested views share the facts of the outer ones.
 */
export type IdMap<V> =
  { readonly id: number; readonly value: V; readonly even: IdMap<V>; readonly odd: IdMap<V> } | undefined;

/** The value of an id. */
export function lookUp<V>(map: IdMap<V>, id: number): V | undefined {
  let entry = map;
  for (let bits = id; entry !== undefined && entry.id !== id; bits >>>= 1) {
    entry = bits & 1 ? entry.odd : entry.even;
  }
  return entry?.value;
}

/** The map with one entry added or replaced. */
export function withEntry<V>(map: IdMap<V>, id: number, value: V, bits: number = id): IdMap<V> {
  if (map === undefined || map.id === id) return { id, value, even: map?.even, odd: map?.odd };
  const even = bits & 1 ? map.even : withEntry(map.even, id, value, bits >>> 1);
  const odd = bits & 1 ? withEntry(map.odd, id, value, bits >>> 1) : map.odd;
  return { id: map.id, value: map.value, even, odd };
}
