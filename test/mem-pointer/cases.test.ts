import { ExpressionGraph } from 'latticework/expression';
import { MemPointerParser } from 'latticework/mem-pointer';
import { describe, expect, test } from 'vitest';
import { aliasCases, reportedAliasCases } from '../support/cases.js';
import { aliasProblems } from '../support/generators/index.js';
import { proveDisjoint, proveDistance } from '../support/z3.js';

function analyse({ vars, p, q, sizeP, sizeQ }) {
  const graph = new ExpressionGraph(vars);
  const parser = new MemPointerParser(graph);
  const accesses = [
    { address: graph.parse(p), size: sizeP },
    { address: graph.parse(q), size: sizeQ },
  ];
  const [first, second] = accesses.map((access) => parser.parse(access));
  return { graph, accesses, distance: first.distanceTo(second), disjoint: first.neverOverlaps(second) };
}

describe.each([
  ['generated', aliasCases()],
  ['reported', reportedAliasCases()],
])('the %s cases', (_, cases) => {
  test('get their true distance and disjointness', () => {
    const differing = cases.filter((truth) => {
      const { distance, disjoint } = analyse(truth);
      return distance !== truth.distance || disjoint !== truth.disjoint;
    });
    expect(
      differing.map(
        ({ vars, p, q, distance, disjoint }) => `${JSON.stringify(vars)} ${p} ${q} ${distance} ${disjoint}`,
      ),
    ).toEqual([]);
  });
});

test('Z3 confirms the answers on fresh pairs at 32 and 64 bits', async () => {
  const verdicts = [];
  for (const problem of aliasProblems(11, 27)) {
    const { graph, accesses, distance, disjoint } = analyse(problem);
    const [p, q] = accesses;
    if (distance !== undefined) verdicts.push(await proveDistance(graph, p.address, q.address, distance));
    else if (disjoint) verdicts.push(await proveDisjoint(graph, p, q));
  }
  expect(verdicts.length).toBeGreaterThan(15);
  expect(verdicts.filter(({ status }) => status !== 'proved')).toEqual([]);
});
