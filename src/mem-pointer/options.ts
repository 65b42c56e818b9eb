/** What the host promises of all its objects. */
export interface MemPointerOptions<N> {
  /** Whether two bases are distinct objects, which no access through the one leaves for the other. */
  readonly areDistinct?: ((a: N, b: N) => boolean) | undefined;
  /** A power of two that divides the address of every opaque reference. Default: 1. */
  readonly referenceAlignment?: number | undefined;
}
