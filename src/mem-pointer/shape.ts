import type { Width } from '../internal/width.js';
import type { IntegerSet } from '../linear/integer-set.js';
import type { Sum } from '../linear/sum.js';

const SHAPE_SLOTS = 64;
const DISTANCE_SLOTS = 8;

/**
 * The variable part of an address, shared by the addresses that differ only in their constants.
 * Sharing only saves work: two shapes that are not the same object may still be equal, and no answer may
 * depend on which of them the cache happened to keep.
 */
export class Shape<N> {
  private readonly distances: ({ to: Shape<N>; values: IntegerSet } | undefined)[] = [];

  constructor(
    /** Without a constant. */
    readonly sum: Sum<N>,
    readonly width: Width | undefined,
    private readonly hash: number,
  ) {}

  /** The values of the other shape minus this one, if they were remembered. */
  recall(to: Shape<N>): IntegerSet | undefined {
    const entry = this.distances[to.hash % DISTANCE_SLOTS];
    return entry?.to === to ? entry.values : undefined;
  }

  remember(to: Shape<N>, values: IntegerSet): IntegerSet {
    this.distances[to.hash % DISTANCE_SLOTS] = { to, values };
    return values;
  }
}

/** The shapes that a parser has met lately. A fixed number of slots keeps it small however long it lives. */
export class ShapeCache<N> {
  private readonly slots: (Shape<N> | undefined)[] = [];

  shapeOf(sum: Sum<N>, width: Width | undefined): Shape<N> {
    let hash = 0;
    for (const { atom } of sum.parts) hash += atom.term?.id ?? 0;
    const known = this.slots[hash % SHAPE_SLOTS];
    if (known !== undefined && known.width === width && known.sum.hasPartsOf(sum)) return known;
    const shape = new Shape(sum.withConstant(0n), width, hash);
    this.slots[hash % SHAPE_SLOTS] = shape;
    return shape;
  }
}
