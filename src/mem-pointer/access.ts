import { mistake, toInteger } from '../internal/arguments.js';

/**
 * A promise that an access lies inside the one object that starts at its base. The object has at most
 * `maxBytes` bytes, or is an array as in Java: a header of at most 256 bytes, and at most 2^31 elements
 * of `elementSize` bytes.
 */
export type InBounds =
  | {
      /** The greatest size of the object. */
      readonly maxBytes: number | bigint;
    }
  | {
      /** The size of one element of the array. */
      readonly elementSize: number;
    };

/** A load or a store: where it goes, and what the host promises of it. */
export interface Access<N> {
  /** An integer, a reference, or an `offset` from a reference. */
  readonly address: N;
  /** How many bytes it touches. */
  readonly size: number;
  /** Added to the unsigned address, as in WebAssembly: where the sum would wrap, the access does not happen. */
  readonly offset?: number | bigint | undefined;
  /** The object that it accesses, for promises about objects. Default: the reference in the address. */
  readonly base?: N | undefined;
  /** The promise that it stays inside that object. */
  readonly inBounds?: InBounds | undefined;
}

const MAX_ELEMENTS = 1n << 31n;
const MAX_HEADER_BYTES = 256n;

/** Where an access can start. */
export interface AddressBounds {
  /** The least address. */
  readonly lo: bigint;
  /** The greatest address. */
  readonly hi: bigint;
}

/** The size of the access, checked. */
export function sizeOf<N>({ size }: Access<N>): number {
  if (Number.isSafeInteger(size) && size > 0) return size;
  throw new RangeError(mistake('size', 'a positive number of bytes', size));
}

/** The offset of the access, checked. */
export function offsetOf<N>({ offset }: Access<N>): bigint {
  const bytes = offset === undefined ? 0n : toInteger(offset, 'offset');
  if (bytes >= 0n) return bytes;
  throw new RangeError(mistake('offset', 'an unsigned number of bytes', offset));
}

/** The greatest size of the object that the access is promised to stay in. */
export function objectSizeOf<N>({ inBounds, size }: Access<N>): bigint | undefined {
  if (inBounds === undefined) return undefined;
  if (typeof inBounds !== 'object' || inBounds === null)
    throw new TypeError(mistake('inBounds', '{ maxBytes } or { elementSize }', inBounds));
  const bytes =
    'elementSize' in inBounds
      ? arrayBytes(inBounds.elementSize)
      : toInteger(inBounds.maxBytes, 'inBounds.maxBytes');
  if (bytes >= size) return bytes;
  throw new RangeError(
    `inBounds: expected an object that can hold the ${size} bytes accessed, got ${bytes} bytes`,
  );
}

function arrayBytes(elementSize: number): bigint {
  const bytes = toInteger(elementSize, 'inBounds.elementSize');
  if (bytes > 0n) return MAX_HEADER_BYTES + MAX_ELEMENTS * bytes;
  throw new RangeError(mistake('inBounds.elementSize', 'a positive number of bytes', elementSize));
}
