import { ExpressionGraph, MinMaxSimplifier } from 'latticework';
import type { MinMaxCase, TermProblem } from '../../support/cases.js';
import { llvmOps } from '../../support/llvm/answers.js';
import type { Llvm } from '../../support/llvm/opt.js';
import { findSmallerTerm } from '../../support/smallest-term.js';
import { countOps } from '../../support/terms.js';
import { proveEqual } from '../../support/z3.js';
import type { Score } from './scores.js';

type Case = TermProblem & Partial<MinMaxCase>;

export async function scoreMinMax(cases: readonly Case[], llvm: Llvm | undefined): Promise<Score[]> {
  const leftByLlvm = llvm && llvmOps(llvm, cases);
  const scores: Score[] = [];
  for (const [index, { family, vars, expr, bestOps, llvmOps: filed }] of cases.entries()) {
    const graph = new ExpressionGraph(vars);
    const node = graph.parse(expr);
    const simplified = new MinMaxSimplifier(graph).simplify(node);
    const { status } = await proveEqual(graph, node, simplified, { timeoutMs: 5000 });
    const [before, after, peer] = [countOps(graph, node), countOps(graph, simplified), leftByLlvm?.[index]];
    const smaller = await findSmallerTerm(graph, node, after);
    const least = Math.min(countOps(graph, smaller ?? simplified), bestOps ?? before, peer ?? before);
    scores.push({
      family,
      problem: `${JSON.stringify(vars)} ${expr}`,
      counts: {
        Operations: before,
        'We leave': after,
        'Least known': least,
        'Best, as filed': bestOps,
        'LLVM leaves': peer,
        'LLVM, as filed': filed,
        'Cases where LLVM leaves fewer': peer === undefined ? undefined : peer < after,
        'Z3 timed out': status === 'unknown' || undefined,
      },
      wrong: status === 'refuted' ? `${simplified}` : undefined,
      missed:
        after > least
          ? `${simplified} has ${after} operations, where ${least} suffice: ${smaller ?? 'see LLVM'}`
          : undefined,
    });
  }
  return scores;
}
