/** A two's complement integer of 1 to 64 bits. The operation, not the kind, decides signedness. */
export type IntKind =
  | `i${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9}`
  | `i${1 | 2 | 3 | 4 | 5}${0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9}`
  | `i6${0 | 1 | 2 | 3 | 4}`;

/** An IEEE 754 binary float. */
export type FloatKind = 'f32' | 'f64';

/** What a node holds: an integer, a float, a reference, or something that the library leaves alone. */
export type Kind = IntKind | FloatKind | 'ref' | 'other';

/** How the bits of an integer are read. */
export type Signedness = 'signed' | 'unsigned';

/** Whether this names a float kind. */
export function isFloatKind(kind: string): kind is FloatKind {
  return kind === 'f64' || kind === 'f32';
}
