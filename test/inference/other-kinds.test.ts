import { ANY, FloatType, IntType, TupleType, TypeInference } from 'latticework';
import { describe, expect, test } from 'vitest';
import { ArrayGraph } from '../support/array-graph.js';
import { Random } from '../support/random.js';
import { setUp } from './typing.js';

const integer = (value: number) => IntType.constant('i32', value);
const float = FloatType.constant('f64', 0.5);

describe('nodes of kind other', () => {
  test('a tuple keeps its fields around a loop', () => {
    const pair = (value: number) => TupleType.of([integer(value), float]);
    const { graph, types } = setUp({ first: pair(1), next: pair(2) });
    const loop = graph.parse('(let (t (phi other first (select c t next))) t)');
    expect(String(types.typeOf(loop))).toBe('(i32 1..2, f64 0.5)');
  });

  test('tuples of different shapes merge to ANY', () => {
    const [one, two] = [TupleType.of([integer(1)]), TupleType.of([integer(1), float])];
    const { graph, types } = setUp({ one, two, fraction: TupleType.of([float]) });
    expect(types.typeOf(graph.parse('(select c one two)'))).toBe(ANY);
    expect(types.typeOf(graph.parse('(select c one fraction)'))).toBe(ANY);
  });

  test('unrelated types may meet in any loop or guard, and a phi holds what enters it', () => {
    const declared = [integer(1), float, TupleType.of([float]), TupleType.of([integer(1)]), TupleType.of([])];
    for (let seed = 0; seed < 1000; seed++) {
      const [graph, random] = [new ArrayGraph(), new Random(seed)];
      const condition = graph.addVariable('i1');
      const variables = [0, 1, 2].map(() => graph.addVariable('other', random.pick(declared)));
      const phis = variables.map((entry) => graph.add('phi', 'other', [entry]));
      const nodes = [...variables, ...phis];
      for (let count = 0; count < 3; count++) {
        const guarded = graph.add('pi', 'other', [random.pick(nodes), condition]);
        const arms = random.shuffle([guarded, random.pick(nodes)]);
        nodes.push(guarded, graph.add('select', 'other', [condition, ...arms]));
      }
      for (const phi of phis) graph.at(phi).inputs = [...graph.at(phi).inputs, random.pick(nodes)];

      const view = new TypeInference(graph).assuming(condition, random.chance(0.5));
      const types = nodes.map((node) => view.typeOf(node));
      const lost = variables.filter((_, at) => !types[at]?.isSubsetOf(view.typeOf(phis[at] as number)));
      expect(lost).toEqual([]);
    }
  });
});
