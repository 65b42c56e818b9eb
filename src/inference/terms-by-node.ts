import type { Graph } from '../graph/graph.js';
import type { Term } from './term.js';

const PAGE_BITS = 6;
const PAGE_SIZE = 1 << PAGE_BITS;
/** The pages have at most this many slots for each term in them, and this many more. */
const SLOTS_PER_TERM = 2;
const SPARE_SLOTS = 256 * PAGE_SIZE;

type Page<N> = (Term<N> | undefined)[];

/**
 * Finds the term of a node: by index, which is faster than hashing, if the node has one or is a number.
 *
 * Slots come in pages, so that a few queries of a large graph cost little. A node goes into a map instead
 * if it has no index, if its slot is taken, or if indices prove as sparse as addresses are.
 */
export class TermsByNode<N> {
  private readonly pages: (Page<N> | undefined)[] = [];
  private readonly others = new Map<N, Term<N>>();
  private spareSlots = SPARE_SLOTS;

  constructor(private readonly graph: Graph<N>) {}

  get(node: N): Term<N> | undefined {
    const index = this.indexOf(node);
    const term = this.pageAt(index)?.[index % PAGE_SIZE];
    if (term !== undefined && term.node === node) return term;
    return this.others.size === 0 ? undefined : this.others.get(node);
  }

  /** Adds the term of a node that has none. */
  add(term: Term<N>): void {
    const index = this.indexOf(term.node);
    const page = this.pageAt(index) ?? this.addPage(index);
    if (page === undefined || page[index % PAGE_SIZE] !== undefined) {
      this.others.set(term.node, term);
    } else {
      page[index % PAGE_SIZE] = term;
      this.spareSlots += SLOTS_PER_TERM;
    }
  }

  /** Removes and returns the term of a node. */
  remove(node: N): Term<N> | undefined {
    const term = this.get(node);
    if (term === undefined || this.others.delete(node)) return term;
    const index = this.indexOf(node);
    (this.pageAt(index) as Page<N>)[index % PAGE_SIZE] = undefined;
    this.spareSlots -= SLOTS_PER_TERM;
    return term;
  }

  *[Symbol.iterator](): Iterator<Term<N>> {
    // Iterating the array itself would visit every gap between pages.
    for (const page of Object.values(this.pages)) {
      for (const term of page ?? []) if (term !== undefined) yield term;
    }
    yield* this.others.values();
  }

  /** Negative if there is none. */
  private indexOf(node: N): number {
    const index = this.graph.denseIndex?.(node) ?? node;
    return typeof index === 'number' ? index | 0 : -1;
  }

  private pageAt(index: number): Page<N> | undefined {
    return index < 0 ? undefined : this.pages[index >> PAGE_BITS];
  }

  private addPage(index: number): Page<N> | undefined {
    if (index < 0 || this.spareSlots < PAGE_SIZE) return undefined;
    this.spareSlots -= PAGE_SIZE;
    const page: Page<N> = new Array(PAGE_SIZE);
    this.pages[index >> PAGE_BITS] = page;
    return page;
  }
}
