import { checkFields, checkFlag, mistake, show } from '../internal/arguments.js';
import { FLOAT_FORMATS, roundDownTo, roundTo, roundUpTo } from '../internal/float.js';
import { type FloatKind, isFloatKind } from '../internal/kind.js';
import { EMPTY, type EmptyType, Type } from './type.js';

/** A set of floats, part by part. */
export interface FloatParts {
  /** The lower end of the interval, which rounds inward. Default: -Infinity. */
  readonly lo?: number | undefined;
  /** The upper end of the interval, which rounds inward. Default: Infinity. */
  readonly hi?: number | undefined;
  /** Whether the interval holds only integers. The infinities are not integers. Default: false. */
  readonly integersOnly?: boolean | undefined;
  /** Whether -0 is a member. Default: whether it lies between the ends, taking -0 to be below 0. */
  readonly mayBeNegativeZero?: boolean | undefined;
  /** Whether NaN is a member. Default: false. */
  readonly mayBeNaN?: boolean | undefined;
}

/**
 * The floats of an interval, or only its integers, and perhaps -0 and NaN, which have flags of their own.
 *
 * It is never empty, and always canonical: the ends of the interval are members, and `integersOnly`
 * is set whenever it is true. A type of only -0 or NaN has the interval from Infinity to -Infinity.
 */
export class FloatType extends Type {
  private constructor(
    /** The precision. */
    readonly kind: FloatKind,
    /** The least member other than -0 and NaN. */
    readonly lo: number,
    /** The greatest member other than -0 and NaN. */
    readonly hi: number,
    /** Whether every member other than -0 and NaN is an integer, and so finite. */
    readonly integersOnly: boolean,
    /** Whether -0 is a member. */
    readonly mayBeNegativeZero: boolean,
    /** Whether NaN is a member. */
    readonly mayBeNaN: boolean,
  ) {
    super();
  }

  /** Every value of the kind, NaN included. */
  static all(kind: FloatKind): FloatType {
    return new FloatType(checkKind(kind), -Infinity, Infinity, false, true, true);
  }

  /** One value, which may be NaN or -0. An `f32` is rounded to the nearest. */
  static constant(kind: FloatKind, value: number): FloatType {
    const rounded = roundTo(checkKind(kind), checkNumber(value, 'value'));
    if (Number.isNaN(rounded)) return new FloatType(kind, Infinity, -Infinity, true, false, true);
    return FloatType.range(kind, rounded, rounded);
  }

  /** The values from `lo` to `hi`, inclusive, with -0 below 0 and without NaN. Throws if there are none. */
  static range(kind: FloatKind, lo: number, hi: number): FloatType {
    const type = FloatType.fromParts(kind, { lo: checkBound(lo, 'lo'), hi: checkBound(hi, 'hi') });
    if (type.kind !== 'empty') return type;
    throw new RangeError(`expected a range that holds an ${kind}, got ${show(lo)}..${show(hi)}`);
  }

  /** The type with these parts, or `EMPTY`. */
  static of(kind: FloatKind, parts: FloatParts): FloatType | EmptyType {
    // `kind` comes along when the parts are spread from a type.
    checkFields(parts, ['lo', 'hi', 'integersOnly', 'mayBeNegativeZero', 'mayBeNaN', 'kind'], 'parts');
    for (const flag of ['integersOnly', 'mayBeNegativeZero', 'mayBeNaN'] as const)
      checkFlag(parts[flag], flag);
    return FloatType.fromParts(kind, parts);
  }

  /** @internal `of` for parts whose fields and flags need no check. */
  static fromParts(kind: FloatKind, parts: FloatParts): FloatType | EmptyType {
    const { lo = -Infinity, hi = Infinity, integersOnly = false, mayBeNaN = false } = parts;
    const { tiniest } = FLOAT_FORMATS[checkKind(kind)];
    checkBound(lo, 'lo');
    checkBound(hi, 'hi');
    const { mayBeNegativeZero = (lo < 0 || Object.is(lo, -0)) && hi >= 0 } = parts;
    const last = Object.is(hi, -0) ? -tiniest : hi;
    return FloatType.canonical(kind, lo, last, integersOnly, mayBeNegativeZero, mayBeNaN);
  }

  /** @internal Unchecked. The ends are not NaN, and either zero as an end means 0. */
  static canonical(
    kind: FloatKind,
    lo: number,
    hi: number,
    integersOnly: boolean,
    mayBeNegativeZero: boolean,
    mayBeNaN: boolean,
  ): FloatType | EmptyType {
    const { largest, integralFrom } = FLOAT_FORMATS[kind];
    // Adding 0 turns an end of -0 into 0.
    const least = roundUpTo(kind, integersOnly ? Math.max(Math.ceil(lo), -largest) : lo) + 0;
    const greatest = roundDownTo(kind, integersOnly ? Math.min(Math.floor(hi), largest) : hi) + 0;
    if (least > greatest) {
      if (!mayBeNegativeZero && !mayBeNaN) return EMPTY;
      return new FloatType(kind, Infinity, -Infinity, true, mayBeNegativeZero, mayBeNaN);
    }
    const holdsNoFraction = least === greatest || least >= integralFrom || greatest <= -integralFrom;
    const integral =
      integersOnly || (holdsNoFraction && Number.isInteger(least) && Number.isInteger(greatest));
    return new FloatType(kind, least, greatest, integral, mayBeNegativeZero, mayBeNaN);
  }

  /** The least member other than NaN, with -0 below 0. Infinity if there is none. */
  get least(): number {
    return this.mayBeNegativeZero ? Math.min(this.lo, -0) : this.lo;
  }

  /** The greatest member other than NaN, with -0 below 0. -Infinity if there is none. */
  get greatest(): number {
    return this.mayBeNegativeZero ? Math.max(this.hi, -0) : this.hi;
  }

  get isConstant(): boolean {
    return this.constant !== undefined;
  }

  /** The only member, if there is just one. */
  get constant(): number | undefined {
    if (this.mayBeNaN) return this.least > this.greatest ? Number.NaN : undefined;
    return Object.is(this.least, this.greatest) ? this.least : undefined;
  }

  /** Whether every member converts to a signed 32-bit integer and back unchanged: so no -0 and no NaN. */
  get isInt32(): boolean {
    const isPlainInteger = this.integersOnly && !this.mayBeNegativeZero && !this.mayBeNaN;
    return isPlainInteger && this.lo >= -(2 ** 31) && this.hi < 2 ** 31;
  }

  /** Whether the value is a member. For an `f32` type it is first rounded to the nearest `f32`. */
  contains(value: number): boolean {
    return FloatType.constant(this.kind, value).isSubsetOfAlike(this);
  }

  /** Such as `f64`, `f64 notnan`, `f32 0.5..1|NaN` or `f64 integers -3..3|-0`. */
  toString(): string {
    const { kind, lo, hi, mayBeNegativeZero, mayBeNaN } = this;
    if (lo === -Infinity && hi === Infinity && mayBeNegativeZero) return mayBeNaN ? kind : `${kind} notnan`;
    const interval = lo === hi ? `${lo}` : `${this.integersOnly ? 'integers ' : ''}${lo}..${hi}`;
    const parts = [lo <= hi && interval, mayBeNegativeZero && '-0', mayBeNaN && 'NaN'];
    return `${kind} ${parts.filter(Boolean).join('|')}`;
  }

  // The ends stay members, and a fraction or an infinity in an operand is one in the result: canonical.
  protected meetAlike(other: FloatType): FloatType {
    return new FloatType(
      this.kind,
      Math.min(this.lo, other.lo),
      Math.max(this.hi, other.hi),
      this.integersOnly && other.integersOnly,
      this.mayBeNegativeZero || other.mayBeNegativeZero,
      this.mayBeNaN || other.mayBeNaN,
    );
  }

  protected joinAlike(other: FloatType): FloatType | EmptyType {
    return FloatType.canonical(
      this.kind,
      Math.max(this.lo, other.lo),
      Math.min(this.hi, other.hi),
      this.integersOnly || other.integersOnly,
      this.mayBeNegativeZero && other.mayBeNegativeZero,
      this.mayBeNaN && other.mayBeNaN,
    );
  }

  protected isSubsetOfAlike(other: FloatType): boolean {
    return (
      this.lo >= other.lo &&
      this.hi <= other.hi &&
      (this.integersOnly || !other.integersOnly) &&
      (other.mayBeNegativeZero || !this.mayBeNegativeZero) &&
      (other.mayBeNaN || !this.mayBeNaN)
    );
  }
}

function checkKind(kind: FloatKind): FloatKind {
  if (isFloatKind(kind)) return kind;
  throw new TypeError(mistake('kind', "'f32' or 'f64'", kind));
}

function checkNumber(value: number, name: string): number {
  if (typeof value === 'number') return value;
  throw new TypeError(mistake(name, 'a number', value));
}

function checkBound(value: number, name: string): number {
  if (!Number.isNaN(checkNumber(value, name))) return value;
  throw new RangeError(mistake(name, 'a bound (NaN has a flag of its own)', value));
}
