import { bitLength, i64 } from '../internal/word.js';
import { commonPrefix, firstMatching, lastMatching } from './int-bits.js';
import type { IntType } from './int-type.js';

/** Prints the kind, then only what the reader could not work out: the ranges and the further bits. */
export function formatInt(type: IntType): string {
  return [type.kind, formatRanges(type), formatBits(type)].filter((part) => part !== '').join(' ');
}

function formatRanges({ width, lo, hi, unsignedFirst, unsignedLast, zeroBits, oneBits }: IntType): string {
  if (lo >= 0n || hi < 0n) return span(lo, hi);
  const hasGap =
    unsignedFirst !== firstMatching(0n, zeroBits, oneBits) ||
    unsignedLast !== lastMatching(-1n, zeroBits, oneBits);
  if (hasGap) return `${span(lo, unsignedLast)}|${span(unsignedFirst, hi)}`;
  return lo === width.min && hi === width.max ? '' : span(lo, hi);
}

function span(lo: bigint, hi: bigint): string {
  return lo === hi ? `${lo}` : `${lo}..${hi}`;
}

function formatBits({ lo, hi, zeroBits, oneBits }: IntType): string {
  const count = bitLength(i64((zeroBits | oneBits) & ~commonPrefix(lo, hi)));
  const digit = (bit: bigint): string => (zeroBits & bit ? '0' : oneBits & bit ? '1' : '?');
  const digits = Array.from({ length: count }, (_, index) => digit(1n << BigInt(count - 1 - index)));
  return count === 0 ? '' : `bits ..${digits.join('')}`;
}
