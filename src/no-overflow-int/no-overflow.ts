import { mistake } from '../internal/arguments.js';
import { INSPECT } from '../internal/inspect.js';

/** How one width computes. A result has to be exact only where it fits the width. */
export interface Arithmetic<V> {
  /** The class that uses it, for messages. */
  readonly name: string;
  readonly bits: number;
  readonly zero: V;
  readonly one: V;
  /** An argument as a value, or undefined if it does not fit. Throws unless it is an integer. */
  read(integer: number | bigint): V | undefined;
  /** A result as a value, or undefined if it does not fit. */
  narrow(result: V): V | undefined;
  add(a: V, b: V): V;
  sub(a: V, b: V): V;
  mul(a: V, b: V): V;
  div(a: V, b: V): V;
  rem(a: V, b: V): V;
  shl(a: V, count: V): V;
}

/**
 * What `NoOverflowInt` and `NoOverflowLong` share: an immutable signed integer, or NaN.
 *
 * A result that does not fit is NaN, and so is any arithmetic on NaN. An operand that is a plain number or
 * bigint goes through `of` first. An operand of the other width is a mistake, and throws.
 */
export abstract class NoOverflow<V extends number | bigint, Self extends NoOverflow<V, Self>> {
  /** Undefined stands for NaN. */
  private readonly held: V | undefined;

  protected constructor(held: V | undefined) {
    this.held = held;
  }

  /** @internal */
  protected abstract get arithmetic(): Arithmetic<V>;

  /** @internal */
  protected abstract holding(held: V | undefined): Self;

  /** Whether some step on the way here overflowed or had no result. */
  get isNaN(): boolean {
    return this.held === undefined;
  }

  /** Whether this is 0. False on NaN. */
  get isZero(): boolean {
    return this.held === this.arithmetic.zero;
  }

  /** Whether this is 1. False on NaN. */
  get isOne(): boolean {
    return this.held === this.arithmetic.one;
  }

  /** The integer, never -0. Throws on NaN. */
  get value(): V {
    if (this.held !== undefined) return this.held;
    throw new RangeError(`expected a ${this.arithmetic.name} with a value, got NaN: check isNaN first`);
  }

  /** The sum. */
  add(other: Self | number | bigint): Self {
    const a = this.held;
    const b = this.read(other);
    return this.from(a === undefined || b === undefined ? undefined : this.arithmetic.add(a, b));
  }

  /** The difference. */
  sub(other: Self | number | bigint): Self {
    const a = this.held;
    const b = this.read(other);
    return this.from(a === undefined || b === undefined ? undefined : this.arithmetic.sub(a, b));
  }

  /** The product. NaN times zero is NaN. */
  mul(other: Self | number | bigint): Self {
    const a = this.held;
    const b = this.read(other);
    return this.from(a === undefined || b === undefined ? undefined : this.arithmetic.mul(a, b));
  }

  /** The quotient, rounded toward zero. NaN for a divisor of zero, and for the minimum over -1. */
  div(divisor: Self | number | bigint): Self {
    const a = this.held;
    const b = this.readDivisor(divisor);
    return this.from(a === undefined || b === undefined ? undefined : this.arithmetic.div(a, b));
  }

  /** The remainder, with the sign of this integer. NaN for a divisor of zero. */
  rem(divisor: Self | number | bigint): Self {
    const a = this.held;
    const b = this.readDivisor(divisor);
    return this.from(a === undefined || b === undefined ? undefined : this.arithmetic.rem(a, b));
  }

  /** This times two to the power of `count`. NaN unless the count is at least 0 and below the width. */
  shl(count: Self | number | bigint): Self {
    const a = this.held;
    const b = this.read(count);
    const isDefined = a !== undefined && b !== undefined && b >= 0 && b < this.arithmetic.bits;
    return this.from(isDefined ? this.arithmetic.shl(a, b) : undefined);
  }

  /** The negation. NaN for the minimum. */
  neg(): Self {
    return this.mul(-1);
  }

  /** The absolute value. NaN for the minimum. */
  abs(): Self {
    return this.held !== undefined && this.held < 0 ? this.neg() : this.holding(this.held);
  }

  /** Whether the remainder is zero. False on NaN, and for a divisor of zero. */
  isMultipleOf(divisor: Self | number | bigint): boolean {
    return this.rem(divisor).isZero;
  }

  /** Whether both are the same integer. NaN equals nothing, itself included. */
  equals(other: Self | number | bigint): boolean {
    return this.read(other) === this.held && !this.isNaN;
  }

  /** A total order for sorting: -1 if this comes first, 1 if the other does. NaN comes last, level with NaN. */
  compare(other: Self | number | bigint): -1 | 0 | 1 {
    const a = this.held ?? Infinity;
    const b = this.read(other) ?? Infinity;
    if (a === b) return 0;
    return a < b ? -1 : 1;
  }

  /** The integer in decimal, or `NaN`. */
  toString(): string {
    return String(this.held ?? Number.NaN);
  }

  /** @internal */
  [INSPECT](): string {
    return this.toString();
  }

  /** The same as `value`, so that `x | 0` cannot turn a NaN into 0 and `x < y` does not compare text. */
  valueOf(): V {
    return this.value;
  }

  /** @internal An operand or the argument of `of`, as a value of the width. */
  protected static read<V extends number | bigint, Self extends NoOverflow<V, Self>>(
    arithmetic: Arithmetic<V>,
    operand: Self | number | bigint,
  ): V | undefined {
    if (typeof operand === 'number' || typeof operand === 'bigint') return arithmetic.read(operand);
    if (operand?.arithmetic === arithmetic) return operand.held;
    throw wrongOperand(arithmetic.name, operand, operand?.arithmetic?.name);
  }

  private read(operand: Self | number | bigint): V | undefined {
    return NoOverflow.read(this.arithmetic, operand);
  }

  private readDivisor(operand: Self | number | bigint): V | undefined {
    const divisor = this.read(operand);
    return divisor === this.arithmetic.zero ? undefined : divisor;
  }

  private from(result: V | undefined): Self {
    return this.holding(result === undefined ? undefined : this.arithmetic.narrow(result));
  }
}

function wrongOperand(className: string, operand: unknown, otherClassName: string | undefined): TypeError {
  const expected = `an integer or a ${className}`;
  if (otherClassName === undefined) return new TypeError(mistake('operand', expected, operand));
  return new TypeError(`operand: expected ${expected}, got a ${otherClassName}: convert its value with of`);
}
