import type { Graph } from '../graph/graph.js';
import { describeNode, GraphError } from '../graph/graph-error.js';
import type { Op } from '../graph/op.js';
import { CYCLE_WITHOUT_PHI, checkGraph, readConstant, readNode, readNoWrap } from '../graph/read.js';
import type { Kind } from '../internal/kind.js';
import { formatLiteral } from './literal.js';
import { FLAGS, isCondition, isName, isTest, namesItsKind } from './notation.js';

/** A text with more terms than this names those that it would repeat. */
const MOST_PLAIN_TERMS = 200;

/** What the printer learns of a node before it writes anything. */
interface Survey<N> {
  readonly node: N;
  readonly op: Op;
  /** Empty for a phi, which stands in the text by its name. */
  readonly inputs: readonly N[];
  uses: number;
  /** How many terms its text has when written out. Zero while its inputs are being surveyed. */
  terms: number;
}

/**
 * A node of any graph in the notation of `ExpressionGraph`. Opaque nodes and phis go by the names that
 * `describe` gives them, made distinct. A `let` defines the phis, and the shared terms of a long text.
 */
export function formatExpression<N>(graph: Graph<N>, node: N): string {
  checkGraph(graph);
  const { inputsFirst, terms } = survey(graph, node);
  const phis = inputsFirst.filter(({ op }) => op === 'phi');
  const leaves = inputsFirst.filter(({ op }) => op === 'opaque');
  const shared =
    terms > MOST_PLAIN_TERMS ? inputsFirst.filter((each) => each.uses > 1 && each.terms > 1) : [];

  const names = new Map<N, string>();
  const claim = nameClaimer();
  for (const each of [...leaves, ...phis]) names.set(each.node, claim(preferredName(graph, each.node)));
  for (const [index, each] of shared.entries()) names.set(each.node, claim(`t${index + 1}`));

  const spell = (term: N): string => formatTerm(graph, term, (inner) => names.get(inner));
  const body = names.get(node) ?? spell(node);
  const bindings = [...phis, ...shared].map((each) => `(${names.get(each.node)} ${spell(each.node)})`);
  return bindings.length === 0 ? body : `(let ${bindings.join(' ')} ${body})`;
}

/** All that the root reaches, and how many terms a text without shared names would have. */
function survey<N>(graph: Graph<N>, root: N): { inputsFirst: Survey<N>[]; terms: number } {
  const surveys = new Map<N, Survey<N>>();
  const inputsFirst: Survey<N>[] = [];
  // A phi's inputs start walks of their own, so a walk that meets itself has found a cycle without a phi.
  const starts = [root];
  const path: { entry: Survey<N>; next: number }[] = [];
  const termsOf = (nodes: readonly N[]): number =>
    nodes.reduce((sum, node) => sum + (surveys.get(node)?.terms ?? 0), 0);

  const visit = (node: N): void => {
    const known = surveys.get(node);
    if (known?.terms === 0) throw new GraphError(graph, node, CYCLE_WITHOUT_PHI);
    if (known !== undefined) {
      known.uses++;
      return;
    }
    const { op, inputs } = readNode(graph, node);
    if (op === 'phi') for (const input of inputs) starts.push(input);
    const entry = { node, op, inputs: op === 'phi' ? [] : inputs, uses: 1, terms: 0 };
    surveys.set(node, entry);
    path.push({ entry, next: 0 });
  };

  for (const start of starts) {
    visit(start);
    for (let top = path.at(-1); top !== undefined; top = path.at(-1)) {
      const { entry } = top;
      if (top.next < entry.inputs.length) {
        visit(entry.inputs[top.next++] as N);
      } else {
        entry.terms = 1 + termsOf(entry.inputs);
        inputsFirst.push(entry);
        path.pop();
      }
    }
  }
  return { inputsFirst, terms: termsOf(starts) };
}

/** The host's name where it is a word of the notation. The handle 7 becomes `v7`. */
function preferredName<N>(graph: Graph<N>, node: N): string {
  const name = graph.describe?.(node) ?? describeNode(graph, node);
  return [name, `v${name}`].find(isName) ?? 'v';
}

/** Hands out each name once: the second `x` becomes `x_2`. */
function nameClaimer(): (wanted: string) => string {
  const claims = new Map<string, number>();
  return (wanted: string): string => {
    let name = wanted;
    let count = claims.get(wanted) ?? 1;
    while (claims.has(name)) name = `${wanted}_${++count}`;
    claims.set(name, 1).set(wanted, count);
    return name;
  };
}

/** Spells out the root, and below it every node that has no name. It stops soon after `limit` characters. */
export function formatTerm<N>(
  graph: Graph<N>,
  root: N,
  nameOf: (node: N) => string | undefined,
  limit: number = Infinity,
): string {
  let text = '';
  const path: { inputs: readonly N[]; implied: readonly (Kind | undefined)[]; next: number }[] = [];
  const spell = (node: N, impliedKind: Kind | undefined): void => {
    const { op, kind, inputs } = readNode(graph, node);
    if (op === 'const') {
      text += formatLiteral(kind, readConstant(graph, node, kind)) + (kind === impliedKind ? '' : `:${kind}`);
      return;
    }
    const sibling = op === 'phi' ? kind : siblingKind(graph, op, inputs);
    const implied = inputs.map((_, position) => (isCondition(op, position) ? undefined : sibling));
    text += `(${formatOp(graph, node, op)}${formatResultKind(op, kind)}`;
    path.push({ inputs, implied, next: 0 });
  };

  spell(root, undefined);
  for (let top = path.at(-1); top !== undefined; top = path.at(-1)) {
    if (text.length > limit) return `${text}...`;
    if (top.next === top.inputs.length) {
      text += ')';
      path.pop();
      continue;
    }
    const position = top.next++;
    const input = top.inputs[position] as N;
    const name = nameOf(input);
    text += ` ${name ?? ''}`;
    if (name === undefined) spell(input, top.implied[position]);
  }
  return text;
}

/** The operation with its promise not to wrap, as in `add.nsw`. */
export function formatOp<N>(graph: Graph<N>, node: N, op: Op): string {
  const noWrap = readNoWrap(graph, node, op);
  return noWrap === undefined ? op : op + FLAGS[noWrap];
}

function formatResultKind(op: Op, kind: Kind): string {
  if (namesItsKind(op)) return ` ${kind}`;
  const isUsual = isTest(op) ? kind === 'i1' : op !== 'offset' || kind === 'ref';
  return isUsual ? '' : `:${kind}`;
}

/** The kind that a reader gives to a bare literal among these inputs. */
function siblingKind<N>(graph: Graph<N>, op: Op, inputs: readonly N[]): Kind | undefined {
  const sibling = inputs.find((input, position) => !isCondition(op, position) && graph.op(input) !== 'const');
  return sibling === undefined ? undefined : graph.kind(sibling);
}
