// Random graphs and random texts, for the quick test and for the sweep.

import assert from 'node:assert/strict';
import { type Expression, ExpressionGraph, type Kind, OPS, type Op, ParseError, validate } from 'latticework';
import { signatureProblem } from '../../src/graph/signature.js';
import type { Random } from '../support/random.js';

const NUMERIC_KINDS: Kind[] = ['i1', 'i5', 'i32', 'i64', 'f32', 'f64'];
const KINDS: Kind[] = [...NUMERIC_KINDS, 'ref', 'other'];
const VARIABLES = Object.fromEntries(KINDS.map((kind) => [`x${kind}`, kind]));

const SCRAPS = [
  ...OPS,
  ...KINDS,
  ...Object.keys(VARIABLES),
  ...'( ( ) ) () let (let (phi : . .nsw :i32 - + 0 -0 1e999 1e-999 0x NaN 1.5 __proto__ ; " # \\'.split(' '),
  ...[' ', '\n', '\r', '\0', '\ud800', '\u{1f600}', '\u200b'],
];

/** Nodes of every operation, with sharing and loops, found by trying inputs until they fit. */
export function randomGraph(random: Random): { graph: ExpressionGraph; nodes: Expression[] } {
  const graph = new ExpressionGraph(VARIABLES);
  const phis = [graph.phi(random.pick(KINDS)), graph.phi('i32'), graph.phi('f64', 't1')];
  const nodes = [
    ...phis,
    ...Object.keys(VARIABLES).map((name) => graph.variable(name)),
    ...[...NUMERIC_KINDS, ...NUMERIC_KINDS].map((kind) => graph.makeConstant(kind, random.value(kind))),
  ];
  const pick = (kind: Kind) => random.pick(nodes.filter((node) => node.kind === kind));
  const tryToMake = (op: Op) => {
    const usual = random.pick(KINDS);
    const someKind = () => (random.chance(0.5) ? usual : random.pick(KINDS));
    const kind = someKind();
    const inputs = Array.from({ length: random.int(1, 3) }, () => pick(someKind()));
    if (signatureProblem(op, kind, inputs) !== undefined) return false;
    const mayWrap = ['add', 'sub', 'mul', 'shl'].includes(op);
    const noWrap = mayWrap ? random.pick([undefined, 'signed', 'unsigned', 'both'] as const) : undefined;
    nodes.push(graph.make(op, kind, inputs, undefined, noWrap));
    return true;
  };
  for (const op of random.shuffle(OPS.filter((op) => op !== 'opaque' && op !== 'const')))
    while (!tryToMake(op));
  for (const phi of phis) graph.closePhi(phi, [pick(phi.kind), pick(phi.kind)]);
  return { graph, nodes };
}

/** The text gives the same node in its own graph, and the same text in a new one. */
export function checkRoundTrip(graph: ExpressionGraph, node: Expression): void {
  const text = graph.print(node);
  assert(graph.parse(text) === node, text);
  assert.equal(String(new ExpressionGraph(VARIABLES).parse(text)), text);
}

export function mutate(random: Random, text: string): string {
  const start = random.int(0, text.length);
  const edited =
    text.slice(0, start) + random.pick(['', random.pick(SCRAPS)]) + text.slice(start + random.int(0, 4));
  return random.chance(0.4) ? mutate(random, edited) : edited;
}

/** Any text gives a well-formed node, or an error inside the text and no new node. */
export function checkText(text: string): 'read' | 'refused' {
  const graph = new ExpressionGraph(VARIABLES);
  const { size } = graph;
  let node: Expression;
  try {
    node = graph.parse(text);
  } catch (error) {
    assert(error instanceof ParseError, `${JSON.stringify(text)}: ${error}`);
    const line = text.split(/\r\n?|\n/)[error.line - 1];
    assert(line !== undefined && error.column >= 1 && error.column <= line.length + 1, error.message);
    assert.doesNotMatch(error.message, /undefined|is not a function|Cannot /);
    assert.equal(graph.size, size);
    return 'refused';
  }
  assert.deepEqual(validate(graph, [node]), []);
  checkRoundTrip(graph, node);
  return 'read';
}
