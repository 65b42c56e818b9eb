// What operations do to the origins of bits.

import type { ShiftOp } from '../graph/op.js';

/** Where a bit comes from: `ZERO`, `ONE`, or a number that names one bit of one node. Equal bits are equal. */
export type Bit = number;
/** The bits of a value, the least significant first. */
export type Bits = readonly Bit[];

/** A bit that is always 0. */
export const ZERO: Bit = -2;
/** A bit that is always 1. */
export const ONE: Bit = -1;

/** Whether the bit is one of a node rather than a constant. */
export function varies(bit: Bit): boolean {
  return bit >= 0;
}

/** So many bits, each given by its position. */
export function makeBits(width: number, bitAt: (position: number) => Bit): Bits {
  const bits: Bit[] = new Array(width);
  for (let position = 0; position < width; position++) bits[position] = bitAt(position);
  return bits;
}

/** The low bits of an integer. */
export function constantBits(value: bigint, width: number): Bits {
  const [low, high] = [Number(BigInt.asIntN(32, value)), Number(BigInt.asIntN(32, value >> 32n))];
  return makeBits(width, (at) => (((at < 32 ? low : high) >> (at % 32)) & 1 ? ONE : ZERO));
}

/** The unsigned value of the bits, if all of them are constant. */
export function constantOf(bits: Bits): bigint | undefined {
  let value = 0n;
  for (let at = 0; at < bits.length; at++) {
    if (bits[at] === ONE) value |= 1n << BigInt(at);
    else if (bits[at] !== ZERO) return undefined;
  }
  return value;
}

/** The bits cut or extended to a width. */
export function resize(bits: Bits, width: number, isSigned: boolean): Bits {
  const fill = isSigned ? (bits.at(-1) ?? ZERO) : ZERO;
  return makeBits(width, (at) => (at < bits.length ? (bits[at] ?? fill) : fill));
}

/** The bits moved by an amount that is below their number. */
export function shift(op: ShiftOp, bits: Bits, amount: number): Bits {
  const width = bits.length;
  const fill = op === 'ashr' ? (bits.at(-1) ?? ZERO) : ZERO;
  const step = op === 'shl' || op === 'rotl' ? -amount : amount;
  const rotates = op === 'rotl' || op === 'rotr';
  return makeBits(width, (at) => {
    const from = rotates ? (at + step + width) % width : at + step;
    return from >= 0 && from < width ? (bits[from] ?? fill) : fill;
  });
}

/** The bits with their bytes in reverse order. */
export function swapBytes(bits: Bits): Bits {
  return makeBits(bits.length, (at) => bits[bits.length - 8 - (at & ~7) + (at & 7)] ?? ZERO);
}

/** Two values combined bit by bit. A result that is no bit of either is named `firstNew` plus its position. */
export function bitwise(op: 'and' | 'or' | 'xor', left: Bits, right: Bits, firstNew: Bit): Bits {
  const [neutral, absorbing] = op === 'and' ? [ONE, ZERO] : [ZERO, ONE];
  return left.map((a, at) => {
    const b = right[at] ?? ZERO;
    if (a === neutral) return b;
    if (b === neutral) return a;
    if (op === 'xor') return a === b ? ZERO : firstNew + at;
    if (a === absorbing || b === absorbing) return absorbing;
    return a === b ? a : firstNew + at;
  });
}

/** Whether no position can be set in both, so that their sum carries nothing. */
export function areDisjoint(left: Bits, right: Bits): boolean {
  return left.every((bit, at) => bit === ZERO || right[at] === ZERO);
}

/** Two disjoint values put together. */
export function union(left: Bits, right: Bits): Bits {
  return left.map((bit, at) => (bit === ZERO ? (right[at] ?? ZERO) : bit));
}

/** The exponent, if the bits are a constant power of two. */
export function exponentOf(bits: Bits): number | undefined {
  const exponent = bits.indexOf(ONE);
  return exponent >= 0 && bits.every((bit, at) => at === exponent || bit === ZERO) ? exponent : undefined;
}

/** Where `part` starts in `whole`, going round from its top to its bottom if need be. */
export function findRotation(whole: Bits, part: Bits): number | undefined {
  if (part.length > whole.length) return undefined;
  const first = part[0] ?? ZERO;
  for (let start = whole.indexOf(first); start >= 0; start = whole.indexOf(first, start + 1)) {
    let length = 1;
    while (length < part.length && part[length] === whole[(start + length) % whole.length]) length++;
    if (length === part.length) return start;
  }
  return undefined;
}
