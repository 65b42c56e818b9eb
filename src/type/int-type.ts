import { checkFields, mistake, toInteger } from '../internal/arguments.js';
import type { IntKind } from '../internal/kind.js';
import {
  fitsEitherReading,
  toSigned,
  toUnsigned,
  WIDTHS,
  type Width,
  widthOf,
  wrap,
} from '../internal/width.js';
import { i64, isBelow, smax, smin, umax, umin } from '../internal/word.js';
import { commonPrefix, firstMatching, lastMatching } from './int-bits.js';
import { formatInt } from './int-format.js';
import { EMPTY, type EmptyType, Type } from './type.js';

/** Constraints on an integer, all of which hold at once. One that is left out allows anything. */
export interface IntConstraints {
  /** The least signed value. */
  readonly lo?: number | bigint | undefined;
  /** The greatest signed value. */
  readonly hi?: number | bigint | undefined;
  /** The least unsigned value. */
  readonly ulo?: number | bigint | undefined;
  /** The greatest unsigned value. */
  readonly uhi?: number | bigint | undefined;
  /** The mask of the bits that are clear. */
  readonly zeros?: number | bigint | undefined;
  /** The mask of the bits that are set. */
  readonly ones?: number | bigint | undefined;
}

/**
 * The integers of one width that lie in a signed range and an unsigned range and have some known bits.
 *
 * It is never empty, and always canonical: all four bounds are members, and each unknown bit takes
 * both values.
 */
export class IntType extends Type {
  private static readonly FULL: readonly IntType[] = WIDTHS.map(
    (width) => new IntType(width, width.min, width.max, 0n, -1n, 0n, 0n),
  );

  /** The width, as a kind. */
  readonly kind: IntKind;

  // Every field is sign-extended, so that meet and join never look at the width.
  private constructor(
    /** @internal */
    readonly width: Width,
    /** The least member, read as signed. */
    readonly lo: bigint,
    /** The greatest member, read as signed. */
    readonly hi: bigint,
    /** @internal The first member in unsigned order: the least non-negative one, if there is any. */
    readonly unsignedFirst: bigint,
    /** @internal The last member in unsigned order: the greatest negative one, if there is any. */
    readonly unsignedLast: bigint,
    /** @internal */
    readonly zeroBits: bigint,
    /** @internal */
    readonly oneBits: bigint,
  ) {
    super();
    this.kind = width.kind;
  }

  /** Every integer of the kind. */
  static all(kind: IntKind): IntType {
    return IntType.full(widthOf(kind));
  }

  /** One integer, given signed or unsigned. Throws if it fits neither reading. */
  static constant(kind: IntKind, value: number | bigint): IntType {
    const width = widthOf(kind);
    return IntType.single(width, toSigned(width, toInteger(value, 'value'), 'value'));
  }

  /** The signed values from `lo` to `hi`, inclusive. Throws if a bound does not fit or they cross. */
  static range(kind: IntKind, lo: number | bigint, hi: number | bigint): IntType {
    const width = widthOf(kind);
    const least = toBound(lo, 'lo', width.min, width.max);
    return IntType.interval(width, least, toBound(hi, 'hi', least, width.max));
  }

  /** The unsigned values from `lo` to `hi`, inclusive. Throws if a bound does not fit or they cross. */
  static unsignedRange(kind: IntKind, lo: number | bigint, hi: number | bigint): IntType {
    const width = widthOf(kind);
    const least = toBound(lo, 'lo', 0n, width.unsignedMax);
    const greatest = toBound(hi, 'hi', least, width.unsignedMax);
    return IntType.unsignedInterval(width, wrap(width, least), wrap(width, greatest));
  }

  /** The integers that satisfy all the constraints, or `EMPTY`. Throws if one does not fit the kind. */
  static of(kind: IntKind, constraints: IntConstraints): IntType | EmptyType {
    const width = widthOf(kind);
    checkFields(constraints, ['lo', 'hi', 'ulo', 'uhi', 'zeros', 'ones'], 'constraints');
    const { min, max, unsignedMax } = width;
    const { lo = min, hi = max, ulo = 0n, uhi = unsignedMax, zeros = 0n, ones = 0n } = constraints;
    return IntType.canonical(
      width,
      toBound(lo, 'lo', min, max),
      toBound(hi, 'hi', min, max),
      wrap(width, toBound(ulo, 'ulo', 0n, unsignedMax)),
      wrap(width, toBound(uhi, 'uhi', 0n, unsignedMax)),
      wrap(width, toBound(zeros, 'zeros', min, unsignedMax)),
      wrap(width, toBound(ones, 'ones', min, unsignedMax)),
    );
  }

  // The unchecked constructors below take sign-extended values of the width.

  /** @internal */
  static full(width: Width): IntType {
    return IntType.FULL[width.bits - 1] as IntType;
  }

  /** @internal */
  static single(width: Width, value: bigint): IntType {
    return new IntType(width, value, value, value, value, i64(value ^ -1n), value);
  }

  /** @internal The fields are already canonical. */
  static unchecked(
    width: Width,
    lo: bigint,
    hi: bigint,
    first: bigint,
    last: bigint,
    zeros: bigint,
    ones: bigint,
  ): IntType {
    return new IntType(width, lo, hi, first, last, zeros, ones);
  }

  /** @internal The bounds are in signed order. */
  static interval(width: Width, lo: bigint, hi: bigint): IntType {
    if (lo < 0n && hi >= 0n) return new IntType(width, lo, hi, 0n, -1n, 0n, 0n);
    return IntType.half(width, lo, hi, 0n, 0n);
  }

  /** @internal The bounds are in unsigned order. */
  static unsignedInterval(width: Width, first: bigint, last: bigint): IntType {
    if (first >= 0n && last < 0n) return new IntType(width, width.min, width.max, first, last, 0n, 0n);
    return IntType.half(width, first, last, 0n, 0n);
  }

  /** @internal The integers that satisfy six arbitrary constraints. */
  static canonical(
    width: Width,
    lo: bigint,
    hi: bigint,
    first: bigint,
    last: bigint,
    zeros: bigint,
    ones: bigint,
  ): IntType | EmptyType {
    if (i64(zeros & ones) !== 0n) return EMPTY;
    // Both orders agree within a sign half, so there the two ranges intersect as intervals.
    const negative =
      lo < 0n && last < 0n && zeros >= 0n
        ? IntType.withinHalf(width, first < 0n ? smax(lo, first) : lo, smin(hi, last), zeros, ones)
        : undefined;
    const nonNegative =
      hi >= 0n && first >= 0n && ones >= 0n
        ? IntType.withinHalf(width, smax(lo, first), last >= 0n ? smin(hi, last) : hi, zeros, ones)
        : undefined;
    if (negative === undefined) return nonNegative ?? EMPTY;
    return nonNegative === undefined ? negative : negative.meetAlike(nonNegative);
  }

  /** @internal The matching integers of an interval in one sign half, which the bits must allow. */
  static withinHalf(width: Width, lo: bigint, hi: bigint, zeros: bigint, ones: bigint): IntType | undefined {
    const least = firstMatching(lo, zeros, ones);
    if (least < lo || least > hi) return undefined;
    return IntType.half(width, least, lastMatching(hi, zeros, ones), zeros, ones);
  }

  /** @internal `withinHalf` for bounds that already match the bits. */
  static half(width: Width, lo: bigint, hi: bigint, zeros: bigint, ones: bigint): IntType {
    // Only the common prefix is left to learn: where the bounds first differ, "prefix, 0, free bits set"
    // and "prefix, 1, free bits clear" are members, so each lower free bit varies.
    const prefix = commonPrefix(lo, hi);
    return new IntType(width, lo, hi, lo, hi, i64(zeros | ((lo ^ -1n) & prefix)), i64(ones | (lo & prefix)));
  }

  /** The least member, read as unsigned. */
  get ulo(): bigint {
    return toUnsigned(this.width, this.unsignedFirst);
  }

  /** The greatest member, read as unsigned. */
  get uhi(): bigint {
    return toUnsigned(this.width, this.unsignedLast);
  }

  /** The unsigned mask of the bits that are clear in every member. */
  get zeros(): bigint {
    return toUnsigned(this.width, this.zeroBits);
  }

  /** The unsigned mask of the bits that are set in every member. */
  get ones(): bigint {
    return toUnsigned(this.width, this.oneBits);
  }

  get isConstant(): boolean {
    return this.lo === this.hi;
  }

  /** The only member, read as signed, if there is just one. */
  get constant(): bigint | undefined {
    return this.isConstant ? this.lo : undefined;
  }

  /** Whether the integer, given signed or unsigned, is a member. Throws on a fraction or an unsafe number. */
  contains(value: number | bigint): boolean {
    const integer = toInteger(value, 'value');
    if (!fitsEitherReading(this.width, integer)) return false;
    return IntType.single(this.width, wrap(this.width, integer)).isSubsetOfAlike(this);
  }

  /** Such as `i32`, `i32 0..255`, `i8 -128..-1|1..127` or `i32 0..96 bits ..00`. */
  toString(): string {
    return formatInt(this);
  }

  // Each bound of the result is a member of an operand, and a bit that varies in an operand or differs
  // between them varies in the result. So loosening each field is canonical, and least.
  protected meetAlike(other: IntType): IntType {
    return new IntType(
      this.width,
      smin(this.lo, other.lo),
      smax(this.hi, other.hi),
      umin(this.unsignedFirst, other.unsignedFirst),
      umax(this.unsignedLast, other.unsignedLast),
      i64(this.zeroBits & other.zeroBits),
      i64(this.oneBits & other.oneBits),
    );
  }

  protected joinAlike(other: IntType): IntType | EmptyType {
    if (this.isSubsetOfAlike(other)) return this;
    if (other.isSubsetOfAlike(this)) return other;
    return IntType.canonical(
      this.width,
      smax(this.lo, other.lo),
      smin(this.hi, other.hi),
      umax(this.unsignedFirst, other.unsignedFirst),
      umin(this.unsignedLast, other.unsignedLast),
      i64(this.zeroBits | other.zeroBits),
      i64(this.oneBits | other.oneBits),
    );
  }

  protected isSubsetOfAlike(other: IntType): boolean {
    return (
      this.lo >= other.lo &&
      this.hi <= other.hi &&
      !isBelow(this.unsignedFirst, other.unsignedFirst) &&
      !isBelow(other.unsignedLast, this.unsignedLast) &&
      i64((other.zeroBits & (this.zeroBits ^ -1n)) | (other.oneBits & (this.oneBits ^ -1n))) === 0n
    );
  }
}

function toBound(value: number | bigint, name: string, least: bigint, greatest: bigint): bigint {
  const bound = toInteger(value, name);
  if (bound >= least && bound <= greatest) return bound;
  throw new RangeError(mistake(name, `an integer in ${least}..${greatest}`, value));
}
