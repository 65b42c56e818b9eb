/** An evaluator of any graph's acyclic terms that shares no code with the library. */
import type { Graph, Value } from 'latticework';
import { oracleOp } from './oracle-ops.js';
import { isVariable, operandsOf, postOrder, variablesOf } from './terms.js';
import { type Assignment, allIntegers, edgeFloats, fitToKind, isFloatKind, isMember } from './values.js';

export { oracleOp };

/** A term's value under an assignment, or undefined if it has none or a declared type is broken. */
export type Oracle<N> = (assignment: Assignment<N>) => Value | undefined;

/** Reads the term once, for any number of evaluations. Opaque nodes and phis are its variables. */
export function oracleFor<N>(graph: Graph<N>, root: N): Oracle<N> {
  const nodes = postOrder(graph, [root]);
  const positions = new Map(nodes.map((node, position) => [node, position]));
  const steps = nodes.map((node) => ({ compute: stepFor(graph, node, positions), type: graph.type?.(node) }));
  return (assignment) => {
    const values: (Value | undefined)[] = [];
    for (const { compute, type } of steps) {
      const value = compute(values, assignment);
      values.push(value !== undefined && isMember(type, value) ? value : undefined);
    }
    return values.at(-1);
  };
}

type Step<N> = (earlier: readonly (Value | undefined)[], assignment: Assignment<N>) => Value | undefined;

function stepFor<N>(graph: Graph<N>, node: N, positions: ReadonlyMap<N, number>): Step<N> {
  const [op, kind, noWrap] = [graph.op(node), graph.kind(node), graph.noWrap?.(node)];
  if (op === 'const') {
    const constant = fitToKind(kind, graph.constant(node));
    return () => constant;
  }
  if (isVariable(graph, node)) {
    return (_, assignment) => {
      const value = assignment.get(node);
      if (value === undefined) throw new RangeError(`the assignment lacks a value for ${node}`);
      return fitToKind(kind, value);
    };
  }
  const operands = operandsOf(graph, node);
  const kinds = operands.map((operand) => graph.kind(operand));
  const sources = operands.map((operand) => positions.get(operand) as number);
  return (earlier) => {
    const values = sources.map((source) => earlier[source]);
    return oracleOp(op, kind, values, kinds, noWrap);
  };
}

/** Every assignment of the declared types' members: all integers of narrow kinds, and the edge floats. */
export function* allAssignments<N>(graph: Graph<N>, roots: readonly N[]): Generator<Assignment<N>> {
  const choices = variablesOf(graph, roots).map((node) => {
    const [kind, type] = [graph.kind(node), graph.type?.(node)];
    const values: Value[] = isFloatKind(kind) ? edgeFloats(kind) : allIntegers(kind);
    return values.filter((value) => isMember(type, value)).map((value): [N, Value] => [node, value]);
  });
  for (const entries of product(choices)) yield new Map(entries);
}

function* product<T>([first, ...rest]: readonly T[][]): Generator<T[]> {
  if (first === undefined) yield [];
  else for (const tail of product(rest)) for (const head of first) yield [head, ...tail];
}

/** An assignment under which the original has a value and the replacement has another or none. */
export function findDifference<N>(
  graph: Graph<N>,
  original: N,
  replacement: N,
  assignments: Iterable<Assignment<N>> = allAssignments(graph, [original, replacement]),
): Assignment<N> | undefined {
  const [before, after] = [oracleFor(graph, original), oracleFor(graph, replacement)];
  for (const assignment of assignments) {
    const expected = before(assignment);
    if (expected !== undefined && !Object.is(expected, after(assignment))) return assignment;
  }
  return undefined;
}
