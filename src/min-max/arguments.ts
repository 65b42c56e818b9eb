import { checkBuilderMethods } from '../graph/build.js';
import type { GraphBuilder } from '../graph/graph.js';
import { checkFields, mistake } from '../internal/arguments.js';
import { isIntKind } from '../internal/width.js';
import { type Stage, stageOf } from './rule-list.js';

/** Options of a {@link MinMaxSimplifier}. */
export interface MinMaxOptions<N> {
  /**
   * Whether an operation under the root stays alive whatever becomes of the root. Dropping such a node
   * saves nothing, and neither it nor anything under it is rebuilt. Default: none does.
   */
  readonly hasOtherUsers?: (node: N) => boolean;
  /** How many operations to read, nearest to the root first. The rest count as variables. Default: all. */
  readonly maxNodes?: number;
}

/** Throws unless the graph can also build nodes. */
export function checkBuilder<N>(builder: GraphBuilder<N>): void {
  checkBuilderMethods(builder);
  const { conditionKind = 'i1' } = builder;
  if (!isIntKind(conditionKind))
    throw new TypeError(mistake('builder.conditionKind', 'an integer kind', conditionKind));
}

/** Throws on an option of the wrong name or type. */
export function checkOptions<N>(options: MinMaxOptions<N>): void {
  checkFields(options, ['hasOtherUsers', 'maxNodes'], 'options');
  const { hasOtherUsers, maxNodes = 1 } = options;
  if (hasOtherUsers !== undefined && typeof hasOtherUsers !== 'function') {
    throw new TypeError(mistake('hasOtherUsers', 'a function', hasOtherUsers));
  }
  if (!Number.isInteger(maxNodes) || maxNodes < 1)
    throw new RangeError(mistake('maxNodes', 'a positive integer', maxNodes));
}

/** The stage of the one rule with this name. */
export function checkRule(name: string): Stage {
  const stage = stageOf(name);
  if (stage === undefined) throw new TypeError(mistake('rule', 'the name of one of minMaxRules()', name));
  return stage;
}

/** The node, if there is one. */
export function checkNode<N>(node: N): N {
  if (node === undefined || node === null) throw new TypeError(mistake('node', 'a node', node));
  return node;
}
