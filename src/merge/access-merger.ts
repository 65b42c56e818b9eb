import { checkBuilderMethods } from '../graph/build.js';
import { checkGraph } from '../graph/read.js';
import { checkParser, MemPointerParser } from '../mem-pointer/parser.js';
import { buildLoadMerge, buildStoreMerge } from './build-merges.js';
import { findOperands, findRepairs, listEdits } from './edits.js';
import { formatPlan } from './format-plan.js';
import { planLoads } from './load-planner.js';
import type { MergePlan } from './plan.js';
import { Provenance } from './provenance.js';
import { Refusals } from './refusals.js';
import type { MergeBuilder, Step } from './run.js';
import { planStores } from './store-planner.js';
import { type MergeTarget, resolveTarget, type Target } from './target.js';
import { Timeline } from './timeline.js';

/**
 * Plans how neighbouring stores, and neighbouring loads, become wider ones.
 *
 * With a plan applied, memory and all values are what they would have been: at the end of the run, at every
 * exit and barrier, and after any trap.
 */
export class AccessMerger<N> {
  private readonly builder: MergeBuilder<N>;
  private readonly target: Target;
  /** What parses the addresses. After an edit that changes or reuses a node, invalidate its `inference`. */
  readonly pointers: MemPointerParser<N>;

  /** Pass a parser to share its inference, or to tell it which bases are distinct objects. */
  constructor(builder: MergeBuilder<N>, target: MergeTarget, pointers?: MemPointerParser<N>) {
    checkGraph(builder);
    checkBuilderMethods(builder);
    if (pointers !== undefined) checkParser(pointers, 'pointers');
    this.builder = builder;
    this.target = resolveTarget(target);
    this.pointers = pointers ?? new MemPointerParser(builder);
  }

  /** The plan for one run. It builds the values of the wide accesses, and changes nothing that exists. */
  plan(run: readonly Step<N>[]): MergePlan<N> {
    const { builder } = this;
    const timeline = new Timeline(builder, this.pointers, this.target, run);
    const context = { builder, timeline, provenance: new Provenance(builder, timeline) };
    const refusals = new Refusals<N>();

    const stores = planStores(context, refusals);
    const repairs = findRepairs(run, stores);
    const loads = planLoads(context, findOperands(run, stores, repairs), refusals);

    const merges = [
      ...stores.flatMap((merge) => buildStoreMerge(context, merge)),
      ...loads.merges.map((merge) => buildLoadMerge(context, merge)),
    ].sort((a, b) => a.at - b.at);
    const plan: MergePlan<N> = {
      edits: listEdits(run, merges, repairs, loads.needed),
      replacements: new Map(merges.flatMap(({ replacement }) => (replacement ? [replacement] : []))),
      merges,
      refusals: refusals.list(),
      toString: (): string => formatPlan(builder, plan),
    };
    return plan;
  }
}
