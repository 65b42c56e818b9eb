import { formatExpression } from '../expression/index.js';
import type { Graph } from '../graph/graph.js';
import { checkGraph, readConstant, readDeclaredType, readNode, readValue } from '../graph/read.js';
import { applyOp, isComputed, type Operand, type Value } from '../graph/semantics.js';
import { validate } from '../graph/validate.js';
import { checkFunctions } from '../internal/arguments.js';
import type { Type } from '../type/type.js';
import { casesOf, mapCases, type Source } from './cases.js';
import {
  type CheckOptions,
  type CheckReport,
  checkLaws,
  judgeEach,
  type Law,
  law,
  settingsOf,
  type Verdict,
} from './law.js';
import { type Assignment, breaksNoWrap, holdsNumber, termLaws } from './term-law.js';

/** An adapter, the host's own evaluator, and the terms on which to compare them. */
export interface AdapterUnderTest<N> {
  /** The adapter. */
  readonly graph: Graph<N>;
  /** An arbitrary, or a list of which each term gets `numRuns` runs. Every node of a term is checked. */
  readonly terms: Source<N>;
  /**
   * What the host itself computes for a node: a number or a bigint, or for a reference a `HeapObject` or
   * null. Undefined if it traps or is not reached.
   *
   * `input` gives the value of a free variable, an integer as a signed bigint. Declared types are under test,
   * so it ranges over the variable's whole kind: pass a type where the host really guarantees one.
   */
  evaluate(node: N, input: (variable: N, type?: Type) => Value): unknown;
}

/** The host's value of a node under one assignment. */
type HostValue<N> = (node: N) => unknown;

/** What must hold of each node that has a value in the host. */
interface NodeClaim {
  readonly name: string;
  readonly statement: string;
  readonly judge: <N>(graph: Graph<N>, node: N, valueAt: HostValue<N>) => Verdict;
}

const MEANING: NodeClaim = {
  name: 'each operation has its meaning',
  statement: "the host's value is the library's (else report the node as opaque)",
  judge: judgeMeaning,
};

const DECLARED_TYPE: NodeClaim = {
  name: 'declared types are true',
  statement: "the host's value is in the declared type",
  judge: judgeType,
};

const NO_WRAP: NodeClaim = {
  name: 'no-wrap promises are true',
  statement: 'the exact result fits the kind',
  judge: judgeNoWrap,
};

/**
 * Checks that an adapter tells the truth: that it is well formed, that each operation means in the host
 * what it means in the library, and that declared types and no-wrap promises hold.
 */
export async function checkAdapter<N>(
  subject: AdapterUnderTest<N>,
  options: CheckOptions = {},
): Promise<CheckReport> {
  checkFunctions(subject, ['evaluate']);
  const { graph } = subject;
  checkGraph(graph);
  const claims = [MEANING, ...(graph.type ? [DECLARED_TYPE] : []), ...(graph.noWrap ? [NO_WRAP] : [])];
  const laws = [formLaw(subject), ...claims.flatMap((claim) => nodeLaws(subject, claim))];
  return checkLaws(laws, settingsOf(options));
}

function formLaw<N>({ graph, terms }: AdapterUnderTest<N>): Law {
  const cases = mapCases(casesOf(terms, 'terms'), (term) => ({ term }));
  return law('the adapter is well formed', 'validate finds no problem', cases, ({ term }) => {
    const [problem] = validate(graph, [term]);
    return problem === undefined ? 'holds' : { problem };
  });
}

function nodeLaws<N>(subject: AdapterUnderTest<N>, { name, statement, judge }: NodeClaim): Law[] {
  const { graph } = subject;
  return termLaws(name, statement, subject, (_, nodes) => (assignment) => {
    const valueAt = hostValues(subject, assignment);
    return judgeEach(nodes, (node) => {
      const verdict = valueAt(node) === undefined ? 'vacuous' : judge(graph, node, valueAt);
      if (typeof verdict !== 'object') return verdict;
      return { node: formatExpression(graph, node), variables: String(assignment), ...verdict };
    });
  });
}

function hostValues<N>(subject: AdapterUnderTest<N>, assignment: Assignment<N>): HostValue<N> {
  const { graph } = subject;
  const values = new Map<N, unknown>();
  return (node) => {
    if (!values.has(node)) {
      const value = subject.evaluate(node, (variable, type) => assignment.of(variable, type));
      const isNumeric = value !== undefined && holdsNumber(graph, node);
      values.set(
        node,
        isNumeric ? readValue(graph, node, graph.kind(node), value as Value, 'evaluate') : value,
      );
    }
    return values.get(node);
  };
}

// Each node is judged on the host's values of its inputs, so the node that fails is the one at fault.
function judgeMeaning<N>(graph: Graph<N>, node: N, valueAt: HostValue<N>): Verdict {
  const { op, kind, inputs } = readNode(graph, node);
  if (op === 'opaque' || op === 'phi' || ![node, ...inputs].every((one) => holdsNumber(graph, one)))
    return 'holds';
  const values = inputs.map((input) => valueAt(input));
  const unchosen = op === 'select' ? (values[0] === 0n ? 1 : 2) : undefined;
  if (values.some((value, position) => value === undefined && position !== unchosen)) return 'vacuous';
  const operands = inputs.map(
    (input, position) => ({ kind: graph.kind(input), value: values[position] }) as Operand,
  );
  const expected = isComputed(op) ? applyOp(op, kind, operands) : readConstant(graph, node, kind);
  if (Object.is(expected, valueAt(node))) return 'holds';
  return { op, operands: values, "host's value": valueAt(node), "library's value": expected ?? 'none' };
}

function judgeType<N>(graph: Graph<N>, node: N, valueAt: HostValue<N>): Verdict {
  const declared = readDeclaredType(graph, node, graph.kind(node));
  const value = valueAt(node);
  return declared === undefined || declared.contains(value) ? 'holds' : { declared, "host's value": value };
}

function judgeNoWrap<N>(graph: Graph<N>, node: N, valueAt: HostValue<N>): Verdict {
  if (!breaksNoWrap(graph, node, valueAt)) return 'holds';
  return { promise: graph.noWrap?.(node), operands: graph.inputs(node).map((input) => valueAt(input)) };
}
