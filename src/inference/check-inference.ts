import type { Graph } from '../graph/graph.js';
import { checkGraph } from '../graph/read.js';
import { mistake } from '../internal/arguments.js';
import type { TypeInference } from './type-inference.js';

/** The first two arguments of every analysis, checked. */
export function checkInference<N>(graph: Graph<N>, inference: TypeInference<N>): TypeInference<N> {
  checkGraph(graph);
  if (typeof inference?.termOf === 'function') return inference;
  throw new TypeError(mistake('inference', 'a TypeInference', inference));
}
