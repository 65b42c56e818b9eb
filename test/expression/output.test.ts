import { ExpressionGraph, formatExpression, GraphError, toGraphviz } from 'latticework';
import { describe, expect, test } from 'vitest';
import { ArrayGraph } from '../support/array-graph.js';

describe('formatExpression', () => {
  test('prints a graph of integer handles, loops included', () => {
    const graph = new ArrayGraph();
    const [start, phi] = [graph.addVariable('i8'), graph.add('phi', 'i8', [])];
    const next = graph.add('add', 'i8', [phi, graph.addConstant('i8', 255)], { noWrap: 'signed' });
    graph.at(phi).inputs = [start, next];
    expect(formatExpression(graph, phi)).toBe('(let (v1 (phi i8 v0 (add.nsw v1 -1))) v1)');
  });

  test.each([
    ['x', '(sub x x_2)'],
    ['NaN', '(sub vNaN vNaN_2)'],
    ['load (p)', '(sub v v_2)'],
  ])('keeps apart two nodes that the host calls %j', (name, text) => {
    const graph = Object.assign(new ArrayGraph(), { describe: () => name });
    const difference = graph.add('sub', 'i32', [graph.addVariable('i32'), graph.addVariable('i32')]);
    expect(formatExpression(graph, difference)).toBe(text);
  });

  test('refuses a cycle without a phi', () => {
    const graph = new ArrayGraph();
    expect(() => formatExpression(graph, graph.add('neg', 'i32', [0]))).toThrow(GraphError);
  });
});

describe('toGraphviz', () => {
  const labelOf = (text: string) => {
    const graph = new ExpressionGraph({ a: 'i32' });
    return toGraphviz(graph, [graph.variable('a')], { label: () => text }).split('\n')[2];
  };

  test('draws each node of a loop once', () => {
    const graph = new ExpressionGraph();
    const next = graph.parse('(let (i (phi i32 0 (neg i))) (neg i))');
    const label = (node: typeof next) => (node === next ? 42 : undefined);
    expect(toGraphviz(graph, [next, next], { label }).split('\n')).toEqual([
      'digraph {',
      '  node [shape=box];',
      '  n0 [label="neg: i32\\n42"];',
      '  n1 -> n0;',
      '  n1 [label="phi i: i32"];',
      '  n2 -> n1 [label=0];',
      '  n0 -> n1 [label=1];',
      '  n2 [label="0: i32"];',
      '}',
      '',
    ]);
  });

  test('draws a malformed graph, to help in mending it', () => {
    const graph = new ArrayGraph();
    expect(toGraphviz(graph, [graph.add('add', 'i32', [0])])).toContain('n0 -> n0;');
  });

  test.each([
    ['say "hi"]; x -> y', 'say \\"hi\\"]; x -> y'],
    ['\\N\\', '\\\\N\\\\'],
    ['<b>&lt;</b>', '<b>&amp;lt;</b>'],
    ['one\r\ntwo\0\ud800', 'one\\ntwo  '],
  ])('the label %j stays text', (text, quoted) => {
    expect(labelOf(text)).toBe(`  n0 [label="a: i32\\n${quoted}"];`);
  });

  test('a label too long for Graphviz is cut', () => {
    expect(labelOf('&'.repeat(100_000))?.length).toBeLessThan(16_000);
  });

  test('a chain 100,000 deep is drawn', () => {
    const graph = new ArrayGraph();
    let node = graph.addVariable('i32');
    for (let depth = 0; depth < 100_000; depth++) node = graph.add('neg', 'i32', [node]);
    expect(toGraphviz(graph, [node]).match(/->/g)?.length).toBe(100_000);
  });
});
