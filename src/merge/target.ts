import { checkChoice, checkFields, checkFlag, mistake, show } from '../internal/arguments.js';
import type { IntKind } from '../internal/kind.js';
import { widthOf } from '../internal/width.js';

/** The machine that the merged accesses run on. Every default is the safe choice. */
export interface MergeTarget {
  /** Which end of a value lies at the lowest address. */
  readonly byteOrder: 'little' | 'big';
  /**
   * The kinds that loads give and stores take, among `i8`, `i16`, `i32` and `i64`. A wide access gets the
   * narrowest that holds it, so with `['i32', 'i64']` one of two bytes truncates or extends an `i32`.
   */
  readonly valueKinds: readonly IntKind[];
  /** The sizes of access that exist, among 1, 2, 4 and 8. Default: all that `valueKinds` can hold. */
  readonly sizes?: readonly number[] | undefined;
  /** Whether an address need not be a multiple of the size. Default: false. */
  readonly unaligned?: boolean | undefined;
  /**
   * How to reverse bytes. `instruction`, the default, builds `bswap` where the builder supports it;
   * `expand` otherwise builds rotates and masks where that pays; `none` builds neither.
   */
  readonly byteSwap?: 'instruction' | 'expand' | 'none' | undefined;
  /**
   * Whether the last address and address 0 can both be accessible. Default: true, and then `p` and `p + 1`
   * are merged only where the sum is proved not to wrap.
   */
  readonly validAtBothEnds?: boolean | undefined;
  /**
   * What can be seen after a trap. `distinct`, the default: memory, and which access trapped.
   * `alike`: memory only. `fatal`: only that there was a trap.
   */
  readonly traps?: 'distinct' | 'alike' | 'fatal' | undefined;
  /**
   * Whether, as in WebAssembly, the bytes below some limit can be read and written, no others can, and a
   * store that traps writes nothing. Default: false.
   */
  readonly linearMemory?: boolean | undefined;
  /** A power of two such that the bytes of an aligned block this large are accessible alike. Default: 1. */
  readonly pageSize?: number | undefined;
}

/** A checked target with its defaults filled in. Its kinds ascend and its sizes descend. */
export type Target = { readonly [Field in keyof MergeTarget]-?: NonNullable<MergeTarget[Field]> };

const VALUE_KINDS: readonly IntKind[] = ['i8', 'i16', 'i32', 'i64'];

/** Checks the host's description and fills in the defaults. */
export function resolveTarget(target: MergeTarget): Target {
  checkChoice(target?.byteOrder, ['little', 'big'], 'target.byteOrder');
  const { byteOrder, valueKinds, byteSwap = 'instruction', traps = 'distinct', pageSize = 1 } = target;
  const { unaligned = false, validAtBothEnds = true, linearMemory = false } = target;
  checkSubset(valueKinds, VALUE_KINDS, 'target.valueKinds');
  const possibleSizes = [8, 4, 2, 1].filter((size) =>
    valueKinds.some((kind) => widthOf(kind).bits >= 8 * size),
  );
  const { sizes = possibleSizes } = target;
  checkSubset(sizes, possibleSizes, 'target.sizes');
  checkChoice(byteSwap, ['instruction', 'expand', 'none'], 'target.byteSwap');
  checkChoice(traps, ['distinct', 'alike', 'fatal'], 'target.traps');
  checkPowerOfTwo(pageSize, 'target.pageSize');
  checkFlag(unaligned, 'target.unaligned');
  checkFlag(validAtBothEnds, 'target.validAtBothEnds');
  checkFlag(linearMemory, 'target.linearMemory');
  const resolved = {
    unaligned,
    validAtBothEnds,
    linearMemory,
    byteOrder,
    valueKinds: VALUE_KINDS.filter((kind) => valueKinds.includes(kind)),
    sizes: possibleSizes.filter((size) => sizes.includes(size)),
    byteSwap,
    traps,
    pageSize,
  };
  checkFields(target, Object.keys(resolved), 'target');
  return resolved;
}

/** The narrowest kind that holds an access of one of the target's sizes. */
export function kindForSize({ valueKinds }: Target, size: number): IntKind {
  return valueKinds.find((kind) => widthOf(kind).bits >= 8 * size) ?? 'i64';
}

function checkSubset<T>(values: readonly T[], choices: readonly T[], name: string): void {
  if (!Array.isArray(values) || values.length === 0) {
    throw new TypeError(mistake(name, 'an array that is not empty', values));
  }
  for (const value of values) {
    if (choices.includes(value)) continue;
    throw new TypeError(mistake(name, `only ${choices.map(show).join(', ')}`, value));
  }
}

/** Throws unless the value is a power of two. */
export function checkPowerOfTwo(value: number, name: string): void {
  if (Number.isSafeInteger(value) && value > 0 && 2 ** Math.round(Math.log2(value)) === value) return;
  throw new RangeError(mistake(name, 'a power of two', value));
}
