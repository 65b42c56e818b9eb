import { type Extremum, extremumIn, isFloatOrder, type Order, twinOf } from '../terms/extremum.js';
import { agree, type Column, type Model } from './model.js';

/** A smallest tree for one function of the leaves. */
export type Tree = { readonly column: Column } & (
  | { readonly leaf: number }
  | { readonly extremum: Extremum; readonly left: Tree; readonly right: Tree }
);

/** The most leaves for which there is a catalogue. */
export const MAX_CATALOGUE_LEAVES = 5;

/** A size is listed only if that takes at most this many words of work, which is some milliseconds. */
const MAX_WORK = 1_000_000;

const CATALOGUES = new Map<Model, Map<string, Catalogue>>();

/**
 * The functions of a model's leaves, each with a smallest tree, by size. A size is listed when a search
 * first reaches it, so most runs never pay for the large ones.
 */
export class Catalogue {
  private readonly bySize: Tree[][];
  private readonly seen = new Set<number>();

  private constructor(
    private readonly model: Model,
    private readonly extrema: readonly Extremum[],
  ) {
    this.bySize = [model.leaves.map((column, leaf) => ({ column, leaf }))];
    for (const column of model.leaves) this.seen.add(fingerprint(column));
  }

  /** The catalogue of trees made of the min and the max of one order, or of an order and its twin. */
  static of(model: Model, order: Order, hasTwin: boolean): Catalogue {
    const byOrders = CATALOGUES.get(model) ?? new Map<string, Catalogue>();
    const key = hasTwin ? (isFloatOrder(order) ? 'floats' : 'integers') : order;
    let catalogue = byOrders.get(key);
    if (catalogue === undefined) {
      const orders = hasTwin ? [order, twinOf(order)].sort() : [order];
      const extrema = orders.flatMap((each) => [extremumIn(each, false), extremumIn(each, true)]);
      catalogue = new Catalogue(model, extrema);
      CATALOGUES.set(model, byOrders.set(key, catalogue));
    }
    return catalogue;
  }

  /** A smallest tree of at most `maxSize` operations that agrees with the column in the given rows. */
  find(column: Column, rows: Column, maxSize: number): Tree | undefined {
    for (let size = 0; size <= maxSize; size++) {
      const trees = this.bySize[size] ?? this.grow();
      if (trees === undefined) break;
      for (const tree of trees) if (agree(tree.column, column, rows)) return tree;
    }
    return undefined;
  }

  /** Lists the next size. The operands of a smallest tree are smallest trees, so it combines those. */
  private grow(): Tree[] | undefined {
    const { bySize, model, extrema } = this;
    const splits = bySize
      .slice(0, Math.ceil(bySize.length / 2))
      .map((smaller, size) => [bySize[bySize.length - 1 - size] as Tree[], smaller] as const);
    const pairs = splits.reduce((sum, [larger, smaller]) => sum + larger.length * smaller.length, 0);
    if (pairs === 0 || pairs * extrema.length * model.allRows.length > MAX_WORK) return undefined;
    const trees: Tree[] = [];
    for (const [larger, smaller] of splits) {
      for (const left of larger) for (const right of smaller) this.addNew(left, right, trees);
    }
    bySize.push(trees);
    return trees;
  }

  private addNew(left: Tree, right: Tree, trees: Tree[]): void {
    for (const extremum of this.extrema) {
      const column = this.model.apply(extremum, left.column, right.column);
      const key = fingerprint(column);
      if (this.seen.has(key)) continue;
      this.seen.add(key);
      trees.push({ column, extremum, left, right });
    }
  }
}

/** Exact for one word. For more, a collision would cost a tree and never an answer's truth. */
function fingerprint(column: Column): number {
  let hash = 0;
  for (const word of column) hash = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) ^ word;
  return hash;
}
