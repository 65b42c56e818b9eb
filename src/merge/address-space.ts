// Distances between pointers are modulo the size of the address space. This file says when they are true.

import { min } from '../internal/integers.js';
import { objectSizeOf, offsetOf } from '../mem-pointer/access.js';
import { alignmentOf, type Entry } from './timeline.js';

/**
 * Whether the true address of `to` is at most that of `from` plus `distance`, which the parser found between
 * them. A true address includes the offset, and may lie beyond the address space, where the access traps.
 */
export function isAtMost<N>(from: Entry<N>, to: Entry<N>, distance: bigint): boolean {
  // A bare reference has the width of the address that it is compared with.
  const modulus = 1n << BigInt(Math.min(from.pointer.addressBits, to.pointer.addressBits));
  // The next higher candidate is a whole modulus further, which is too far for a small object, as none wraps.
  const objectSize = sizeOfSharedObject(from, to);
  if (objectSize !== undefined && objectSize <= distance + modulus) return true;
  // Between unlike forms, the parser may have assumed that `to` does not lie beyond.
  if (!areAlike(from, to) && to.pointer.bounds.hi >= modulus) return false;
  // Without their offsets both addresses are below the modulus, so a step upward can only wrap to less.
  if (distance - offsetOf(to.step) + offsetOf(from.step) >= 0n) return true;
  // A step downward can land too high, but only by a whole modulus.
  const tooHigh = from.pointer.bounds.lo + distance + modulus;
  const highestAligned = (offsetOf(to.step) + modulus - 1n) & -min(BigInt(alignmentOf(to)), modulus);
  return highestAligned < tooHigh || to.pointer.bounds.hi < tooHigh;
}

/** Whether the distance between the two may be known only because both promise to be in bounds. */
export function restsOnObject<N>(a: Entry<N>, b: Entry<N>): boolean {
  return a.step.inBounds !== undefined && b.step.inBounds !== undefined && !areAlike(a, b);
}

function sizeOfSharedObject<N>(from: Entry<N>, to: Entry<N>): bigint | undefined {
  const isShared = from.step.inBounds !== undefined && from.pointer.base === to.pointer.base;
  return isShared ? objectSizeOf(to.step) : undefined;
}

/** Whether the two forms differ only in their constants. */
function areAlike<N>(a: Entry<N>, b: Entry<N>): boolean {
  if (a.step.address === b.step.address) return true;
  const [ours, theirs] = [a.pointer.summands, b.pointer.summands];
  return (
    ours.length === theirs.length &&
    ours.every(({ scale, variable }) =>
      theirs.some((other) => other.scale === scale && other.variable === variable),
    )
  );
}
