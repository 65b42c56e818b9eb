import { ExpressionGraph } from 'latticework/expression';
import { LoopAnalysis, MemPointerParser } from 'latticework/mem-pointer';
import { describe, expect, test } from 'vitest';
import { oracleFor } from '../support/oracle.js';
import { checkLoop } from './loop-model.js';

const VARIABLES = {
  a: 'ref',
  b: 'ref',
  x: 'i64',
  y: 'i64',
  n: 'i32',
  row: 'i32 0..1000',
  any: 'i32',
  byte: 'i32 0..255',
  f: 'f64',
  loaded: 'i32',
};

function setUp({ step = 1, variable = 'i', supports, conditionKind, areDistinct } = {}) {
  const graph = new ExpressionGraph(VARIABLES, { supports, conditionKind });
  graph.parse('(let (i (phi i32 0 (add (pi i (slt i 1000)) 1))) i)');
  const parser = new MemPointerParser(graph, undefined, { areDistinct });
  const isInvariant = (node) => node.op === 'opaque' && !['loaded', 'moving'].includes(node.name);
  const loop = new LoopAnalysis(parser, { variable: graph.parse(variable), step, isInvariant });
  const element = (base, index, size = 4) => {
    const op = VARIABLES[base] === 'ref' ? 'offset' : 'add';
    return parser.parse({ address: graph.parse(`(${op} ${base} (shl (sext i64 ${index}) 2))`), size });
  };
  const range = { start: graph.parse('0:i32'), limit: graph.parse('n') };
  const at = (text, size = 4) => parser.parse({ address: graph.parse(text), size });
  return { graph, loop, element, at, range };
}

test.each([
  ['(add (add (mul row 100) (pi i (slt i 1000))) 2)', 'a + 400*row, constant 8, stride 4'],
  ['(sub row (mul i 3))', 'a + 4*row, constant 0, stride -12'],
  ['(udiv n 3)', 'a + 4*(udiv n 3), constant 0, stride 0'],
  ['(add i n)', 'refused: an index that is narrower than the address may wrap'],
  ['(mul i i)', 'refused: (mul i i) is neither invariant nor linear in the induction variable'],
  ['loaded', 'refused: loaded is neither invariant nor linear in the induction variable'],
  ['(udiv n row)', 'refused: (udiv n row) is neither invariant nor linear in the induction variable'],
])('a[%s] splits into %s', (index, expected) => {
  const { loop, element } = setUp();
  expect(`${loop.split(element('a', index))}`.replace(/\(let .*?\)\)\) (\(mul i i\))\)/, '$1')).toBe(
    expected,
  );
});

test.each([
  ['a signed quotient', '(sdiv n row)'],
  ['a signed remainder', '(srem n row)'],
  ['an unsigned remainder', '(urem n row)'],
  ['a divisor that only its type keeps from zero', '(udiv n (add row 1))'],
  ['a divisor of -1', '(sdiv n -1)'],
  ['a divisor of 0', '(udiv n 0)'],
  ['a conversion that may trap', '(fptosi i32 f)'],
  ['a phi of constants', '(phi i32 0 1)'],
  ['the low bits of the variable', '(and i 3)'],
])('%s cannot be computed before the loop', (_, index) => {
  const { loop, element } = setUp();
  expect(`${loop.split(element('a', index))}`).toMatch(/^refused: .* is neither invariant nor linear/);
});

test('an invariant that is read as unsigned is not shown as a signed variable', () => {
  const { loop, at } = setUp();
  expect(loop.split(at('(zext i64 (add.nuw i n))')).kind).toBe('refused');
});

describe('dependence', () => {
  test.each([
    ['i', 'i', 'distance 0'],
    ['(add i 3)', 'i', 'distance 3'],
    ['i', '(add i 1)', 'distance -1'],
    ['(mul i 2)', '(add (mul i 2) 1)', 'independent'],
    ['(mul i 3)', '(add (mul i 3) 1)', 'independent'],
    ['i', '(add i 2000)', 'independent'],
    ['(add i 1000)', 'i', 'distance 1000'],
    ['(add (add i n) 1)', '(add i n)', 'distance 1'],
    ['i', '(mul i 2)', 'refused: the strides differ'],
    ['i', '(add i row)', 'refused: the invariant parts differ'],
  ])('of a[%s] and a[%s] is %s', (p, q, expected) => {
    const { loop, element } = setUp();
    expect(`${loop.dependence(element('a', p), element('a', q))}`).toBe(expected);
  });

  test('a wide access meets several iterations', () => {
    const { loop, element } = setUp();
    expect(loop.dependence(element('a', 'i', 8), element('a', 'i')).distances).toEqual([0n, 1n]);
    expect(loop.dependence(element('a', 'i', 12), element('a', 'i', 8)).distances).toEqual([0n, -1n, 1n, 2n]);
  });

  test('a variable that may wrap comes round again', () => {
    const { loop, element } = setUp({ variable: 'any', step: 3 });
    expect(`${loop.dependence(element('a', '(add any 1)'), element('a', 'any'))}`).toBe(
      'distance -1431655765 modulo 4294967296',
    );
  });

  test('a variable that takes every value comes back to the same element', () => {
    const { loop, element } = setUp({ variable: 'any' });
    expect(`${loop.dependence(element('a', 'any'), element('a', 'any'))}`).toBe(
      'distance 0 modulo 4294967296',
    );
  });

  test('there is a period as soon as one distance can come round', () => {
    const { loop, at } = setUp({ variable: 'byte' });
    const [p, q] = [at('(trunc i8 (add byte 1))'), at('(trunc i8 byte)')];
    expect(loop.dependence(p, q).period).toBe(256n);
  });
});

describe('the run-time check', () => {
  const passes = (more, x, y, n, index = 'i') => {
    const { graph, loop, element, range } = setUp();
    const { condition } = loop.buildCheck(graph, element('x', 'i'), element('y', index), {
      ...range,
      ...more,
    });
    const values = Object.entries({ x, y, n }).map(([name, value]) => [graph.variable(name), BigInt(value)]);
    return oracleFor(graph, condition)(new Map(values)) !== 0n;
  };

  test('passes exactly when the spans are apart', () => {
    expect([400, 399, -400, -399].map((gap) => passes({}, 1000, 1000 + gap, 100))).toEqual([
      true,
      false,
      true,
      false,
    ]);
    expect(passes({}, 1000, 1000, 0)).toBe(true);
  });

  test('needs only the lanes apart, where the strides are equal', () => {
    expect([16, 15].map((gap) => passes({ lanes: 4 }, 1000, 1000 + gap, 100))).toEqual([true, false]);
    expect(passes({ lanes: 4 }, 1000, 900, 100, '(mul i 2)')).toBe(false);
  });

  test('fails where an index wraps', () => {
    expect([2 ** 30, 2 ** 30 + 1].map((n) => passes({}, 0, 2 ** 40, n, '(add i n)'))).toEqual([true, false]);
  });

  test('is not needed for distinct objects', () => {
    const { graph, loop, element, range } = setUp({ areDistinct: () => true });
    expect(loop.buildCheck(graph, element('a', 'i'), element('b', 'loaded'), range).kind).toBe('independent');
  });

  test("is needed where the bases may take each other's place", () => {
    const { graph, loop, element, at } = setUp({
      areDistinct: (a, b) => a.op === 'opaque' && b.op === 'opaque',
    });
    graph.declare('moving', 'ref');
    graph.declare('c', 'ref');
    expect(loop.dependence(at('(select loaded a c)'), element('b', 'i')).kind).toBe('independent');
    expect(loop.dependence(at('(select loaded a moving)'), element('b', 'i')).kind).toBe('refused');
    expect(loop.dependence(at('(select loaded a b)'), at('(select loaded b a)')).kind).toBe('refused');
  });

  test('reads references as integers, and keeps no pi from inside the loop', () => {
    const { graph, loop, element, range } = setUp();
    const { condition } = loop.buildCheck(
      graph,
      element('a', 'i'),
      element('b', '(mul (pi n (slt i n)) n)'),
      range,
    );
    expect(`${condition}`).toMatch(/offset.* b /);
    expect(`${condition}`).not.toMatch(/pi|phi/);
  });

  test('is of the kind that the host gives its conditions', () => {
    const { graph, loop, element, range } = setUp({ conditionKind: 'i32' });
    expect(loop.buildCheck(graph, element('x', 'i'), element('y', 'i'), range).condition.kind).toBe('i32');
  });

  test('is refused for an index that is not linear, and for an access to all of memory', () => {
    const { graph, loop, element, at, range } = setUp();
    const check = (p, q) => `${loop.buildCheck(graph, p, q, range)}`;
    expect(check(element('x', 'i'), element('y', 'loaded'))).toMatch(/^refused: loaded is neither/);
    expect(check(at('i'), at('n', 2 ** 32))).toBe('refused: an access covers the whole address space');
  });

  test('builds nothing for a host that lacks an operation', () => {
    const { graph, loop, element, range } = setUp({ supports: (op) => op !== 'ule' });
    const [p, q] = [element('x', 'i'), element('y', 'i')];
    const { size } = graph;
    expect(`${loop.buildCheck(graph, p, q, range)}`).toBe('refused: the host lacks ule on i64');
    expect(graph.size).toBe(size);
  });
});

test('mistakes name their cause', () => {
  const { graph, loop, element, range } = setUp();
  const check = (more) => () =>
    loop.buildCheck(graph, element('x', 'i'), element('y', 'i'), { ...range, ...more });
  expect(() => setUp({ step: 0 })).toThrow('step: expected a signed i32 other than 0, got 0');
  expect(() => setUp({ variable: '(add n 1)' })).toThrow('expected a phi or an opaque integer');
  expect(check({ lanes: 0 })).toThrow('lanes: expected a positive integer, got 0');
  expect(check({ limit: graph.parse('x') })).toThrow('node x: expected an i32 like the variable, got i64');
});

describe('on generated loops', () => {
  const seeds = Array.from({ length: 300 }, (_, seed) => seed);

  test('no check passes over a conflict, and each passes when the spans are apart', () => {
    const tallies = seeds.map((seed) => checkLoop(seed));
    const total = (key) => tallies.reduce((sum, tally) => sum + tally[key], 0);
    expect(tallies.flatMap(({ wrong }) => wrong)).toEqual([]);
    expect(total('apart')).toBeGreaterThan(100);
    expect(total('passed')).toBe(total('apart'));
  });

  test('nor with large steps, references, offsets, no-wrap flags and assumptions', () => {
    expect(seeds.flatMap((seed) => checkLoop(seed, true).wrong)).toEqual([]);
  });

  test('the model catches a check of the first iteration only', () => {
    class Hasty extends LoopAnalysis {
      buildCheck(builder, p, q, range) {
        return super.buildCheck(builder, p, q, { ...range, lanes: 1 });
      }
    }
    expect(seeds.some((seed) => checkLoop(seed, false, Hasty).wrong.length > 0)).toBe(true);
  });
});
