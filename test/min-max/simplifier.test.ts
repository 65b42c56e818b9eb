import {
  type Expression,
  ExpressionGraph,
  type ExpressionGraphOptions,
  GraphError,
  IntType,
  MinMaxSimplifier,
  TypeInference,
} from 'latticework';
import { describe, expect, test, vi } from 'vitest';
import { ArrayGraph } from '../support/array-graph.js';
import { countOps } from '../support/terms.js';
import { SELECTS_ONLY } from './trials.js';

const VARIABLES = {
  a: 'i32',
  b: 'i32',
  c: 'i32',
  d: 'i32',
  e: 'i32',
  i: 'i32 0..100',
  j: 'i32 0..100',
  x: 'f64',
  y: 'f64',
  n: 'f64 notnan',
};

function setUp(options?: ExpressionGraphOptions) {
  const graph = new ExpressionGraph(VARIABLES, options);
  const simplifier = new MinMaxSimplifier(graph);
  return { graph, simplifier, simplify: (text: string) => String(simplifier.simplify(graph.parse(text))) };
}

describe('simplify', () => {
  test.each([
    ['(mul (smax a (smin a b)) (umin c (umin c d)))', '(mul a (umin c d))'],
    ['(sdiv (smin a (smin a b)) 7)', '(sdiv (smin a b) 7)'],
    ['(select (eqz (slt a b)) a b)', '(smax b a)'],
    ['(select (ne (zext i32 (ult a b)) 0) a b)', '(umin a b)'],
    ['(select (slt a 10) a 9)', '(smin a 9)'],
    ['(select (slt a b) (pi a (slt a b)) (pi b (eqz (slt a b))))', '(smin a b)'],
    ['(select (slt a 0) 0 (smin a 255))', '(smin (smax a 0) 255)'],
    ['(select (eq a b) a b)', 'b'],
    ['(smin (add i j) i)', 'i'],
    ['(smin (pi a (slt a b)) b)', '(pi a (slt a b))'],
    ['(smax a (add.nsw a 1))', '(add.nsw a 1)'],
    ['(smin (add.nsw a c) (add.nsw b c))', '(add (smin a b) c)'],
    ['(smax (add (smax i j) 1) i)', '(add (smax i j) 1)'],
    ['(smax (smax (xor a -1) c) (xor b -1))', '(smax (xor (smin b a) -1) c)'],
    ['(smin (lshr a 3) (lshr b 3))', '(lshr (umin a b) 3)'],
    ['(select (slt a b) (smin a c) (smin b c))', '(smin (smin a b) c)'],
    ['(slt (add (smin i 10) 5) 12)', '(slt i 7)'],
    ['(umin a (and a b))', '(and a b)'],
    ['(umin a (or a b))', 'a'],
    ['(umax a (lshr a b))', 'a'],
    ['(smax i (udiv i 3))', 'i'],
    ['(umax a (urem a 3))', 'a'],
    ['(smin (shl i (and a 7)) (shl j (and a 7)))', '(shl (smin i j) (and a 7))'],
    ['(smin (smin a (add a 2)) (smax (add a 1) (add a 3)))', '(smin a (add a 2))'],
    ['(fle 5 (fmaxnum x 3))', '(fle 5 x)'],
    ['(slt (smin a b) a)', '(slt b a)'],
    ['(ne (smin a b) (smax a b))', '(ne a b)'],
    ['(slt (smin i b) (smax (add i 1) c))', '1:i1'],
    ['(fmax x (fmin x n))', 'x'],
    ['(fminnum (fmin x y) x)', '(fminnum (fmin x y) x)'],
  ])('%s is %s', (text, expected) => {
    const { graph, simplify } = setUp();
    expect(simplify(text)).toBe(String(graph.parse(expected)));
  });

  test.each([
    ['a division that may trap', '(smin (sdiv i j) (sdiv 50 j))'],
    ['an operand of one', '(udiv (smin a (smin a b)) c)'],
    ['a division of the minimum by -1', '(smin (sdiv a -1) (sdiv b -1))'],
    ['what is under a phi', '(let (p (phi i32 (smin a (smin a b)) c)) (smax p d))'],
    ['a choice of floats on integers', '(select (slt a b) 0 x)'],
    ['dead code', '(smin (pi i (slt i 0)) (pi a (slt a a)))'],
    ['a guard that holds in one arm only', '(select (slt a 10) (smin (pi b (slt b 5)) a) 10)'],
    ['arithmetic without a min or a max', '(add (add a 1) 2)'],
    ['a signed min with bits of a value that may be negative', '(smin a (and a b))'],
    ['shifts that may overflow', '(smin (shl (pi a (slt a c)) c) (shl (pi b (slt b c)) c))'],
    ['a select that is no min where its operands are equal', '(select (slt a b) (smin a c) (smax a c))'],
  ])('leaves alone %s', (_, text) => {
    const { graph, simplifier } = setUp();
    const node = graph.parse(text);
    const { size } = graph;
    expect(simplifier.simplify(node)).toBe(node);
    expect(graph.size).toBe(size);
  });

  test('finds the smallest tree of five leaves', () => {
    const { graph, simplifier } = setUp();
    const node = graph.parse(
      '(smax (smax (smin (smin a c) e) (smin (smin d a) e)) (smax (smin e (smin b c)) (smin b (smin e d))))',
    );
    expect(countOps(graph, simplifier.simplify(node))).toBe(4);
  });

  test('factors out what two long runs have in common', () => {
    const { graph, simplifier } = setUp();
    const node = graph.parse('(smax (smin (smin (smin a b) c) d) (smin (smin (smin e i) a) b))');
    expect(countOps(graph, simplifier.simplify(node))).toBe(5);
  });

  test('uses the assumptions of a view, and only there', () => {
    const { graph, simplifier } = setUp();
    const node = graph.parse('(smax (smin a c) b)');
    const view = new TypeInference(graph).assuming(graph.parse('(slt a b)'));
    expect(String(new MinMaxSimplifier(graph, view).simplify(node))).toBe('b');
    expect(simplifier.simplify(node)).toBe(node);
  });

  test('does not count on dropping a node that has other users', () => {
    const { graph } = setUp();
    const node = graph.parse('(smax (smin a c) (smin b c))');
    const keeping = (kept: Expression) =>
      new MinMaxSimplifier(graph, undefined, { hasOtherUsers: (each) => each === kept });
    expect(keeping(graph.parse('(smin a c)')).simplify(node)).toBe(node);
    expect(String(keeping(node).simplify(node))).toBe('(smin (smax a b) c)');
  });

  test('reads no further than maxNodes', () => {
    const { graph } = setUp();
    const node = graph.parse('(mul (mul (mul (smin a a) b) c) d)');
    expect(new MinMaxSimplifier(graph, undefined, { maxNodes: 3 }).simplify(node)).toBe(node);
    expect(new MinMaxSimplifier(graph, undefined, { maxNodes: 9 }).simplify(node)).not.toBe(node);
  });
});

describe('on a host without min and max', () => {
  test('integers come back as selects on conditions of its kind', () => {
    const { graph, simplify } = setUp(SELECTS_ONLY);
    const text = '(let (m (select (slt:i32 a 9) a 9)) (select (sle:i32 m 4) m 4))';
    expect(simplify(text)).toBe(String(graph.parse('(select (slt:i32 a 4) a 4)')));
  });

  test('floats come back as selects that treat NaN as before', () => {
    const { graph, simplify } = setUp({ supports: (op) => !op.startsWith('fm') });
    const text = '(let (m (select (flt 9 x) 9 x)) (select (flt 4 m) 4 m))';
    expect(simplify(text)).toBe(String(graph.parse('(select (flt 4 x) 4 x)')));
  });
});

describe('on a host that is mutable and not hash-consed', () => {
  test('equal structure is equal, and edits are seen', () => {
    const host = new ArrayGraph();
    const [a, b] = [host.addVariable('i32'), host.addVariable('i32')];
    const scaled = () => host.add('mul', 'i32', [a, host.addConstant('i32', 3)]);
    const [first, second] = [scaled(), scaled()];
    const root = host.add('smin', 'i32', [first, second]);
    const inference = new TypeInference(host);
    const simplifier = new MinMaxSimplifier(host, inference);
    expect(simplifier.simplify(root)).toBe(first);
    host.at(second).inputs = [a, b];
    inference.invalidate(second);
    expect(simplifier.simplify(root)).toBe(root);
  });

  test('a type that holds in one arm is not lent to an equal node outside it', () => {
    const host = new ArrayGraph();
    const [a, flag] = [host.addVariable('i32'), host.addVariable('i1')];
    const small = host.add('mul', 'i32', [a, a], { type: IntType.range('i32', 0, 9) });
    const capped = host.add('smin', 'i32', [host.add('mul', 'i32', [a, a]), host.addConstant('i32', 10)]);
    const root = host.add('select', 'i32', [flag, small, capped]);
    expect(new MinMaxSimplifier(host).simplify(root)).toBe(root);
  });

  test('a true i1 is made as 1, with the replaced node as its origin', () => {
    const host = new ArrayGraph();
    const { graph } = setUp();
    const root = host.copy(graph, graph.parse('(sle (smin a b) a)'));
    const makeConstant = vi.spyOn(host, 'makeConstant');
    new MinMaxSimplifier(host).simplify(root);
    expect(makeConstant.mock.calls).toEqual([['i1', 1n, root]]);
  });

  test('an adapter that throws leaves the simplifier usable', () => {
    const host = new ArrayGraph();
    const { graph } = setUp();
    const root = host.copy(graph, graph.parse('(smax (smin (add i j) c) (smin i c))'));
    for (let call = 1; call < 40; call++) {
      const simplifier = new MinMaxSimplifier(host);
      host.failingCall = host.calls + call;
      expect(() => simplifier.simplify(root)).toThrow('the adapter failed');
      expect(countOps(host, simplifier.simplify(root))).toBe(2);
    }
  });
});

describe('rewrite and step', () => {
  test('report the rules used and the nodes dropped', () => {
    const { graph, simplifier } = setUp();
    const rewrite = simplifier.rewrite(graph.parse('(smax a (smin a (sdiv b c)))'));
    expect(String(rewrite)).toBe('(smax a (smin a (sdiv b c))) -> a by absorption');
    expect(rewrite.dropped.map(String).sort()).toEqual([
      '(sdiv b c)',
      '(smax a (smin a (sdiv b c)))',
      '(smin a (sdiv b c))',
      'b',
      'c',
    ]);
    expect(simplifier.rewrite(graph.parse('(smin a b)'))).toMatchObject({
      changed: false,
      rules: [],
      dropped: [],
    });
  });

  test('step applies one rule at one node', () => {
    const { graph, simplifier } = setUp();
    const node = graph.parse('(smax (smin b b) (smin a (smin b b)))');
    expect(String(simplifier.step(node)?.node)).toBe('(smin b b)');
    expect(String(simplifier.step(node, 'lattice')?.node)).toBe('b');
    expect(simplifier.step(node, 'same-operand')).toBeUndefined();
  });
});

describe('mistakes', () => {
  const { graph, simplifier } = setUp();
  const [a, x] = [graph.parse('a'), graph.parse('x')];

  test.each([
    [() => simplifier.step(a, 'magic'), "rule: expected the name of one of minMaxRules(), got 'magic'"],
    [() => simplifier.areEqual(a, x), 'expected two integers or two floats of one kind, got i32 and f64'],
    [
      () => simplifier.isAtMost(x, x, 'signed'),
      "order: expected one of 'propagating', 'ignoring', got 'signed'",
    ],
    [() => simplifier.simplify(undefined as never), 'node: expected a node, got undefined'],
    [
      () => new MinMaxSimplifier(graph, undefined, { maxNodes: 0 }),
      'maxNodes: expected a positive integer, got 0',
    ],
    [
      () => new MinMaxSimplifier(Object.create(graph, { make: {} })),
      'builder.make: expected a function, got undefined',
    ],
  ])('are named: %#', (action, message) => {
    expect(action).toThrow(message);
  });

  test('in the graph are GraphErrors', () => {
    const host = new ArrayGraph();
    const cyclic = host.add('smin', 'i32', [0, 0]);
    const mixed = host.add('smin', 'i32', [host.addVariable('i32'), host.addVariable('i64')]);
    for (const node of [cyclic, mixed])
      expect(() => new MinMaxSimplifier(host).simplify(node)).toThrow(GraphError);
  });
});
