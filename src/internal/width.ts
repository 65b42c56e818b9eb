import { mistake } from './arguments.js';
import type { IntKind, Kind } from './kind.js';
import { i64 } from './word.js';

/** The constants of one integer kind. There is one record for each kind. */
export interface Width {
  readonly kind: IntKind;
  readonly bits: number;
  /** The least signed value. As a mask: the sign bit and its extension. */
  readonly min: bigint;
  /** The greatest signed value. As a mask: the bits below the sign. */
  readonly max: bigint;
  /** The greatest unsigned value. */
  readonly unsignedMax: bigint;
  /** Two to the power of `bits`. */
  readonly modulus: bigint;
}

// V8 compares literals and property names by address, but other strings letter by letter.
function intern<T extends string>(text: T): T {
  return Object.keys({ [text]: true })[0] as T;
}

function describeWidth(bits: number): Width {
  const modulus = 1n << BigInt(bits);
  const half = modulus >> 1n;
  return {
    kind: intern(`i${bits}` as IntKind),
    bits,
    min: -half,
    max: half - 1n,
    unsignedMax: modulus - 1n,
    modulus,
  };
}

/** Every width, narrowest first. */
export const WIDTHS: readonly Width[] = Array.from({ length: 64 }, (_, index) => describeWidth(index + 1));

const WIDTH_BY_KIND: ReadonlyMap<string, Width> = new Map(WIDTHS.map((width) => [width.kind, width]));

const OTHER_KINDS: readonly Kind[] = ['f64', 'f32', 'ref', 'other'];

// The commonest kinds are found without hashing.
function findWidth(kind: string): Width | undefined {
  return kind === 'i32' ? WIDTHS[31] : kind === 'i64' ? WIDTHS[63] : WIDTH_BY_KIND.get(kind);
}

/** Whether this names an integer kind. */
export function isIntKind(kind: string): kind is IntKind {
  return findWidth(kind) !== undefined;
}

/** Whether this names any kind. */
export function isKind(kind: string): kind is Kind {
  return kindNamed(kind) !== undefined;
}

/** The kind of this name, if there is one, as the library's own copy of the string, which compares fastest. */
export function kindNamed(name: string): Kind | undefined {
  return findWidth(name)?.kind ?? OTHER_KINDS.find((kind) => kind === name);
}

/** The record of an integer kind. Throws on anything else. */
export function widthOf(kind: string): Width {
  const width = findWidth(kind);
  if (width === undefined) throw new TypeError(mistake('kind', "an integer kind, 'i1' to 'i64'", kind));
  return width;
}

/** The signed value of this width that is congruent to any integer. */
export function wrap(width: Width, value: bigint): bigint {
  return i64(((value - width.min) & width.unsignedMax) + width.min);
}

/** The unsigned value of this width that is congruent to any integer. */
export function toUnsigned(width: Width, value: bigint): bigint {
  return value & width.unsignedMax;
}

/** Whether an integer is a signed value of this width. */
export function fitsSigned(width: Width, value: bigint): boolean {
  return value >= width.min && value <= width.max;
}

/** Whether an integer is a value of this width under the signed or the unsigned reading. */
export function fitsEitherReading(width: Width, value: bigint): boolean {
  return value >= width.min && value <= width.unsignedMax;
}

/** The signed form of a value that may be given signed or unsigned. Throws if it is neither. */
export function toSigned(width: Width, value: bigint, name: string): bigint {
  if (fitsSigned(width, value)) return value;
  if (fitsEitherReading(width, value)) return value - width.modulus;
  throw new RangeError(mistake(name, `an ${width.kind} in ${width.min}..${width.unsignedMax}`, value));
}
