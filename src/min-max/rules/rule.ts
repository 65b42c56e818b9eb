import type { Op } from '../../graph/op.js';
import type { Order } from '../terms/extremum.js';

/**
 * A rewrite given as data. The one declaration is what gets matched, proved and documented.
 *
 * Its texts are S-expressions. `min`, `max`, `lt` and `le` stand for the operations of each of its orders,
 * as do `ext`, `div` and `shr`. The variables `c`, `d` and `k` match only constants. The operands of
 * commutative operations match both ways round.
 */
export interface PatternRule {
  /** The name by which traces and `step` know the rule. */
  readonly name: string;
  /** What the rule looks for. */
  readonly pattern: string;
  /** What it puts there. */
  readonly replacement: string;
  /** The orders for which it holds. */
  readonly orders: readonly Order[];
  /** The side conditions, all of which must be proved. */
  readonly when?: readonly string[];
  /** Further side conditions for single orders. */
  readonly whenIn?: Readonly<Partial<Record<Order, readonly string[]>>>;
  /** The operations that `op` stands for, one at a time. */
  readonly operators?: readonly (Op | 'lt' | 'le')[];
  /** False if it does not also hold upside down, with min and max exchanged and comparisons reversed. */
  readonly hasDual?: false;
}

/** A rewrite that is found by a decision procedure, not by a pattern. */
export interface ProcedureRule {
  /** The name by which traces and `step` know the rule. */
  readonly name: string;
  /** What it does, in a sentence. */
  readonly summary: string;
}

/** A named rewrite. */
export type MinMaxRule = PatternRule | ProcedureRule;

export const SIGNED: readonly Order[] = ['signed'];
export const UNSIGNED: readonly Order[] = ['unsigned'];
export const INTEGERS: readonly Order[] = ['signed', 'unsigned'];
export const FLOATS: readonly Order[] = ['propagating', 'ignoring'];
export const ALL_ORDERS: readonly Order[] = ['signed', 'unsigned', 'propagating', 'ignoring'];
