// Every node that the library adds to a host's graph is made here.

import { checkFunctions, mistake } from '../internal/arguments.js';
import type { Kind } from '../internal/kind.js';
import { widthOf, wrap } from '../internal/width.js';
import type { GraphBuilder } from './graph.js';
import type { Op } from './op.js';

/** Throws unless the graph has the three methods of a builder. */
export function checkBuilderMethods<N>(builder: GraphBuilder<N>): void {
  checkFunctions(builder, ['supports', 'makeConstant', 'make'], 'builder.');
}

/** Builds an operation. */
export function makeOperation<N>(
  builder: GraphBuilder<N>,
  op: Op,
  kind: Kind,
  inputs: readonly N[],
  origin: N,
): N {
  return checkBuilt(builder.make(op, kind, inputs, origin), 'make', op);
}

/** Builds a float, or the integer that is congruent to a bigint, in the form that `makeConstant` promises hosts. */
export function makeConstant<N>(builder: GraphBuilder<N>, kind: Kind, value: number | bigint, origin: N): N {
  const promised =
    typeof value === 'number' ? value : kind === 'i1' ? value & 1n : wrap(widthOf(kind), value);
  return checkBuilt(builder.makeConstant(kind, promised, origin), 'makeConstant', kind);
}

/** Throws if a builder's method gave nothing, which would else reach the host as a replacement. */
export function checkBuilt<N>(node: N | undefined, method: string, firstArgument: string): N {
  if (node !== undefined && node !== null) return node;
  throw new TypeError(mistake(`builder.${method}('${firstArgument}', ...)`, 'a node', node));
}
