import type { Load, Store } from './run.js';

/** What becomes of one step of the run. */
export interface Edit<N> {
  /** Whether the step stays. Only loads and stores go. */
  readonly keep: boolean;
  /** The wide accesses to put right after the step, or in its place. */
  readonly insert: readonly (Load<N> | Store<N>)[];
  /** For an exit: the indices of the earlier stores to repeat, in this order, on the path that leaves. */
  readonly repairs: readonly number[];
}

/**
 * Where the bytes of a wide access come from or go: a `constant`, a `slice` of one value (perhaps beside
 * constant bytes), a `copy` (which is one merge of loads and one of stores), a last store that will
 * `overwrite` the others, or a value that the loads `combine` into.
 */
export type MergeRule = 'constant' | 'slice' | 'copy' | 'overwrite' | 'combine';

/** One wide access and the narrow ones that it stands for. */
export interface Merge<N> {
  /** Why they are one. */
  readonly rule: MergeRule;
  /** Whether the value needs its bytes reversed. */
  readonly swapsBytes: boolean;
  /**
   * The indices of the narrow accesses, ascending. Stores go. A load may be deleted once its result has
   * no users, even if it may trap.
   */
  readonly members: readonly number[];
  /** The index of the last member, where the wide access is placed. */
  readonly at: number;
  /** The wide access. Where traps are distinct, its trap is that of the first store or the last load. */
  readonly access: Load<N> | Store<N>;
  /** For `combine`: the node that put the narrow loads together, and the equal one that replaces it. */
  readonly replacement?: readonly [N, N];
}

/** Why neighbouring accesses stay apart. */
export type RefusalReason =
  | ('size' | 'alignment' | 'address-wrap')
  | ('value' | 'reference' | 'unsupported' | 'unprofitable')
  | ('alias' | 'trap' | 'exit' | 'barrier');

/** Neighbouring accesses that were not made one. Some of them may still be in a narrower merge. */
export interface Refusal {
  /** The indices of the accesses, ascending. */
  readonly members: readonly number[];
  /** The reason, for programs. */
  readonly reason: RefusalReason;
  /** The reason, for people. It writes step 3 as `#3`. */
  readonly message: string;
}

/** How to change a run. The host applies the edits, and then the replacements. */
export interface MergePlan<N> {
  /** One edit for each step, at the same index. */
  readonly edits: readonly Edit<N>[];
  /** Nodes whose uses, those in inserted accesses and other replacements included, should go to an equal node. */
  readonly replacements: ReadonlyMap<N, N>;
  /** The same changes by wide access, in program order. Empty if nothing changes. */
  readonly merges: readonly Merge<N>[];
  /** What was not merged, and why. */
  readonly refusals: readonly Refusal[];
  /** One line for each merge, repaired exit and refusal. */
  toString(): string;
}
