// A reference type is made of parts over disjoint values, each of which may be missing. These lift
// an operation on parts to that case: undefined is the empty set.

/** The union, given that of two parts that are there. */
export function meetOptional<T>(a: T | undefined, b: T | undefined, meet: (a: T, b: T) => T): T | undefined {
  return a === undefined || b === undefined ? (a ?? b) : meet(a, b);
}

/** The intersection, given that of two parts that are there. */
export function joinOptional<T>(
  a: T | undefined,
  b: T | undefined,
  join: (a: T, b: T) => T | undefined,
): T | undefined {
  return a === undefined || b === undefined ? undefined : join(a, b);
}

/** Inclusion, given that of two parts that are there. */
export function isOptionalSubset<T>(
  a: T | undefined,
  b: T | undefined,
  isSubset: (a: T, b: T) => boolean,
): boolean {
  return a === undefined || (b !== undefined && isSubset(a, b));
}
