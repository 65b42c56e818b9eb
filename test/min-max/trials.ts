/** Random terms at small widths on random hosts, and all that must hold of simplifying them. */
import assert from 'node:assert/strict';
import {
  type Expression,
  ExpressionGraph,
  FloatType,
  type IntKind,
  IntType,
  type Kind,
  MinMaxSimplifier,
  OPS,
  type Op,
  TypeInference,
} from 'latticework';
import { signatureOf, signatureProblem } from '../../src/graph/signature.js';
import { ArrayGraph, type ArrayGraphOptions } from '../support/array-graph.js';
import { findDifference } from '../support/oracle.js';
import type { Random } from '../support/random.js';
import { postOrder } from '../support/terms.js';
import { isFloatKind } from '../support/values.js';

export const SELECTS_ONLY: ArrayGraphOptions = {
  supports: (op) => !/^[su]m(in|ax)$|num$/.test(op),
  conditionKind: 'i32',
};

const HOSTS: ArrayGraphOptions[] = [
  {},
  {},
  SELECTS_ONLY,
  { supports: (op) => !/m(in|ax)|^.le$/.test(op) },
  { supports: (op) => !/^u|^fm..$|select/.test(op) },
];

const FLOAT_EDGES = [-Infinity, -1, -0, 0, 1, Infinity];

/** A variable of the kind, most often with something known of it. */
export function randomVariable(random: Random, graph: ExpressionGraph, name: string, kind: Kind): Expression {
  if (random.chance(0.3)) return graph.declare(name, kind);
  if (isFloatKind(kind)) {
    const [lo, hi] = [random.int(0, 5), random.int(0, 5)].sort().map((index) => FLOAT_EDGES[index]);
    return graph.declare(name, FloatType.of(kind as 'f32', { lo, hi, mayBeNaN: random.chance(0.4) }));
  }
  const [lo, hi] = [random.integer(kind), random.integer(kind)].sort((a, b) => Number(a - b)) as [
    bigint,
    bigint,
  ];
  return graph.declare(name, IntType.range(kind as IntKind, lo, hi));
}

export function randomConstant(random: Random, graph: ExpressionGraph, kind: Kind): Expression {
  return graph.makeConstant(
    kind,
    isFloatKind(kind) ? random.pick([...FLOAT_EDGES, Number.NaN]) : random.integer(kind),
  );
}

/** A graph, with sharing, of min and max among selects, pi nodes, comparisons and arithmetic. */
export function randomTerm(random: Random, graph: ExpressionGraph): Expression {
  const kind = random.pick<Kind>(['i1', 'i2', 'i3', 'i3', 'i3', 'i4', 'f32']);
  const isFloat = kind === 'f32';
  const names = isFloat || kind === 'i4' ? 'ab' : 'abc';
  const made = [...names].map((name) => randomVariable(random, graph, name, kind));
  const families: Op[][] = isFloat
    ? [
        ['fmin', 'fmax'],
        ['fminnum', 'fmaxnum'],
      ]
    : [
        ['smin', 'smax'],
        ['umin', 'umax'],
      ];
  const extrema = random.chance(0.6) ? random.pick(families) : families.flat();
  const operand = () =>
    random.chance(0.2)
      ? randomConstant(random, graph, kind)
      : random.pick(random.chance(0.5) ? made : made.slice(-2));
  const compare = (a: Expression, b: Expression) =>
    graph.make(
      random.pick<Op>(isFloat ? ['flt', 'fle'] : ['slt', 'sle', 'ult', 'ule', 'eq', 'ne']),
      random.pick(['i1', 'i32']),
      [a, b],
    );
  const negate = (condition: Expression) => graph.make('eqz', 'i1', [condition]);
  const select = () => {
    const [a, b] = [operand(), operand()];
    const condition = random.chance(0.3) ? negate(compare(a, b)) : compare(a, b);
    const arms = random.shuffle([a, b]).map((arm) => (random.chance(0.25) ? operand() : arm));
    const guarded = arms.map((arm, index) =>
      random.chance(0.15) ? graph.make('pi', kind, [arm, index === 0 ? condition : negate(condition)]) : arm,
    );
    return graph.make('select', kind, [condition, ...guarded]);
  };
  const arithmetic = () => {
    if (isFloat) return graph.make('fneg', kind, [operand()]);
    const op = random.pick<Op>([
      'add',
      'add',
      'add',
      'sub',
      'sub',
      'xor',
      'and',
      'or',
      'mul',
      'lshr',
      'sdiv',
      'urem',
    ]);
    const noWrap =
      /add|sub|mul/.test(op) && random.chance(0.2) ? random.pick(['signed', 'unsigned'] as const) : undefined;
    const second = random.chance(0.6) ? randomConstant(random, graph, kind) : operand();
    return graph.make(op, kind, [operand(), second], undefined, noWrap);
  };
  for (let count = random.int(2, 9); count > 0; count--) {
    const roll = random.fraction();
    made.push(
      roll < 0.2
        ? select()
        : roll < 0.42
          ? arithmetic()
          : graph.make(random.pick(extrema), kind, [operand(), operand()]),
    );
  }
  const last = made.at(-1) as Expression;
  return random.chance(0.25)
    ? compare(...(random.shuffle([last, operand()]) as [Expression, Expression]))
    : last;
}

const MIXED_KINDS: Kind[] = ['i1', 'i2', 'i4', 'f32'];
const MIXED_OPS: Op[] = [
  ...OPS.filter((op) => !/^(opaque|const|phi)$/.test(op)),
  ...Array(6).fill(['select', 'smin', 'umax', 'fmin', 'slt', 'zext']).flat(),
];

/** A graph of all operations, on several kinds at once. */
function mixedTerm(random: Random, graph: ExpressionGraph): Expression {
  const made = MIXED_KINDS.flatMap((kind) => [
    randomVariable(random, graph, `of_${kind}`, kind),
    randomConstant(random, graph, kind),
    graph.makeConstant(kind, 0),
  ]);
  while (made.length < 24) {
    const [op, kind] = [random.pick(MIXED_OPS), random.pick(MIXED_KINDS)];
    const inputs = Array.from({ length: Number(signatureOf(op).arity) }, () =>
      random.pick(random.chance(0.5) ? made : made.slice(-3)),
    );
    if (signatureProblem(op, kind, inputs) === undefined) made.push(graph.make(op, kind, inputs));
  }
  return made.at(-1) as Expression;
}

/** A comparison of two integer parts of a term, if it has any. */
function randomCondition(random: Random, host: ArrayGraph, root: number): number | undefined {
  const parts = postOrder(host, [root]);
  const kind = host.kind(random.pick(parts));
  const alike = parts.filter((node) => host.kind(node) === kind);
  const op = random.pick<Op>(['slt', 'sle', 'ult', 'ule', 'eq']);
  return isFloatKind(kind) ? undefined : host.add(op, 'i1', [random.pick(alike), random.pick(alike)]);
}

/** Simplifies a random term on a random host, at times in a view. Returns whether that changed it. */
export function checkRandomTerm(random: Random): boolean {
  const source = new ExpressionGraph();
  const term = random.chance(0.75) ? randomTerm(random, source) : mixedTerm(random, source);
  const host = new ArrayGraph(random.pick(HOSTS));
  const root = host.copy(source, term);
  const shared = postOrder(host, [root]).filter((node) => node !== root && random.chance(0.04));
  const keptAlive = new Set(postOrder(host, shared));
  const liveOps = (node: number) =>
    postOrder(host, [node, ...shared]).filter((each) => host.at(each).inputs.length > 0).length;
  const assumed = random.chance(0.2) ? randomCondition(random, host, root) : undefined;
  const inference = assumed === undefined ? undefined : new TypeInference(host).assuming(assumed);
  const guarded = assumed === undefined ? root : host.add('pi', host.kind(root), [root, assumed]);
  const simplifier = new MinMaxSimplifier(host, inference, {
    hasOtherUsers: (node) => keptAlive.has(node),
  });
  const size = host.nodes.length;
  const { node: result, rules, changed } = simplifier.rewrite(root);

  const story = `${term} with ${postOrder(source, [term]).flatMap(({ name, type }) => (type ? `${name}: ${type}` : []))} by ${rules}`;
  assert.equal(findDifference(host, guarded, result), undefined, `wrong: ${story}`);
  if (changed) assert.ok(liveOps(result) < liveOps(root), `no smaller: ${story}`);
  else assert.equal(host.nodes.length, size, `litter: ${story}`);
  // A shared node is left alone as an operand, but not as the root that it may have become.
  if (shared.length === 0) assert.deepEqual(simplifier.rewrite(result).rules, [], `not final: ${story}`);
  return changed;
}
