import { formatExpression } from '../expression/index.js';
import { evaluate } from '../graph/evaluate.js';
import type { Graph } from '../graph/graph.js';
import { checkGraph, readDeclaredType, readKind } from '../graph/read.js';
import type { Value } from '../graph/semantics.js';
import { checkFunctions } from '../internal/arguments.js';
import type { Type } from '../type/type.js';
import type { Source } from './cases.js';
import { type CheckOptions, type CheckReport, checkLaws, settingsOf, type Verdict } from './law.js';
import { type Assignment, breaksNoWrap, holdsNumber, termLaws } from './term-law.js';

/** A rewrite, and the terms on which to try it. */
export interface Rewrite<N> {
  /** The graph that holds the terms and what they are rewritten to. */
  readonly graph: Graph<N>;
  /** An arbitrary, such as `arbitraryExpression`, or a list of which each term gets `numRuns` runs. */
  readonly terms: Source<N>;
  /** A node with the same value. It must leave the term as it is. */
  rewrite(term: N): N;
}

/**
 * Checks that a rewritten term has the kind of the original, and its value wherever that has one.
 *
 * Opaque nodes and phis are the variables. Only values that keep the graph's declared types and
 * no-wrap promises count.
 */
export async function checkRewrite<N>(subject: Rewrite<N>, options: CheckOptions = {}): Promise<CheckReport> {
  checkFunctions(subject, ['rewrite']);
  checkGraph(subject.graph);
  const statement = 'the rewritten term has the kind and the value of the original';
  const laws = termLaws('the rewrite keeps the value', statement, subject, (term, nodes) => {
    const rewritten = subject.rewrite(term);
    return (assignment) => judge(subject.graph, term, nodes, rewritten, assignment);
  });
  return checkLaws(laws, settingsOf(options));
}

function judge<N>(
  graph: Graph<N>,
  term: N,
  nodes: readonly N[],
  rewritten: N,
  assignment: Assignment<N>,
): Verdict {
  const valueAt = (node: N): Value | undefined => {
    return evaluate(graph, node, (leaf) => assignment.of(leaf, numericTypeOf(graph, leaf)));
  };
  const breaksPromise = (node: N): boolean => {
    const type = numericTypeOf(graph, node);
    const value = type && valueAt(node);
    return (value !== undefined && !type?.contains(value)) || breaksNoWrap(graph, node, valueAt);
  };

  const expected = valueAt(term);
  if (expected === undefined || nodes.some(breaksPromise)) return 'vacuous';
  const actual = valueAt(rewritten);
  const kinds = [readKind(graph, term), readKind(graph, rewritten)];
  if (Object.is(expected, actual) && kinds[0] === kinds[1]) return 'holds';
  return {
    term: formatExpression(graph, term),
    rewritten: formatExpression(graph, rewritten),
    variables: String(assignment),
    'value of term': expected,
    'value of rewritten': actual ?? 'none',
    ...(kinds[0] !== kinds[1] && { kinds }),
  };
}

/** References are evaluated as addresses, of which their types say nothing. */
function numericTypeOf<N>(graph: Graph<N>, node: N): Type | undefined {
  return holdsNumber(graph, node) ? readDeclaredType(graph, node, graph.kind(node)) : undefined;
}
