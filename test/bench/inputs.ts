/** Fresh inputs. The terms of one batch share a graph, as those of one function would. */
import { type Expression, ExpressionGraph, IntType } from 'latticework';
import type { TermProblem, Variables } from '../support/cases.js';
import { Random } from '../support/random.js';
import { ascending } from '../support/values.js';

/** Gives a problem variables of its own in the graph, and returns a parser of its terms. */
export function addProblem(
  graph: ExpressionGraph,
  vars: Variables,
  id: number,
): (text: string) => Expression {
  for (const [name, declaration] of Object.entries(vars)) graph.declare(`${name}_${id}`, declaration);
  const rename = (word: string) => (word in vars ? `${word}_${id}` : word);
  return (text) => graph.parse(text.replace(/\w+/g, rename));
}

export function termBatch(problems: readonly TermProblem[]): { graph: ExpressionGraph; roots: Expression[] } {
  const graph = new ExpressionGraph();
  return { graph, roots: problems.map(({ vars, expr }, id) => addProblem(graph, vars, id)(expr)) };
}

/** The index variables of an array's accesses. */
export interface Indices {
  count: number;
  declaration: string;
}

/** For each array, the 64-bit addresses of `length` four-byte elements `a[i + k]`, in a random order. */
export function arrayAddresses(seed: number, arrays: number, length: number, indices: Indices) {
  const [graph, random] = [new ExpressionGraph(), new Random(seed)];
  const names = [...'ijmn'.slice(0, indices.count)];
  const vars = { base: 'i64', ...Object.fromEntries(names.map((name) => [name, indices.declaration])) };
  const groups = Array.from({ length: arrays }, (_, id) => {
    const parse = addProblem(graph, vars, id);
    const first = random.int(1, 1000);
    const steps = random.shuffle(Array.from({ length }, (_, step) => first + step));
    return steps.map((step) => parse(`(add base (shl (sext i64 (add ${random.pick(names)} ${step})) 2))`));
  });
  return { graph, groups };
}

/** A 64-bit type: a constant, a signed or an unsigned range, or a range with known bits. */
function intType(random: Random): IntType {
  const ends = [random.integer('i64'), random.integer('i64')];
  const [lo, hi] = ends.sort(ascending) as [bigint, bigint];
  const [ulo, uhi] = ends.map((end) => BigInt.asUintN(64, end)).sort(ascending);
  const known = random.bits(64) & random.bits(64) & random.bits(64);
  const withBits = { lo, hi, zeros: known & ~lo, ones: known & lo };
  // Each choice holds `lo`, so none is empty.
  return IntType.of(
    'i64',
    random.pick([{ lo, hi: lo }, { lo, hi }, { lo, hi }, { ulo, uhi }, withBits]),
  ) as IntType;
}

export function intTypePairs(seed: number, count: number): [IntType, IntType][] {
  const random = new Random(seed);
  const types = Array.from({ length: 2000 }, () => intType(random));
  return Array.from({ length: count }, () => [random.pick(types), random.pick(types)]);
}
