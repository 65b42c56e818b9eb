import { i64, lowestBit, smear } from '../internal/word.js';

// How the bounds of an interval within one sign half and its known bits tighten each other.

/**
 * The least word from `bound` upward that has these bits clear and set. If the sign half of `bound`
 * has none, the result is below `bound` or in the other half.
 */
export function firstMatching(bound: bigint, zeros: bigint, ones: bigint): bigint {
  const violations = i64((bound & zeros) | ((bound ^ -1n) & ones));
  if (violations === 0n) return bound;
  // The least way up raises one bit, at or above the highest violation, and starts afresh below it.
  const raised = lowestBit(i64((bound | zeros | (i64(smear(violations)) >> 1n)) ^ -1n));
  return i64((bound & (0n - raised)) | raised | (ones & (raised - 1n)));
}

/** The mirror image of `firstMatching`: complementing reverses the order and swaps the bits. */
export function lastMatching(bound: bigint, zeros: bigint, ones: bigint): bigint {
  return i64(firstMatching(i64(bound ^ -1n), ones, zeros) ^ -1n);
}

/** The mask of the leading bits on which all words from `lo` to `hi` agree. */
export function commonPrefix(lo: bigint, hi: bigint): bigint {
  return i64(smear(i64(lo ^ hi)) ^ -1n);
}
