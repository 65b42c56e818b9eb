/** A plain search for smallest trees, on values. It knows nothing of truth tables or of order facts. */
import { type Expression, type ExpressionGraph, type IntKind, IntType } from 'latticework';
import { oracleFor } from '../support/oracle.js';
import { postOrder } from '../support/terms.js';

/** The variables and constants of a term. */
export function leavesOf(graph: ExpressionGraph, root: Expression): Expression[] {
  return postOrder(graph, [root]).filter((node) => node.inputs.length === 0);
}

/**
 * The number of operations in the smallest tree of min and max over the leaves that has the root's value
 * wherever each variable is at one end of its range. No smaller tree can have it everywhere.
 */
export function smallestTreeSize(graph: ExpressionGraph, root: Expression, isSigned: boolean): number {
  const leaves = leavesOf(graph, root);
  let corners = [new Map<Expression, bigint>()];
  for (const variable of leaves.filter(({ op }) => op === 'opaque')) {
    const type = variable.type instanceof IntType ? variable.type : IntType.all(variable.kind as IntKind);
    const ends = isSigned ? [type.lo, type.hi] : [type.ulo, type.uhi];
    corners = corners.flatMap((corner) => ends.map((end) => new Map(corner).set(variable, end)));
  }
  const valuesOf = (node: Expression) =>
    corners
      .map(oracleFor(graph, node))
      .map((value) => (isSigned ? (value as bigint) : BigInt.asUintN(64, value as bigint)));

  const target = String(valuesOf(root));
  const bySize = [leaves.map(valuesOf)];
  const seen = new Set(bySize.flat().map(String));
  while (!seen.has(target)) {
    const pairs = bySize.flatMap((lefts, size) =>
      lefts.flatMap((left) => (bySize.at(-1 - size) ?? []).map((right) => [left, right] as const)),
    );
    const trees = pairs.flatMap(([left, right]) =>
      [true, false].map((isMin) =>
        left.map((value, row) => (value < (right[row] as bigint) === isMin ? value : (right[row] as bigint))),
      ),
    );
    bySize.push(trees.filter((tree) => !seen.has(String(tree)) && seen.add(String(tree))));
  }
  return bySize.length - 1;
}
