import { type Expression, ExpressionGraph, TypeInference } from 'latticework';
import { expect, test } from 'vitest';
import { allAssignments, oracleFor } from '../support/oracle.js';
import { Random } from '../support/random.js';

/** An i2 term of the operations that conditions are made of. Its parts need not be 0 or 1. */
function randomCondition(random: Random, depth: number): string {
  if (depth === 0) return random.pick(['(slt:i2 x y)', '(ule:i2 y z)', '(sub x z)', '(xor y z)']);
  const inner = randomCondition(random, depth - 1);
  const other = () => random.pick([randomCondition(random, 0), '0:i2', '1:i2', '-2:i2', '(or z 1)']);
  const operands = (count: number) => random.shuffle([inner, other(), other()].slice(0, count)).join(' ');
  return random.pick([
    `(${random.pick(['eqz:i2', 'not', 'copy'])} ${inner})`,
    `(${random.pick(['sext', 'zext'])} i2 (trunc i1 ${inner}))`,
    `(${random.pick(['and', 'or', 'xor'])} ${operands(2)})`,
    `(${random.pick(['eq:i2', 'ne:i2', 'ult:i2'])} ${operands(2)})`,
    `(select ${operands(3)})`,
  ]);
}

test('every comparison that an edge implies is true in each run that takes the edge', () => {
  const random = new Random(1);
  const graph = new ExpressionGraph({ x: 'i2', y: 'i2', z: 'i2' });
  const types = new TypeInference(graph);
  const faults: string[] = [];
  let checked = 0;
  const checkEdge = (condition: Expression, holds: boolean) => {
    const evaluate = oracleFor(graph, condition);
    const runs = [...allAssignments(graph, [condition])].filter((run) => (evaluate(run) !== 0n) === holds);
    for (const { op, left, right } of types.assuming(condition, holds).comparisonsAssumed()) {
      const comparison = graph.make(op, 'i1', [left.node, right.node]);
      if (runs.map(oracleFor(graph, comparison)).includes(0n)) {
        faults.push(`${condition} being ${holds} does not imply ${comparison}`);
      }
      checked++;
    }
  };
  for (let count = 0; count < 400; count++) {
    const condition = graph.parse(randomCondition(random, random.int(1, 2)));
    for (const holds of [true, false]) checkEdge(condition, holds);
  }
  expect(faults).toEqual([]);
  expect(checked).toBeGreaterThan(500);
});
