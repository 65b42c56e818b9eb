/** LLVM's half of each comparison. Every function gives CPU nanoseconds. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Expression, ExpressionGraph, IntType } from 'latticework';
import { LlvmFunction, llvmModule } from '../support/llvm/ir.js';
import type { Llvm } from '../support/llvm/opt.js';
import { variablesOf } from '../support/terms.js';
import { scratchDirectory } from './scratch.js';

/** One BasicAA query, among all pairs of each group. SCCP first marks, untimed, the sums that cannot wrap. */
export function timeAliasQuery(llvm: Llvm, graph: ExpressionGraph, groups: readonly Expression[][]): number {
  const functions = groups.map((addresses, index) => {
    const code = new LlvmFunction(graph);
    for (const address of addresses) code.statement(`store i32 0, ${code.typedPointer(address)}`);
    return code.define(`f${index}`);
  });
  const queries = groups.reduce((sum, { length }) => sum + (length * (length - 1)) / 2, 0);
  return llvm.timePass(llvmModule(functions), 'sccp,aa-eval', 'AAEvaluator') / queries;
}

/** A pass on one term. All terms are in one function, and the stores that keep them alive are not counted. */
export function timeTerm(
  llvm: Llvm,
  graph: ExpressionGraph,
  roots: readonly Expression[],
  pass: { pipeline: string; name: string },
): number {
  const timeStoring = (nodes: readonly Expression[]) => {
    const code = new LlvmFunction(graph);
    const sink = code.parameter('ptr');
    for (const node of nodes) code.statement(`store volatile ${code.typedValue(node)}, ptr ${sink}`);
    return llvm.timePass(llvmModule([code.define('f')]), pass.pipeline, pass.name);
  };
  const bareVariables = roots.flatMap((root) => variablesOf(graph, [root]).slice(0, 1));
  return (timeStoring(roots) - timeStoring(bareVariables)) / roots.length;
}

/** Compiles lattice.cpp against LLVM. Undefined, after printing why, without g++ or LLVM's headers. */
export function compileLattice(llvm: Llvm): string | undefined {
  const program = join(scratchDirectory(), 'lattice');
  try {
    const flags = [
      ...['-O2', '-DNDEBUG', ...llvm.config('--cxxflags')],
      ...llvm.config('--ldflags', '--libs', '--link-shared'),
      `-Wl,-rpath,${llvm.config('--libdir')}`,
    ];
    execFileSync('g++', [join(import.meta.dirname, 'lattice.cpp'), ...flags, '-o', program], {
      stdio: 'pipe',
    });
    return program;
  } catch (error) {
    console.log(`No comparison with LLVM's classes, which needs g++ and LLVM's headers: ${error}`);
    return undefined;
  }
}

/** One `meet`, `join` or `add` of the compiled program, on the same operands as ours. */
export function timeLattice(
  program: string,
  operation: string,
  pairs: readonly [IntType, IntType][],
): number {
  const lines = pairs.flat().map(({ lo, hi, ulo, uhi, zeros, ones }) => {
    return [lo, hi, ulo, uhi, zeros, ones].map((field) => BigInt.asUintN(64, field)).join(' ');
  });
  return Number(execFileSync(program, [operation], { input: lines.join('\n'), encoding: 'utf8' }));
}
