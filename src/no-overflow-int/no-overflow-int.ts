import { toInteger } from '../internal/arguments.js';
import { type Arithmetic, NoOverflow } from './no-overflow.js';

/** `| 0` keeps exactly the 32-bit integers, and turns -0 into 0. */
function narrow(result: number): number | undefined {
  return (result | 0) === result ? result | 0 : undefined;
}

/** A double rounds only beyond 2^53, and a result that is so large stays far outside 32 bits. */
const ON_DOUBLES: Arithmetic<number> = {
  name: 'NoOverflowInt',
  bits: 32,
  zero: 0,
  one: 1,
  read: (integer: number | bigint): number | undefined =>
    narrow(Number(Number.isSafeInteger(integer) ? integer : toInteger(integer, 'operand'))),
  narrow,
  add: (a: number, b: number): number => a + b,
  sub: (a: number, b: number): number => a - b,
  mul: (a: number, b: number): number => a * b,
  div: (a: number, b: number): number => Math.trunc(a / b),
  rem: (a: number, b: number): number => a % b,
  shl: (a: number, count: number): number => a * ((1 << count) >>> 0),
};

/** A signed 32-bit integer that turns into a sticky NaN on overflow. Its `value` is a number. */
export class NoOverflowInt extends NoOverflow<number, NoOverflowInt> {
  /** The result of an overflow. */
  static readonly NaN: NoOverflowInt = new NoOverflowInt(undefined);

  /** The integer, or NaN if it does not fit 32 bits. Throws on a number that is not a safe integer. */
  static of(value: NoOverflowInt | number | bigint): NoOverflowInt {
    return new NoOverflowInt(NoOverflow.read(ON_DOUBLES, value));
  }

  /** @internal */
  protected get arithmetic(): Arithmetic<number> {
    return ON_DOUBLES;
  }

  /** @internal */
  protected holding(held: number | undefined): NoOverflowInt {
    return new NoOverflowInt(held);
  }
}
