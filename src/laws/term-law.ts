// What the checkers of rewrites and of adapters share: a law about terms under assignments of their variables.

import * as fc from 'fast-check';
import { formatExpression } from '../expression/index.js';
import type { Graph } from '../graph/graph.js';
import { shiftAmount } from '../graph/int-semantics.js';
import { readConstant, readKind, readNode, readNoWrap, readOp } from '../graph/read.js';
import type { Value } from '../graph/semantics.js';
import { toUnsigned, widthOf } from '../internal/width.js';
import type { Type } from '../type/type.js';
import { type Cases, casesOf, combine, cyclic, isList, type Source } from './cases.js';
import { arbitraryDraw, type Draw, valueOfDraw } from './draws.js';
import { judgeEach, type Law, law, type Verdict } from './law.js';

const MOST_DRAWS = 8;

/** Values for variables, each chosen when it is first asked for. */
export class Assignment<N> {
  private readonly values = new Map<N, Value>();

  constructor(
    private readonly graph: Graph<N>,
    private readonly draws: readonly Draw[],
    private readonly constants: readonly Value[],
  ) {}

  /** The value of a variable, within the type if one is given. */
  of(variable: N, type?: Type): Value {
    const known = this.values.get(variable);
    if (known !== undefined) return known;
    const draw = cyclic(this.draws, this.values.size);
    const value = valueOfDraw(draw, readKind(this.graph, variable), type, this.constants);
    this.values.set(variable, value);
    return value;
  }

  /** Such as `[a: 1, b: -0]`. */
  toString(): string {
    const entries = [...this.values].map(([variable, value]) => {
      return `${formatExpression(this.graph, variable)}: ${Object.is(value, -0) ? '-0' : value}`;
    });
    return `[${entries.join(', ')}]`;
  }
}

/** Gets a term and its nodes, and returns the judge of each assignment. */
type Prepare<N> = (term: N, nodes: readonly N[]) => (assignment: Assignment<N>) => Verdict;

/** The law for the terms of an arbitrary, or one law for each term of a list, so that none is passed over. */
export function termLaws<N>(
  name: string,
  statement: string,
  { graph, terms }: { readonly graph: Graph<N>; readonly terms: Source<N> },
  prepare: Prepare<N>,
): Law[] {
  const all = casesOf(terms, 'terms');
  const pools = casesOf(fc.array(arbitraryDraw(), { minLength: 1, maxLength: MOST_DRAWS }), 'draws');
  const lawFor = (some: Cases<N>, claim: string): Law => {
    const cases = combine(some, pools, (term, draws) => ({ term, draws }));
    return law(name, claim, cases, ({ term, draws }) => judgeTerm(graph, term, draws, prepare));
  };
  if (!isList(terms)) return [lawFor(all, statement)];
  return terms.map((term, index) => lawFor(casesOf([term], 'terms'), `in terms[${index}], ${statement}`));
}

/** Each rotation of the draws is one assignment. */
function judgeTerm<N>(graph: Graph<N>, term: N, draws: readonly Draw[], prepare: Prepare<N>): Verdict {
  const nodes = nodesOf(graph, term);
  const constants = constantsAmong(graph, nodes);
  let assignment: Assignment<N> | undefined;
  try {
    const judge = prepare(term, nodes);
    return judgeEach(draws.keys(), (start) => {
      assignment = new Assignment(graph, [...draws.slice(start), ...draws.slice(0, start)], constants);
      return judge(assignment);
    });
  } catch (thrown) {
    return { term: formatExpression(graph, term), variables: String(assignment ?? '[]'), thrown };
  }
}

/** Whether the node is an integer or a float. */
export function holdsNumber<N>(graph: Graph<N>, node: N): boolean {
  const kind = readKind(graph, node);
  return kind !== 'ref' && kind !== 'other';
}

/** Whether the node has a no-wrap promise that its operands break. */
export function breaksNoWrap<N>(graph: Graph<N>, node: N, valueAt: (input: N) => unknown): boolean {
  const { op, kind, inputs } = readNode(graph, node);
  const promise = readNoWrap(graph, node, op);
  if (promise === undefined) return false;
  const [a, b] = inputs.map((input) => valueAt(input));
  if (typeof a !== 'bigint' || typeof b !== 'bigint') return false;
  const width = widthOf(kind);
  const exact = (x: bigint, y: bigint): bigint => {
    if (op === 'shl') return x << shiftAmount(width, widthOf(graph.kind(cyclic(inputs, 1))), b);
    return op === 'add' ? x + y : op === 'sub' ? x - y : x * y;
  };
  const [signed, unsigned] = [exact(a, b), exact(toUnsigned(width, a), toUnsigned(width, b))];
  const wrapsSigned = signed < width.min || signed > width.max;
  const wrapsUnsigned = unsigned < 0n || unsigned > width.unsignedMax;
  return (wrapsSigned && promise !== 'unsigned') || (wrapsUnsigned && promise !== 'signed');
}

/** The nodes of a term down to its variables and phis, those far from the root first. */
function nodesOf<N>(graph: Graph<N>, term: N): N[] {
  // A Set's iterator also visits what is added on the way.
  const nodes = new Set([term]);
  for (const node of nodes) {
    const { op, inputs } = readNode(graph, node);
    if (op !== 'phi') for (const input of inputs) nodes.add(input);
  }
  return [...nodes].reverse();
}

function constantsAmong<N>(graph: Graph<N>, nodes: readonly N[]): Value[] {
  return nodes.flatMap((node) => {
    const kind = readKind(graph, node);
    return readOp(graph, node, kind) === 'const' ? [readConstant(graph, node, kind)] : [];
  });
}
