import { ExpressionGraph, TypeInference } from 'latticework';
import type { BoundsCase, TermProblem } from '../../support/cases.js';
import { boundsProblems } from '../../support/generators/index.js';
import { llvmProvesBound } from '../../support/llvm/answers.js';
import type { Llvm } from '../../support/llvm/opt.js';
import { trueBound } from '../../support/truths.js';
import { proveInType } from '../../support/z3.js';
import { type Score, withTruths } from './scores.js';

type Case = TermProblem & Pick<BoundsCase, 'lo' | 'hi'> & Partial<BoundsCase>;

export function freshBounds(seed: number, count: number): Promise<Case[]> {
  return withTruths(boundsProblems(seed, count), async ({ vars, expr }) => {
    const graph = new ExpressionGraph(vars);
    const lo = await trueBound(graph, graph.parse(expr), 'lo');
    const hi = await trueBound(graph, graph.parse(expr), 'hi');
    return lo === undefined || hi === undefined ? undefined : { lo, hi };
  });
}

const failures = (...proofs: (boolean | undefined)[]) =>
  proofs.includes(undefined) ? undefined : proofs.filter((isProved) => !isProved).length;

export async function scoreBounds(cases: readonly Case[], llvm: Llvm | undefined): Promise<Score[]> {
  const provesLo = llvm && llvmProvesBound(llvm, cases, 'lo');
  const provesHi = llvm && llvmProvesBound(llvm, cases, 'hi');
  const scores: Score[] = [];
  for (const [index, { family, vars, expr, lo, hi, llvmLo, llvmHi }] of cases.entries()) {
    const graph = new ExpressionGraph(vars);
    const node = graph.parse(expr);
    const type = new TypeInference(graph).intTypeOf(node);
    const { status } = await proveInType(graph, node, type, { timeoutMs: 5000 });
    const missed = failures(type.lo === lo, type.hi === hi);
    const answer = `${type} for ${lo}..${hi}`;
    scores.push({
      family,
      problem: `${JSON.stringify(vars)} ${expr}`,
      counts: {
        Bounds: 2,
        'We miss': missed,
        'LLVM misses': failures(provesLo?.[index], provesHi?.[index]),
        'LLVM, as filed': failures(llvmLo, llvmHi),
        'Only we miss':
          llvm && failures(type.lo === lo || !provesLo?.[index], type.hi === hi || !provesHi?.[index]),
        'Z3 timed out': status === 'unknown' || undefined,
      },
      wrong: status === 'refuted' || type.lo > lo || type.hi < hi ? answer : undefined,
      missed: missed ? answer : undefined,
    });
  }
  return scores;
}
