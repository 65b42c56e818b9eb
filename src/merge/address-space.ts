// Distances between pointers are modulo the size of the address space. This file says when they are true.

import { alignmentOf, type Entry } from './timeline.js';

/**
 * Whether the true address of `to` is at most that of `from` plus `distance`, to which it is congruent.
 * A true address includes the offset, and may lie beyond the address space.
 */
export function isAtMost<N>(from: Entry<N>, to: Entry<N>, distance: bigint): boolean {
  // Without their offsets both addresses are below the modulus, so adding this gap can only wrap downward.
  const gap = distance - offsetOf(to) + offsetOf(from);
  if (gap >= 0n) return true;
  // A negative gap lands too high only by a whole modulus.
  const modulus = 1n << BigInt(to.pointer.addressBits);
  const tooHigh = from.pointer.bounds.lo + distance + modulus;
  const alignment = BigInt(alignmentOf(to));
  const highestAligned = (offsetOf(to) + modulus - 1n) & -alignment;
  return to.pointer.bounds.hi < tooHigh || highestAligned < tooHigh;
}

function offsetOf<N>({ step }: Entry<N>): bigint {
  return BigInt(step.offset ?? 0);
}
