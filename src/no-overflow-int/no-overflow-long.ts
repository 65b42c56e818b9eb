import { toInteger } from '../internal/arguments.js';
import { type Arithmetic, NoOverflow } from './no-overflow.js';

function narrow(result: bigint): bigint | undefined {
  return BigInt.asIntN(64, result) === result ? result : undefined;
}

const ON_BIGINTS: Arithmetic<bigint> = {
  name: 'NoOverflowLong',
  bits: 64,
  zero: 0n,
  one: 1n,
  read: (integer: number | bigint): bigint | undefined => narrow(toInteger(integer, 'operand')),
  narrow,
  add: (a: bigint, b: bigint): bigint => a + b,
  sub: (a: bigint, b: bigint): bigint => a - b,
  mul: (a: bigint, b: bigint): bigint => a * b,
  div: (a: bigint, b: bigint): bigint => a / b,
  rem: (a: bigint, b: bigint): bigint => a % b,
  shl: (a: bigint, count: bigint): bigint => a << count,
};

/** A signed 64-bit integer that turns into a sticky NaN on overflow. Its `value` is a bigint. */
export class NoOverflowLong extends NoOverflow<bigint, NoOverflowLong> {
  /** The result of an overflow. */
  static readonly NaN: NoOverflowLong = new NoOverflowLong(undefined);

  /** The integer, or NaN if it does not fit 64 bits. Throws on a number that is not a safe integer. */
  static of(value: NoOverflowLong | number | bigint): NoOverflowLong {
    return new NoOverflowLong(NoOverflow.read(ON_BIGINTS, value));
  }

  /** @internal */
  protected get arithmetic(): Arithmetic<bigint> {
    return ON_BIGINTS;
  }

  /** @internal */
  protected holding(held: bigint | undefined): NoOverflowLong {
    return new NoOverflowLong(held);
  }
}
