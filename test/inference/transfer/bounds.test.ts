import { ExpressionGraph, TypeInference } from 'latticework';
import { expect, test } from 'vitest';
import { boundsCases, parseValue, reportedBoundsCases, type TermProblem } from '../../support/cases.js';
import { boundsProblems } from '../../support/generators/index.js';
import { oracleFor } from '../../support/oracle.js';
import { Random } from '../../support/random.js';
import { isMember } from '../../support/values.js';

/** What remains needs more than a type can hold: a stride that is no power of two, or two clusters of one sign. */
const MOST_MISSED = 14;

function infer({ vars, expr }: Omit<TermProblem, 'family'>) {
  const graph = new ExpressionGraph(vars);
  return { graph, node: graph.parse(expr), inference: new TypeInference(graph) };
}

test('no bound of the generated cases is wrong, and few are missed', () => {
  let missed = 0;
  for (const known of boundsCases()) {
    const { node, inference } = infer(known);
    const type = inference.intTypeOf(node);
    expect(isMember(type, known.lo) && isMember(type, known.hi), `${known.expr} is ${type}`).toBe(true);
    missed += Number(type.lo !== known.lo) + Number(type.hi !== known.hi);
  }
  expect(missed).toBeLessThanOrEqual(MOST_MISSED);
});

test.each(reportedBoundsCases())('reported: $name', (known) => {
  const { node, inference } = infer(known);
  const type = inference.typeOf(node);
  expect(known.mustContain.filter((text) => !isMember(type, parseValue(node.kind, text)))).toEqual([]);
  expect(type).toMatchObject(known.tightest ?? {});
});

test('fresh expressions take only values of their types', () => {
  const random = new Random(7);
  const strays = boundsProblems(7, 300).flatMap((problem) => {
    const { graph, node, inference } = infer(problem);
    const [type, evaluate] = [inference.typeOf(node), oracleFor(graph, node)];
    const values = Array.from({ length: 20 }, () => evaluate(random.assignment(graph, [node])));
    const stray = values.find((value) => value !== undefined && !isMember(type, value));
    return stray === undefined ? [] : [`${problem.expr} is ${type}, but may be ${stray}`];
  });
  expect(strays).toEqual([]);
});
