// Bitwise operations as arithmetic. Over the integers, and so for signed values of any width:
//   a | b = a + b - (a & b)      a ^ b = a + b - 2 (a & b)      a & b = a - (a & ~b)

import { applyIntBinary } from '../graph/int-semantics.js';
import { abs, powerOfTwoFactor } from '../internal/integers.js';
import type { Width } from '../internal/width.js';
import type { IntType } from '../type/int-type.js';
import { Sum } from './sum.js';

type BitwiseOp = 'and' | 'or' | 'xor';

/** The factors of the two operands, and what to add. */
export interface LinearCombination {
  readonly a: bigint;
  readonly b: bigint;
  readonly constant: bigint;
}

/**
 * The operation as a combination of its operands modulo the width, if each operand's unknown bits are
 * all kept, all flipped or all dropped by known bits of the other.
 */
export function linearBitwise(
  op: BitwiseOp,
  width: Width,
  a: IntType,
  b: IntType,
): LinearCombination | undefined {
  const factorA = factorOf(op, width, a, b);
  const factorB = factorOf(op, width, b, a);
  if (factorA === undefined || factorB === undefined) return undefined;
  // The constant is the same for all operands, so any two members give it.
  const sample = applyIntBinary(op, width, a.lo, b.lo) as bigint;
  return { a: factorA, b: factorB, constant: sample - factorA * a.lo - factorB * b.lo };
}

function factorOf(op: BitwiseOp, width: Width, operand: IntType, other: IntType): bigint | undefined {
  // Flipping the sign bit and adding it are the same, modulo the width.
  const unknown = unknownBits(operand) & (op === 'xor' ? width.max : -1n);
  if ((unknown & ~other.zeroBits) === 0n) return op === 'and' ? 0n : 1n;
  if ((unknown & ~other.oneBits) === 0n) return op === 'and' ? 1n : op === 'or' ? 0n : -1n;
  return undefined;
}

function unknownBits(type: IntType): bigint {
  return ~(type.zeroBits | type.oneBits);
}

/** An operand with the sum that equals its signed value. */
export interface BitwiseOperand<N> {
  readonly type: IntType;
  readonly value: Sum<N>;
}

/** A sum that equals the signed result, with slacks for the bits in which the operands interfere. */
export function bitwiseWithSlack<N>(
  op: BitwiseOp,
  left: BitwiseOperand<N>,
  right: BitwiseOperand<N>,
): Sum<N> {
  const [a, b] = left.type.isConstant ? [right, left] : [left, right];
  const { width, zeroBits, oneBits } = a.type;
  if (op === 'and') {
    return a.value.minus(someOfBits(width, oneBits & b.type.zeroBits, ~zeroBits & ~b.type.oneBits));
  }
  const common = someOfBits<N>(width, oneBits & b.type.oneBits, ~zeroBits & ~b.type.zeroBits);
  return a.value.plus(b.value).plus(common, op === 'or' ? -1n : -2n);
}

// The lowest run of uncertain bits gets a slack of its own: a mask such as 0x3fc clears a little at
// the bottom and a multiple of 1024 at the top.
function someOfBits<N>(width: Width, certain: bigint, possible: bigint): Sum<N> {
  const uncertain = possible & ~certain;
  const upper = uncertain & (uncertain + powerOfTwoFactor(uncertain));
  const anySubsetOf = (mask: bigint): Sum<N> =>
    Sum.slack(mask < 0n ? width.min : 0n, mask & width.max, abs(powerOfTwoFactor(mask)));
  return anySubsetOf(uncertain & ~upper)
    .plus(anySubsetOf(upper))
    .shifted(certain);
}
