// Arithmetic on 64-bit words. Integers of every width are held sign-extended, so each fits a word.
//
// V8 keeps a bigint in a machine register only under these habits, which `npm run bench` guards:
// - the outermost level of a hot expression is wrapped in `i64`, which is bound and not an arrow;
// - so is what a right shift shifts, unless it was computed just before;
// - a complement is written `x ^ -1n`;
// - `asIntN` never gets a variable width (use `wrap` in width.ts);
// - the helpers here never see a plain number or a value beyond 64 bits.

/** Wraps to a signed 64-bit word. */
export const i64: (value: bigint) => bigint = /* @__PURE__ */ BigInt.asIntN.bind(BigInt, 64);

/** The lesser word in signed order. */
export function smin(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}

/** The greater word in signed order. */
export function smax(a: bigint, b: bigint): bigint {
  return a < b ? b : a;
}

/** Unsigned order, which sign extension preserves: the negative words follow the others. */
export function isBelow(a: bigint, b: bigint): boolean {
  return a < 0n ? b < 0n && a < b : b < 0n || a < b;
}

/** The lesser word in unsigned order. */
export function umin(a: bigint, b: bigint): bigint {
  return isBelow(a, b) ? a : b;
}

/** The greater word in unsigned order. */
export function umax(a: bigint, b: bigint): bigint {
  return isBelow(a, b) ? b : a;
}

/** Sets every bit below the highest one that is set. */
export function smear(word: bigint): bigint {
  const by2 = i64(word | (i64(word) >> 1n));
  const by4 = i64(by2 | (by2 >> 2n));
  const by8 = i64(by4 | (by4 >> 4n));
  const by16 = i64(by8 | (by8 >> 8n));
  const by32 = i64(by16 | (by16 >> 16n));
  return i64(by32 | (by32 >> 32n));
}

/** Keeps only the lowest bit that is set. */
export function lowestBit(word: bigint): bigint {
  return i64(word & (0n - word));
}

/** The position just above the highest bit that is set: 0 for zero, 64 for a negative word. */
export function bitLength(word: bigint): number {
  const high = Number(i64(i64(word) >> 32n));
  return high === 0 ? 32 - Math.clz32(Number(word)) : 64 - Math.clz32(high);
}

/** The number of zeros below the lowest bit that is set: 64 for zero. */
export function trailingZeros(word: bigint): number {
  return word === 0n ? 64 : bitLength(lowestBit(word)) - 1;
}

/** The number of bits that are set. */
export function countOnes(word: bigint): number {
  let count = 0;
  for (let rest = i64(word); rest !== 0n; rest = i64(rest & (rest - 1n))) count++;
  return count;
}
