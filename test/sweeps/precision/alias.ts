import { ExpressionGraph, MemPointerParser } from 'latticework';
import type { AliasCase, AliasProblem, AliasTruth } from '../../support/cases.js';
import { aliasProblems } from '../../support/generators/index.js';
import { llvmFindsDistance, llvmProvesDisjoint } from '../../support/llvm/answers.js';
import type { Llvm } from '../../support/llvm/opt.js';
import { trueAliasing } from '../../support/truths.js';
import { type Score, withTruths } from './scores.js';

type Case = AliasProblem & AliasTruth & Partial<AliasCase>;

function parseAccesses({ vars, p, q, sizeP, sizeQ }: AliasProblem) {
  const graph = new ExpressionGraph(vars);
  return { graph, p: { address: graph.parse(p), size: sizeP }, q: { address: graph.parse(q), size: sizeQ } };
}

export function freshAlias(seed: number, count: number): Promise<Case[]> {
  return withTruths(aliasProblems(seed, count), (problem) => {
    const { graph, p, q } = parseAccesses(problem);
    return trueAliasing(graph, p, q);
  });
}

function ourAnswer(problem: AliasProblem): AliasTruth {
  const { graph, p, q } = parseAccesses(problem);
  const parser = new MemPointerParser(graph);
  const [first, second] = [parser.parse(p), parser.parse(q)];
  return { distance: first.distanceTo(second), disjoint: first.neverOverlaps(second) };
}

const show = ({ distance, disjoint }: AliasTruth) => `distance ${distance}, disjoint ${disjoint}`;
const misses = (isTrue: boolean, isFound: boolean | undefined) =>
  isFound === undefined ? undefined : isTrue && !isFound;

export async function scoreAlias(cases: readonly Case[], llvm: Llvm | undefined): Promise<Score[]> {
  const findsDistance = llvm && llvmFindsDistance(llvm, cases);
  const provesDisjoint = llvm && llvmProvesDisjoint(llvm, cases);
  return cases.map((each, index) => {
    const ours = ourAnswer(each);
    const isFixed = each.distance !== undefined;
    const isWrong = (ours.distance ?? each.distance) !== each.distance || (ours.disjoint && !each.disjoint);
    const answer = `${show(ours)} for ${show(each)}`;
    return {
      family: each.family,
      problem: `${JSON.stringify(each.vars)} ${each.sizeP} at ${each.p}, ${each.sizeQ} at ${each.q}`,
      counts: {
        Distances: isFixed,
        'We miss': misses(isFixed, ours.distance !== undefined),
        'LLVM misses': misses(isFixed, findsDistance?.[index]),
        'LLVM, as filed': misses(isFixed, each.llvmDistance),
        'Disjoint pairs': each.disjoint,
        'Pairs we miss': misses(each.disjoint, ours.disjoint),
        'Pairs LLVM misses': misses(each.disjoint, provesDisjoint?.[index]),
        'Pairs, as filed': misses(each.disjoint, each.llvmDisjoint),
      },
      wrong: isWrong ? answer : undefined,
      missed: !isWrong && show(ours) !== show(each) ? answer : undefined,
    };
  });
}
