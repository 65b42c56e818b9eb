/** What LLVM can tell of the problems in the case files: the best answer of the ways of asking it. */
import { type Expression, ExpressionGraph } from 'latticework';
import type { AliasProblem, TermProblem, Variables } from '../cases.js';
import { LlvmFunction, llvmModule } from './ir.js';
import type { Llvm } from './opt.js';

type Write<Problem> = (code: LlvmFunction<Expression>, graph: ExpressionGraph, problem: Problem) => string;

/** A module with the function `f0`, `f1`, ... for each problem. `write` gives the function's result. */
function moduleFor<Problem extends { vars: Variables }>(
  problems: readonly Problem[],
  write: Write<Problem>,
): string {
  const functions = problems.map((problem, index) => {
    const graph = new ExpressionGraph(problem.vars);
    const code = new LlvmFunction(graph);
    return code.define(`f${index}`, write(code, graph, problem));
  });
  return llvmModule(functions);
}

/** The instructions that `-O2` leaves of each function, its `ret` included. */
function optimize(llvm: Llvm, module: string): string[][] {
  const bodies = llvm.opt(module, ['-O2', '-S']).stdout.matchAll(/^define .*\n([^}]*)\n}/gm);
  return Array.from(bodies, ([, body = '']) => body.split('\n').map((line) => line.trim()));
}

const returnsTrue = (body: readonly string[]) => body.at(-1) === 'ret i1 true';
const returnsConstant = (body: readonly string[]) => /^ret i\d+ -?\d+$/.test(body.at(-1) ?? '');

/** How many operations `-O2` leaves of each term. */
export function llvmOps(llvm: Llvm, problems: readonly TermProblem[]): number[] {
  const module = moduleFor(problems, (code, graph, { expr }) => code.typedValue(graph.parse(expr)));
  return optimize(llvm, module).map((body) => body.length - 1);
}

/** Whether `-O2` proves the true lower, or upper, bound of each term. */
export function llvmProvesBound(
  llvm: Llvm,
  cases: readonly (TermProblem & { lo: bigint; hi: bigint })[],
  side: 'lo' | 'hi',
): boolean[] {
  const module = moduleFor(cases, (code, graph, each) => {
    const value = code.typedValue(graph.parse(each.expr));
    return `i1 ${code.instruction(`icmp ${side === 'lo' ? 'sge' : 'sle'} ${value}, ${each[side]}`)}`;
  });
  return optimize(llvm, module).map(returnsTrue);
}

function writeDistance(
  code: LlvmFunction<Expression>,
  graph: ExpressionGraph,
  from: string,
  to: string,
): string {
  const [start, end] = [graph.parse(from), graph.parse(to)];
  return `${end.kind} ${code.instruction(`sub ${code.typedValue(end)}, ${code.value(start)}`)}`;
}

/** Whether `-O2` or scalar evolution finds each q - p to be constant. */
export function llvmFindsDistance(llvm: Llvm, problems: readonly AliasProblem[]): boolean[] {
  const module = moduleFor(problems, (code, graph, { p, q }) => writeDistance(code, graph, p, q));
  const tidyings = ['', 'instcombine<no-verify-fixpoint>,', 'sccp,instcombine<no-verify-fixpoint>,'];
  const reports = tidyings.map((tidying) => {
    const { stderr } = llvm.opt(module, [`-passes=${tidying}print<scalar-evolution>`, '-disable-output']);
    return stderr.split('Classifying expressions').slice(1);
  });
  // The difference is the last instruction of its function.
  const endsInConstant = (report = '') => /^--> +-?\d+ /.test(report.slice(report.lastIndexOf('-->')));
  return optimize(llvm, module).map(
    (body, index) => returnsConstant(body) || reports.some((report) => endsInConstant(report[index])),
  );
}

/** Whether each pair is disjoint by `-O2`, or by BasicAA or scalar evolution after it has tidied the code. */
export function llvmProvesDisjoint(llvm: Llvm, problems: readonly AliasProblem[]): boolean[] {
  const tests = moduleFor(problems, (code, graph, { p, q, sizeP, sizeQ }) => {
    const after = code.instruction(`icmp uge ${writeDistance(code, graph, p, q)}, ${sizeP}`);
    const before = code.instruction(`icmp uge ${writeDistance(code, graph, q, p)}, ${sizeQ}`);
    return `i1 ${code.instruction(`and i1 ${after}, ${before}`)}`;
  });
  const accesses = moduleFor(problems, (code, graph, { p, q, sizeP, sizeQ }) => {
    code.instruction(`load volatile i${8 * sizeP}, ${code.typedPointer(graph.parse(p))}, align 1`);
    code.instruction(`load volatile i${8 * sizeQ}, ${code.typedPointer(graph.parse(q))}, align 1`);
    return 'void';
  });
  const reports = ['aa-eval', 'default<O2>,function(aa-eval)'].map((passes) => {
    const flags = [
      `-passes=${passes}`,
      '-aa-pipeline=basic-aa,scev-aa',
      '-print-no-aliases',
      '-disable-output',
    ];
    return llvm.opt(accesses, flags).stderr.split('Function: ').slice(1);
  });
  const isNoAlias = (index: number) => reports.some((report) => report[index]?.includes('NoAlias:'));
  return optimize(llvm, tests).map((body, index) => returnsTrue(body) || isNoAlias(index));
}
