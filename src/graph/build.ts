import type { IntKind } from '../internal/kind.js';
import { widthOf, wrap } from '../internal/width.js';
import type { GraphBuilder } from './graph.js';

/** Builds the constant that is congruent to any integer, in the form that `makeConstant` promises hosts. */
export function makeInteger<N>(builder: GraphBuilder<N>, kind: IntKind, value: bigint, origin: N): N {
  return builder.makeConstant(kind, kind === 'i1' ? value & 1n : wrap(widthOf(kind), value), origin);
}
