import { ExpressionGraph, evaluate, type Kind, OPS, ParseError } from 'latticework';
import { describe, expect, test } from 'vitest';
import { aliasCases, boundsCases, minMaxCases, reportedMinMaxCases } from '../support/cases.js';
import { Random } from '../support/random.js';
import { checkRoundTrip, checkText, mutate, randomGraph } from './fuzz.js';

const newGraph = () =>
  new ExpressionGraph({ a: 'i32', b: 'i32', w: 'i64', c: 'i1', x: 'f64', y: 'f32', r: 'ref' });

describe('reading and printing', () => {
  test.each([
    '(smin (add a 1) -100)',
    '(smax 1:i32 16:i32)',
    '(sext i64 5:i8)',
    '(slt:i32 a 0)',
    '(eqz:i64 a)',
    '(add.nsw (mul.nuw a 2) (shl.nsw.nuw b 1))',
    '(shl w 3:i32)',
    '(shl 1:i64 a)',
    '(select 1:i1 a 0)',
    '(select c 1:i32 0:i32)',
    '(pi a (ult a 10))',
    '(offset r 16:i64)',
    '(offset:i64 r w)',
    '(fptosisat i32 (fmin x NaN))',
    '(fadd (fmul y 0.1) -0)',
    '(fmax -Infinity:f64 1e+300:f64)',
    '(let (i (phi i32 0 (add i j))) (j (phi i32 1 i)) (slt i a))',
  ])('%s', (text) => {
    expect(String(newGraph().parse(text))).toBe(text);
  });

  test('every case file reads back', () => {
    const terms = [...boundsCases(), ...minMaxCases(), ...reportedMinMaxCases()];
    const addresses = aliasCases().map(({ vars, p }) => ({ vars, expr: p }));
    for (const { vars, expr } of [...terms, ...addresses]) {
      const graph = new ExpressionGraph(vars);
      const node = graph.parse(expr);
      expect(graph.parse(graph.print(node))).toBe(node);
    }
  });
});

test.each<[string, string, Kind?]>([
  ['(add w (mul 2 (neg 3)))', '(add w (mul 2 (neg 3:i64)))'],
  ['(slt (shl 1 a) 5)', '(slt (shl 1 a) 5)'],
  ['(add (select c 1 2) w)', '(add (select c 1:i64 2:i64) w)'],
  ['(add:i8 1 2)', '(add 1:i8 2:i8)'],
  ['(add 1 2)', '(add 1:i16 2:i16)', 'i16'],
  ['(add a 2)', '(add a 2)', 'i16'],
  ['-1', '1:i1', 'i1'],
])('literals take the kind of their siblings, else of their context: %s', (text, printed, kind) => {
  expect(String(newGraph().parse(text, kind))).toBe(printed);
});

test.each([
  ['\ufeff(add\r\n\ta\r\u00a01)\r\n', '(add a 1)'],
  ['; a sum\n( add(neg a)1 ) ; of two', '(add (neg a) 1)'],
  ['(SEXT I64 (Add.NUW.nsw a:i32 1:I32))', '(sext i64 (add.nsw.nuw a 1))'],
  ['(LET (t (neg a)) (add t t))', '(add (neg a) (neg a))'],
  ['(let (a (neg a)) (not a))', '(not (neg a))'],
  [
    '(fmin (fmin x nan) (fmax -INFINITY:f64 +infinity))',
    '(fmin (fmin x NaN) (fmax -Infinity:f64 Infinity:f64))',
  ],
  ['(and (or a 0XfF) (xor -0x10 (or b 0b101)))', '(and (or a 255) (xor -16 (or b 5)))'],
  ['(add (add a +1E3) (add b 2.50e1))', '(add (add a 1000) (add b 25))'],
  ['(add (add a 010) (add b 4294967295))', '(add (add a 10) (add b -1))'],
  ['(add w 9.223372036854775807e18)', '(add w 9223372036854775807)'],
  ['(fadd (fadd x .5) (fadd 5. -0.0:f64))', '(fadd (fadd x 0.5) (fadd 5:f64 -0:f64))'],
])('text as people type it: %j', (text, printed) => {
  expect(String(newGraph().parse(text))).toBe(printed);
});

test.each([
  ['', '1, column 1: expected an expression, got the end of the text'],
  ['(add a\r\n  (neg b', "2, column 3: this '(' is never closed"],
  ['\ufeffa)', "1, column 2: this ')' closes nothing"],
  ['a\rb', "2, column 1: expected the end of the text, got 'b'"],
  ['(add a, b)', "1, column 7: unexpected character ',' (U+002C)"],
  ['(add a \u22121)', "1, column 8: unexpected character '\u2212' (U+2212)"],
  ['(add a\u200b b)', '1, column 7: unexpected character U+200B'],
  ['()', "1, column 1: expected an operation, got ')'"],
  ['((add a b))', "1, column 2: expected an operation, got '('"],
  ['(plus a b)', "1, column 2: expected an operation, got 'plus'"],
  ['(const 1)', "1, column 2: expected an operation, got 'const'"],
  ['(add A 1)', "1, column 6: variable: expected a declared name, got 'A'"],
  ['(neg (add a))', '1, column 6: add expects 2 inputs, got 1'],
  ['(add)', '1, column 1: add expects 2 inputs, got 0'],
  ['(add a w)', '1, column 1: add expects two integers of the result kind, got (i32, i64) -> i32'],
  ['(sext a)', "1, column 2: expected the form (sext kind ...), got 'sext' then 'a'"],
  ['(add.exact a b)', "1, column 2: expected the flags .nsw, .nuw or both, got 'add.exact'"],
  ['(and.nsw a b)', "1, column 1: a promise not to wrap: expected add, sub, mul or shl, got 'and'"],
  ['5:u8', "1, column 1: expected a kind joined on by ':', as in 5:i32, got '5:u8'"],
  ['a:i64', "1, column 1: 'a' has kind i32, not i64"],
  ['(slt 1 2)', '1, column 6: cannot tell which kind of number 1 is'],
  ['(offset r 8)', '1, column 11: cannot tell which kind of number 8 is'],
  ['(add a 4294967296)', '1, column 8: value: expected an i32 in -2147483648..4294967295, got 4294967296'],
  ['(add a 1.5)', "1, column 8: literal: expected an integer of at most 64 bits, got '1.5'"],
  ['(add a NaN)', "1, column 8: literal: expected an integer of at most 64 bits, got 'NaN'"],
  ['(add a 1e999999999)', '1, column 8: literal: expected an integer of at most 64 bits'],
  ['(add a 1e-999999999)', '1, column 8: literal: expected an integer of at most 64 bits'],
  ['(fadd x 1.2.3)', "1, column 9: literal: expected a number, NaN or Infinity, got '1.2.3'"],
  ['(fadd y 1e39)', "1, column 9: literal: expected a number within the range of f32, got '1e39'"],
  ['(fadd x 0.1e-999)', '1, column 9: literal: expected a number within the range of f64'],
  ['(neg (let (t a) t))', '1, column 7: a let must be the whole expression'],
  ['(let)', '1, column 1: expected (let (name expression) ... body), got no body'],
  ['(let t a t)', '1, column 6: expected a binding of the form (name expression)'],
  ['(let (1 a) a)', "1, column 7: expected a name, got '1'"],
  ['(let (t a) (t b) t)', "1, column 13: 't' is bound twice"],
  ['(let (t (neg t)) t)', "1, column 14: variable: expected a declared name, got 't'"],
  ['(let (a (phi i32 0)) a)', '1, column 9: cannot declare a as a phi of i32: it is already i32'],
])('a mistake has a line and a column: %j', (text, message) => {
  expect(() => newGraph().parse(text)).toThrow(ParseError);
  expect(() => newGraph().parse(text)).toThrow(`line ${message}`);
});

test('a failed parse leaves the graph as it was', () => {
  const graph = newGraph();
  const open = graph.phi('i32', 'open');
  const { size } = graph;
  expect(() => graph.parse('(let (open (phi i32 7)) (i (phi i32 (add i 7))) (add i w))')).toThrow(ParseError);
  expect([graph.size, open.op]).toEqual([size, 'opaque']);
  expect(graph.declare('i', 'i64').kind).toBe('i64');
  expect(graph.print(graph.parse('(add open 7)'))).toBe('(add open 7)');
});

describe('scale', () => {
  test('nesting 100,000 deep reads and prints', () => {
    const text = `${'(add '.repeat(100_000)}a${' 1)'.repeat(100_000)}`;
    const graph = newGraph();
    const node = graph.parse(text);
    expect(graph.print(node) === text).toBe(true);
    expect(graph.describe(node).length).toBeLessThan(100);
  });

  test('sharing is written out while the text is short, and named when it is long', () => {
    const graph = newGraph();
    const doubled = (levels: number) => {
      let node = graph.variable('w');
      for (let level = 0; level < levels; level++) node = graph.make('add', 'i64', [node, node]);
      return node;
    };
    expect(String(doubled(2))).toBe('(add (add w w) (add w w))');
    expect(String(doubled(10))).toMatch(/^\(let \(t1 \(add w w\)\) \(t2 \(add t1 t1\)\) .* \(add t9 t9\)\)$/);
    expect(evaluate(graph, graph.parse(String(doubled(40))), () => 1n)).toBe(2n ** 40n);
    expect(graph.parse(String(doubled(5000))) === doubled(5000)).toBe(true);
  });

  test('a phi with 200,000 inputs reads and prints', () => {
    const text = `(let (i (phi i32${' a'.repeat(200_000)})) i)`;
    expect(String(newGraph().parse(text)) === text).toBe(true);
  });
});

describe('fuzzing', () => {
  const random = new Random(1);
  const samples = Array.from({ length: 25 }, () => randomGraph(random));

  test('printing then reading gives the same node, for every operation', () => {
    for (const { graph, nodes } of samples) for (const node of nodes) checkRoundTrip(graph, node);
    const ops = new Set(samples.flatMap(({ nodes }) => nodes.map((node) => node.op)));
    expect(OPS.filter((op) => !ops.has(op))).toEqual([]);
  });

  test('any text gives a graph or a located error', () => {
    const outcomes = samples.flatMap(({ nodes }) =>
      nodes.map((node) => checkText(mutate(random, String(node)))),
    );
    expect(new Set(outcomes)).toEqual(new Set(['read', 'refused']));
  });
});
