// Exact results, which may need more than 64 bits and so must stay away from the helpers of word.ts.

import { max, min } from '../../internal/integers.js';
import type { IntType } from '../../type/int-type.js';

/** An interval of unbounded integers. */
export interface Range {
  readonly least: bigint;
  readonly greatest: bigint;
}

/** The bounds of a type, read as signed. */
export function signedRange({ lo, hi }: IntType): Range {
  return { least: lo, greatest: hi };
}

/** The bounds of a type, read as unsigned. */
export function unsignedRange({ ulo, uhi }: IntType): Range {
  return { least: ulo, greatest: uhi };
}

/** The bounds of the absolute values of a half. */
export function magnitudeRange({ lo, hi }: IntType): Range {
  return lo < 0n ? { least: -hi, greatest: -lo } : { least: lo, greatest: hi };
}

/** The bounds of the sums. */
export function sumRange(x: Range, y: Range): Range {
  return { least: x.least + y.least, greatest: x.greatest + y.greatest };
}

/** The bounds of the differences. */
export function differenceRange(x: Range, y: Range): Range {
  return { least: x.least - y.greatest, greatest: x.greatest - y.least };
}

/** The bounds of the products, for ranges of one sign each. */
export function productRange(x: Range, y: Range): Range {
  return {
    least: (y.least < 0n ? x.greatest : x.least) * (x.least < 0n ? y.greatest : y.least),
    greatest: (y.least < 0n ? x.least : x.greatest) * (x.least < 0n ? y.least : y.greatest),
  };
}

/** The part of a range that lies within bounds. Its ends cross if there is none. */
export function clip(range: Range, least: bigint, greatest: bigint): Range {
  return { least: max(range.least, least), greatest: min(range.greatest, greatest) };
}
