import { ExpressionGraph } from 'latticework/expression';
import { MemPointerParser } from 'latticework/mem-pointer';
import { describe, expect, test } from 'vitest';
import { prove, proveDisjoint } from '../support/z3.js';

const VARIABLES = {
  a: 'ref',
  b: 'ref',
  d: 'ref',
  raw: 'i64',
  w: 'i64',
  p: 'i32',
  i: 'i32',
  j: 'i32',
  n: 'i32 0..2147483647',
  r: 'i32 0..1000',
  s: 'i32 0..1000',
  c: 'i1',
};

function setUp(options) {
  const graph = new ExpressionGraph(VARIABLES);
  const parser = new MemPointerParser(graph, undefined, options);
  const at = (text, size = 4, more = {}) => parser.parse({ address: graph.parse(text), size, ...more });
  const element = (array, index, more) =>
    at(`(offset ${array} (add (shl (sext i64 ${index}) 2) 16))`, 4, more);
  return { graph, parser, at, element };
}

describe('a[i] and a[i + 1]', () => {
  test('are disjoint but not adjacent when nothing is known', () => {
    const { element } = setUp();
    const [p, q] = [element('a', 'i'), element('a', '(add i 1)')];
    expect([p.neverOverlaps(q), p.isAdjacentBefore(q), p.distanceTo(q)]).toEqual([true, false, undefined]);
    expect(`${p.aliasing(q)}`).toBe('never overlaps: q - p is {-17179869180, 4}');
  });

  test.each([
    ['a range on the index', 'r', '(add r 1)', {}],
    ['a no-wrap flag', 'i', '(add.nsw i 1)', {}],
    ['two range checks', '(pi i (ult i n))', '(pi (add i 1) (ult (add i 1) n))', {}],
    ['the element size', 'i', '(add i 1)', { inBounds: { elementSize: 4 } }],
    ['a small enough object', 'i', '(add i 1)', { inBounds: { maxBytes: 2 ** 34 - 1 } }],
  ])('are adjacent given %s', (_, first, second, promise) => {
    const { element } = setUp();
    const [p, q] = [element('a', first, promise), element('a', second, promise)];
    expect([p.isAdjacentBefore(q), q.isAdjacentBefore(p), q.distanceTo(p)]).toEqual([true, false, -4n]);
  });

  test.each([
    ['only one is in bounds', { inBounds: { elementSize: 4 } }, {}],
    ['only the other is in bounds', {}, { inBounds: { elementSize: 4 } }],
    [
      'the object is as large as the wrap',
      { inBounds: { maxBytes: 2 ** 34 } },
      { inBounds: { maxBytes: 2 ** 34 } },
    ],
    [
      'the elements are larger than the scale',
      { inBounds: { elementSize: 8 } },
      { inBounds: { elementSize: 8 } },
    ],
  ])('are not adjacent if %s', (_, first, second) => {
    const { element } = setUp();
    expect(element('a', 'i', first).isAdjacentBefore(element('a', '(add i 1)', second))).toBe(false);
  });

  test('are adjacent in a view that bounds the index, and only there', () => {
    const { graph, parser, element } = setUp();
    const [p, q] = [element('a', 'i'), element('a', '(add i 1)')];
    const scoped = new MemPointerParser(graph, parser.inference.assuming(graph.parse('(slt i j)')));
    expect([scoped.parse(p.access).distanceTo(q), p.distanceTo(scoped.parse(q.access))]).toEqual([
      4n,
      undefined,
    ]);
  });
});

describe('the form', () => {
  test('has the reference among its variables', () => {
    const { graph, element } = setUp();
    const pointer = element('a', '(add r 2)');
    expect([pointer.constant, pointer.base, `${pointer}`]).toEqual([
      24n,
      graph.parse('a'),
      '4 bytes at a + 4*r + 24',
    ]);
    expect(pointer.summands.map(({ scale }) => scale)).toEqual([1n, 4n]);
  });

  test('of a bare reference takes the width of the other address', () => {
    const { at } = setUp();
    expect(at('a').distanceTo(at('(offset (offset (copy a) 2147483647:i32) 5:i32)'))).toBe(-2147483644n);
  });

  test.each(['(add (offset:i64 a 0:i64) (offset:i64 b 0:i64))', '(shl (offset:i64 a 0:i64) 1)'])(
    '%s has no base',
    (address) => {
      expect(setUp().at(address).base).toBeUndefined();
    },
  );

  test('of a reference may lie anywhere above its offset', () => {
    expect(setUp().at('a', 4, { offset: 8 }).bounds).toEqual({ lo: 8n, hi: 2n ** 64n + 7n });
  });

  test('of a cast keeps the width of the offsets in it', () => {
    expect(setUp().at('(copy (offset a 4:i32))').addressBits).toBe(32);
  });

  test('wraps with the address', () => {
    const { at } = setUp();
    expect(at('(add p 2147483646)').isAdjacentBefore(at('(add p -2147483646)'))).toBe(true);
  });
});

describe('predicates', () => {
  const NAMES = [
    'isSameAddress',
    'isAdjacentBefore',
    'isAdjacentAfter',
    'neverOverlaps',
    'alwaysOverlaps',
    'contains',
    'isContained',
  ];
  test.each([
    ['p', 4, 'p', 4, 'isSameAddress alwaysOverlaps contains isContained'],
    ['p', 4, '(add p 4)', 1, 'isAdjacentBefore neverOverlaps'],
    ['p', 4, '(sub p 2)', 2, 'isAdjacentAfter neverOverlaps'],
    ['p', 4, '(add p 3)', 2, 'alwaysOverlaps'],
    ['p', 8, '(add p (and i 4))', 4, 'alwaysOverlaps contains'],
    ['p', 1, '(and p -8)', 8, 'alwaysOverlaps isContained'],
    ['p', 4, '(add p (and i 4))', 4, ''],
    ['(add (mul r 100) (urem i 50))', 1, '(add (mul s 100) (add (urem j 50) 50))', 1, 'neverOverlaps'],
    ['(mul r 12)', 4, '(add (mul s 12) 4)', 8, 'neverOverlaps'],
    ['(mul i 12)', 4, '(add (mul j 12) 4)', 4, ''],
    ['(shl (pi r (ne r s)) 2)', 4, '(shl s 2)', 4, 'neverOverlaps'],
    [
      '(select c (offset a 8:i64) b)',
      4,
      '(select c (offset a 12:i64) (offset b 4:i64))',
      4,
      'isAdjacentBefore neverOverlaps',
    ],
    ['(urem (add i 3) 10)', 1, '(urem (add i 1) 10)', 1, 'neverOverlaps'],
    ['(urem (add i 7) 10)', 1, '(urem (add i 1) 10)', 1, ''],
    ['a', 4, 'b', 4, ''],
    ['(offset a (mul.nsw raw 12))', 4, '(offset a (add (mul.nsw w 12) 4))', 4, 'neverOverlaps'],
    ['(offset a (mul.nsw raw 12))', 4, '(offset a (add (mul w 12) 4))', 4, ''],
    ['a', 4, '(offset a (shl.nsw (pi w (ne w 0)) 2))', 4, 'neverOverlaps'],
    ['a', 4, '(offset a (shl (pi w (ne w 0)) 2))', 4, ''],
    ['(sext i64 (pi i (ult i j)))', 1, '(sext i64 j)', 1, 'neverOverlaps'],
    ['(select c (offset a 4:i32) (offset a 8:i32))', 4, '(select i a (offset a 12:i32))', 4, 'neverOverlaps'],
    ['a', 1, '(offset (offset a -1:i32) 1:i64)', 1, ''],
    ['(offset a -1:i64)', 1, '(select c (offset a -1:i64) (offset a -1:i32))', 1, ''],
    ['w', 2 ** 53 - 1, '(add w 9007199254740991)', 2 ** 53 - 2, 'isAdjacentBefore neverOverlaps'],
    ['w', 2 ** 53 - 1, '(add w 9007199254740990)', 2 ** 53 - 2, 'alwaysOverlaps'],
  ])('%s (%i bytes) and %s (%i bytes): %s', (p, sizeP, q, sizeQ, expected) => {
    const { at } = setUp();
    const aliasing = at(p, sizeP).aliasing(at(q, sizeQ));
    expect(NAMES.filter((name) => aliasing[name]).join(' ')).toBe(expected);
  });
});

test.each([
  ['(sub p 4)', 'adjacent: q - p is -4'],
  ['(add p 1)', 'always overlaps: q - p is 1'],
  ['i', 'may overlap: q - p is anything'],
])('p and %s print as %s', (address, text) => {
  const { at } = setUp();
  expect(`${at('p').aliasing(at(address))}`).toBe(text);
});

describe('promises', () => {
  test('distinct objects never overlap', () => {
    const { graph, at, element } = setUp({ areDistinct: () => true });
    expect(`${element('a', 'i').aliasing(element('b', 'j'))}`).toBe(
      'never overlaps: by the promises about objects',
    );
    expect(element('a', 'i').neverOverlaps(element('(copy a)', 'j'))).toBe(false);
    expect(at('p').neverOverlaps(at('i'))).toBe(false);
    expect(at('p', 4, { base: graph.parse('p') }).neverOverlaps(at('i', 4, { base: graph.parse('i') }))).toBe(
      true,
    );
  });

  test('a select of distinct objects is distinct only if all its arms are', () => {
    const { at } = setUp({ areDistinct: (a, b) => a.op === 'opaque' && b.op === 'opaque' });
    const chosen = at('(offset (select c a (select i (offset b 4:i64) a)) w)');
    expect(['d', 'a', 'b'].map((other) => chosen.neverOverlaps(at(other)))).toEqual([true, false, false]);
  });

  test('an arm that lies too deep to be seen is not taken to be distinct', () => {
    const { at } = setUp({ areDistinct: (a, b) => a.op === 'opaque' && b.op === 'opaque' });
    let chosen = 'd';
    for (let level = 0; level < 30; level++) chosen = `(select (eq i ${level}) a ${chosen})`;
    expect(at(chosen).neverOverlaps(at('d'))).toBe(false);
  });

  test('an address without a base may lead into any object', () => {
    const { at } = setUp({ areDistinct: () => true });
    expect([at('a').neverOverlaps(at('raw')), at('raw').neverOverlaps(at('a'))]).toEqual([false, false]);
  });

  test('a reference may point into the middle of the base that the host names', () => {
    const { graph, at, element } = setUp({ areDistinct: (a, b) => a.name !== 'd' && b.name !== 'd' });
    const [base, inBounds] = [graph.parse('d'), { elementSize: 4 }];
    const [p, q] = [element('a', 'i', { base, inBounds }), element('b', '(add i 1)', { inBounds })];
    expect([p.neverOverlaps(q), q.neverOverlaps(p)]).toEqual([false, false]);
    expect(at('(select c a (offset a 8:i64))', 4, { base }).neverOverlaps(at('b'))).toBe(false);
  });

  test('accesses inside two small objects may be far apart', () => {
    const { at } = setUp();
    const [p, q] = ['a', 'b'].map((object) => at(object, 4, { inBounds: { maxBytes: 4 } }));
    expect(p.aliasing(q).distances.contains(1000)).toBe(true);
  });

  test('an array of bytes is longer than its elements, by its header', () => {
    const { at } = setUp();
    const inBounds = { elementSize: 1 };
    const last = 16n + 2n ** 31n - 2n;
    const element = at(`(offset a (select c 8:i64 ${last}))`, 1, { inBounds });
    expect(at('a', 8, { inBounds }).aliasing(element).distances.values).toEqual([8n, last]);
  });

  test('two arrays are distinct or the same, so their neighbours are disjoint but not adjacent', () => {
    const { element } = setUp();
    const promise = { inBounds: { elementSize: 4 } };
    const p = element('a', 'i', promise);
    const next = element('b', '(add i 1)', promise);
    expect([p.neverOverlaps(next), p.isAdjacentBefore(next)]).toEqual([true, false]);
    expect(p.neverOverlaps(element('b', 'i', promise))).toBe(false);
    expect(p.neverOverlaps(element('b', '(add i 1)'))).toBe(false);
    const inside = element('(select c a (offset a -4:i64))', '(add i 1)', promise);
    expect([p.neverOverlaps(inside), inside.neverOverlaps(p)]).toEqual([false, false]);
  });

  test('an offset does not wrap into low memory, but a sum does', () => {
    const { at } = setUp();
    expect(at('r').neverOverlaps(at('p', 1, { offset: 1024 }))).toBe(true);
    expect(at('r').neverOverlaps(at('(add p 1024)', 1))).toBe(false);
    expect(at('p', 4, { offset: 8 }).distanceTo(at('(add p 12)'))).toBe(4n);
  });

  test('Z3 confirms them at full width', async () => {
    const { graph, at } = setUp();
    const inBounds = { base: graph.parse('raw'), inBounds: { elementSize: 4 } };
    const [p, q] = ['i', '(add i 3)'].map((index) =>
      at(`(add raw (shl (sext i64 ${index}) 2))`, 4, inBounds),
    );
    const inside = ({ access }) => graph.parse(`(ule (sub ${access.address} raw) ${2 ** 33 - 4})`);
    const claim = graph.parse(`(eq (sub ${q.access.address} ${p.access.address}) ${p.distanceTo(q)})`);
    const holds = (assuming) => prove(graph, [claim], (smt) => `(= ${smt.value(claim)} #b1)`, { assuming });
    expect([(await holds([inside(p), inside(q)])).status, (await holds([inside(p)])).status]).toEqual([
      'proved',
      'refuted',
    ]);

    const noWrap = { assuming: [graph.parse('(ule p -1028)')] };
    expect((await proveDisjoint(graph, at('r').access, at('(add p 1024)').access, noWrap)).status).toBe(
      'proved',
    );
  });
});

test.each([
  ['(add (shl i 4) 8)', {}, 8],
  ['(and p -32)', { offset: 48 }, 16],
  ['(mul r 12)', {}, 4],
  ['0:i32', {}, 2 ** 30],
  ['(offset a (shl raw 5))', {}, 8],
  ['(select c a (offset a 1:i64))', {}, 1],
])('%s with %j is aligned to %i', (address, more, alignment) => {
  expect(setUp({ referenceAlignment: 8 }).at(address, 1, more).alignment).toBe(alignment);
});

test('addresses over different variables are never mistaken for each other, however many a parser meets', () => {
  const { graph, at } = setUp();
  const pointers = Array.from({ length: 80 }, (_, index) => at(`${graph.declare(`v${index}`, 'i32')}`));
  const related = pointers.filter((p) => pointers.some((q) => q !== p && p.distanceTo(q) !== undefined));
  expect(related.map(String)).toEqual([]);
});

test('groups have fixed distances', () => {
  const { parser, element } = setUp();
  const checked = (index) => `(pi ${index} (ult ${index} n))`;
  const indices = ['r', 'i', checked('j'), '(add r 5)', '(add i 1)', checked('(add j 2)'), '(sub i -1)', 's'];
  const pointers = indices.map((index) => element('a', index));
  const groups = parser.group(pointers).map((group) => group.map((pointer) => pointers.indexOf(pointer)));
  expect(groups).toEqual([[0, 3], [1], [2, 5], [4, 6], [7]]);
});

test('the members of a group keep the order given', () => {
  const { parser, element } = setUp();
  const pointers = ['j', '(add j 2)', 'j'].map((index) => element('a', `(pi ${index} (ult ${index} n))`));
  expect(parser.group(pointers)[0].map((pointer) => pointers.indexOf(pointer))).toEqual([0, 1, 2]);
});

test.each(['i32', 'i64'])('a bare reference is in the group of its %s offsets', (kind) => {
  const { parser, at } = setUp();
  const pointers = ['p', 'a', `(offset a 4:${kind})`, 'b'].map((text) => at(text));
  expect(parser.group(pointers).map((group) => group.length)).toEqual([1, 2, 1]);
});

test('a group does not rest on the promise of another member', () => {
  const { parser, at } = setUp();
  const pointers = [
    at('(add (and p 2147483647) 4)'),
    at('p', 4, { offset: 2 ** 32 - 5 }),
    at('p', 4, { offset: 7 }),
  ];
  expect(pointers.map((pointer) => pointers[0].distanceTo(pointer))).toEqual([0n, -9n, undefined]);
  expect(parser.group(pointers).map((group) => group.length)).toEqual([1, 2]);
});

test('mistakes name their cause', () => {
  const { graph, parser, at } = setUp();
  expect(() => at('p', 0)).toThrow('size: expected a positive number of bytes, got 0');
  expect(() => at('p', 1.5)).toThrow('got 1.5');
  expect(() => at('p', 4, { offset: -1 })).toThrow('offset: expected an unsigned number of bytes, got -1');
  expect(() => at('p', 4, { offset: 2 ** 32 })).toThrow('expected an access within 32 address bits');
  expect(() => at('p', 4, { inBounds: { maxBytes: 64 } })).toThrow(/^base: expected the object/);
  expect(() => at('a', 4, { inBounds: { maxBytes: 3 } })).toThrow('can hold the 4 bytes accessed, got 3');
  expect(() => at('a', 4, { inBounds: true })).toThrow('inBounds: expected { maxBytes } or { elementSize }');
  expect(() => at('a', 4, { inBounds: { elementSize: 0 } })).toThrow('expected a positive number of bytes');
  expect(() => at('1.5:f64')).toThrow('expected an integer or a reference as address, got f64');
  expect(() => parser.parse(graph.parse('p'))).toThrow('access: expected { address, size }');
  expect(() => at('p').distanceTo(at('raw'))).toThrow('expected addresses of one width, got i32 and i64');
  expect(() => at('(trunc i32 w)').distanceTo(at('w'))).toThrow('expected addresses of one width');
  expect(() => at('p').neverOverlaps(graph.parse('p'))).toThrow('pointer: expected a MemPointer');
  expect(() => at('p').aliasing(setUp().at('p'))).toThrow('expected one of the same graph');
  expect(() => setUp({ referenceAlignment: 12 })).toThrow('expected a power of two, got 12');
});
