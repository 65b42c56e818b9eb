import type { Order } from '../terms/extremum.js';
import { choiceOf, orderOfComparison, unguard } from '../terms/ops.js';
import type { Pool } from '../terms/pool.js';
import type { Term } from '../terms/term.js';

/** The most leaves in one table. */
const MAX_LEAVES = 10;
/** The most operations in one table. */
export const MAX_OPERATIONS = 256;

/** A select on a comparison, which may be a min/max term in disguise. */
export interface OpenSelect {
  /** The order of the comparison, or none for a test of equality. */
  readonly order: Order | undefined;
  readonly left: Term;
  readonly right: Term;
  /** The arm that is taken if `left` is the lesser, or for a test of equality if they are equal. */
  readonly ifTrue: Term;
  readonly ifFalse: Term;
}

/**
 * The min/max operations at the top of some terms, down to leaves that are taken as they are.
 *
 * Each term in it has its place in `leaves` or `operations` as its `index`, until the next walk.
 */
export class Window {
  readonly leaves: Term[] = [];
  /** Operands come before their users. */
  readonly operations: Term[] = [];
  /** The orders of the operations and of the comparisons. */
  readonly orders: Order[] = [];
  /** The operations that are no min or max by themselves. */
  selects: Map<Term, OpenSelect> | undefined;
  /** Whether some term is used twice. */
  hasRepeats = false;
  /** Whether some leaf is a min or a max that lay too deep. */
  isCut = false;
  private readonly mark: number;
  private entered = 0;

  constructor(
    pool: Pool,
    private readonly opensSelects: boolean,
  ) {
    this.mark = pool.newMark();
  }

  /** Adds a term with the operations under it to a depth, and tells whether that was within the limits. */
  add(term: Term, depth: number, isInArm = false): boolean {
    if (term.mark === this.mark) {
      this.hasRepeats = true;
      return true;
    }
    const { extremum, left, right } = term;
    const select = extremum === undefined && this.opensSelects ? openSelect(term) : undefined;
    if (depth === 0 || (extremum === undefined && select === undefined)) return this.addLeaf(term, isInArm);
    if (++this.entered > MAX_OPERATIONS) return false;
    this.addOrder(extremum?.order ?? select?.order);
    const fits =
      select === undefined
        ? this.add(left, depth - 1, isInArm) && this.add(right, depth - 1, isInArm)
        : this.addSelect(term, select, depth - 1, isInArm);
    return fits && this.place(term, this.operations);
  }

  addOrder(order: Order | undefined): void {
    if (order !== undefined && !this.orders.includes(order)) this.orders.push(order);
  }

  /** The place of a term in the list of the leaves followed by the operations. */
  positionOf(term: Term): number {
    return this.leaves[term.index] === term ? term.index : this.leaves.length + term.index;
  }

  // An arm that is not chosen need not have a value, and what is known of it need not hold. So it may
  // use only constants and the leaves that are evaluated anyway.
  private addLeaf(term: Term, isInArm: boolean): boolean {
    if (this.leaves.length === MAX_LEAVES || (isInArm && term.op !== 'const')) return false;
    this.isCut ||= term.extremum !== undefined;
    return this.place(term, this.leaves);
  }

  private addSelect(term: Term, select: OpenSelect, depth: number, isInArm: boolean): boolean {
    this.selects ??= new Map();
    this.selects.set(term, select);
    const hasCondition = this.add(select.left, depth, isInArm) && this.add(select.right, depth, isInArm);
    return hasCondition && this.add(select.ifTrue, depth, true) && this.add(select.ifFalse, depth, true);
  }

  private place(term: Term, list: Term[]): true {
    term.mark = this.mark;
    term.index = list.push(term) - 1;
    return true;
  }
}

/** The parts of a select that compares integers of its own kind. */
export function openSelect(term: Term): OpenSelect | undefined {
  if (term.op !== 'select') return undefined;
  const { condition, ifTrue, ifFalse } = choiceOf(term);
  const { op, left, right, inputs } = condition;
  const order = orderOfComparison(op);
  if ((order === undefined && op !== 'eq' && op !== 'ne') || left.kind !== term.kind || left.kind === 'ref') {
    return undefined;
  }
  const [first, second] = op === 'ne' ? [ifFalse, ifTrue] : [ifTrue, ifFalse];
  return { order, left, right, ifTrue: unguard(first, inputs), ifFalse: unguard(second, inputs) };
}
