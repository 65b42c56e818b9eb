import { TypeInference } from 'latticework';
import { expect, test } from 'vitest';
import { ArrayGraph } from '../support/array-graph.js';
import * as shapes from './shapes.js';

const { chain, loop } = shapes;

test.each<[string, (graph: ArrayGraph) => number[], string]>([
  ['a chain 100,000 deep', (g) => chain(g, 100_000), '100000..100009'],
  ['selects that triple their sharing at each level', (g) => shapes.sharedSelects(g, 2000), '0..998000'],
  ['a loop of 20,001 additions', (g) => loop(g, (i) => chain(g, 20_001, i)), '0..20100'],
  ['3,000 phis in a chain in a loop', (g) => loop(g, (i) => shapes.optionalSteps(g, 3000, i)), '0..3099'],
  [
    '3,000 phis that look like loop heads',
    (g) => loop(g, (i) => shapes.optionalResets(g, 3000, i)),
    '0..3099',
  ],
  ['a phi of 5,000 inputs in a loop', (g) => loop(g, (i) => shapes.widePhi(g, 5000, i)), '0..5099'],
  ['loops nested 20 deep', (g) => shapes.nestedLoops(g, 20), '0..119'],
  ['500 loops in a loop', (g) => loop(g, (i) => shapes.innerLoops(g, 500, i)), '0..1499'],
])('%s', (_, build, expected) => {
  const graph = new ArrayGraph();
  const { lo, hi } = new TypeInference(graph).intTypeOf(build(graph).at(-1) as number);
  expect(`${lo}..${hi}`).toBe(expected);
});

test('a cycle that exhausts the budget gets types that hold its values', () => {
  const graph = new ArrayGraph();
  const last = shapes.shiftRegister(graph, 1000).at(-1) as number;
  expect(String(new TypeInference(graph).typeOf(last))).toBe('i32');
});

test('views nested 10,000 deep remember the outermost fact', () => {
  const graph = new ArrayGraph();
  const ten = graph.addConstant('i32', 10);
  const variables = Array.from({ length: 10_000 }, () => graph.addVariable('i32'));
  let view = new TypeInference(graph);
  for (const variable of variables) view = view.assuming(graph.add('ult', 'i1', [variable, ten]));
  expect(String(view.typeOf(variables[0] as number))).toBe('i32 0..9');
});

test('a view of a deep chain gives a sound answer within its budget', () => {
  const graph = new ArrayGraph();
  const nodes = chain(graph, 1000);
  const view = new TypeInference(graph).assuming(graph.add('eqz', 'i1', nodes.slice(0, 1)));
  expect(String(view.typeOf(nodes[64] as number))).toBe('i32 64');
  expect(String(view.typeOf(nodes[1000] as number))).toBe('i32 1000..1009');
});
