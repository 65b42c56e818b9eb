/**
 * Plans that fuse neighbouring stores or loads into wider ones.
 *
 * @module merge
 */

export { AccessMerger } from './access-merger.js';
export type { Edit, Merge, MergePlan, MergeRule, Refusal, RefusalReason } from './plan.js';
export type { Barrier, Exit, Load, MemoryStep, MergeBuilder, Step, Store, Use } from './run.js';
export type { MergeTarget } from './target.js';
