import { makeConstant, makeOperation } from '../../graph/build.js';
import type { GraphBuilder } from '../../graph/graph.js';
import { type Term, walkUp } from './term.js';

/** Gives the root and all under it a node of the host, and returns the terms that had none. */
export function writeTerm<N>(builder: GraphBuilder<N>, root: Term, origin: N): Term[] {
  const built: Term[] = [];
  walkUp(root, hasNode, (term) => {
    term.node = makeNode(builder, term, origin);
    built.push(term);
  });
  return built;
}

function hasNode(term: Term): boolean {
  return term.node !== undefined;
}

function makeNode<N>(builder: GraphBuilder<N>, term: Term, root: N): N {
  const { op, kind, value, inputs } = term;
  const origin = (term.origin ?? root) as N;
  if (value !== undefined) return makeConstant(builder, kind, value, origin);
  const operands = inputs.map((input) => input.node as N);
  return makeOperation(builder, op, kind, operands, origin);
}
