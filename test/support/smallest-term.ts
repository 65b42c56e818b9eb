/** A search for the smallest min/max term equal to a given one, to judge the simplifier on fresh cases. */
import type { Expression, ExpressionGraph, Op, Value } from 'latticework';
import { oracleFor, oracleOp } from './oracle.js';
import { Random } from './random.js';
import { countOps, postOrder } from './terms.js';
import type { Assignment } from './values.js';
import { proveEqual } from './z3.js';

const MOST_OPS = 4;
const SAMPLES = 64;

/** A min/max term always equals one of its atoms: `choices` says which, on each sample. */
interface Candidate {
  choices: number[];
  build(): Expression;
}

/** The operations of the families that the term uses. A select in these cases spells a signed min or max. */
function opsFor(nodes: readonly Expression[]): Op[] {
  const families: Op[][] = [
    ['smin', 'smax'],
    ['umin', 'umax'],
    ['fmin', 'fmax'],
    ['fminnum', 'fmaxnum'],
  ];
  const used: Op[] = nodes.map(({ op }) => (op === 'select' ? 'smin' : op));
  return families.filter((family) => family.some((op) => used.includes(op))).flat();
}

/** The trees over the term's atoms that agree with it on the samples, smallest first. */
function* lookalikes(
  graph: ExpressionGraph,
  root: Expression,
  samples: readonly Assignment<Expression>[],
  mostOps: number,
): Generator<Expression> {
  const nodes = postOrder(graph, [root]);
  const atoms = nodes.filter(({ op }) => op === 'opaque' || op === 'const' || op === 'add');
  const oracles = atoms.map((atom) => oracleFor(graph, atom));
  const rows = samples.map((sample) => oracles.map((oracle) => oracle(sample)));
  const choice = (sample: number, value: Value | undefined) =>
    rows[sample]?.findIndex((each) => Object.is(each, value)) ?? -1;
  const choicesOf = (node: Expression) =>
    samples.map(oracleFor(graph, node)).map((value, sample) => choice(sample, value));
  const tables = opsFor(nodes).map((op) => ({
    op,
    table: rows.map((row, sample) =>
      row.map((a) => row.map((b) => choice(sample, oracleOp(op, root.kind, [a, b])))),
    ),
  }));

  function* ofSize(size: number): Generator<Candidate> {
    if (size === 0) yield* atoms.map((atom) => ({ choices: choicesOf(atom), build: () => atom }));
    for (let leftSize = 0; 2 * leftSize < size; leftSize++) {
      for (const left of bySize[leftSize] ?? []) {
        for (const right of bySize[size - 1 - leftSize] ?? []) {
          yield* tables.map(({ op, table }) => ({
            choices: left.choices.map((a, sample) => table[sample]?.[a]?.[right.choices[sample] ?? 0] ?? 0),
            build: () => graph.make(op, root.kind, [left.build(), right.build()]),
          }));
        }
      }
    }
  }

  const [wanted, seen, bySize] = [choicesOf(root).join(), new Set<string>(), [] as Candidate[][]];
  for (let size = 0; size <= mostOps; size++) {
    const fresh: Candidate[] = [];
    for (const candidate of ofSize(size)) {
      const key = candidate.choices.join();
      if (key === wanted) yield candidate.build();
      if (!seen.has(key)) fresh.push(candidate);
      seen.add(key);
    }
    bySize.push(fresh);
  }
}

/** A term that Z3 proves equal and that has fewer than `ops` operations, if the search finds one. */
export async function findSmallerTerm(
  graph: ExpressionGraph,
  root: Expression,
  ops: number,
): Promise<Expression | undefined> {
  const random = new Random(1);
  const samples = Array.from({ length: SAMPLES }, () => random.assignment(graph, [root]));
  for (;;) {
    const found = firstSmaller(graph, lookalikes(graph, root, samples, Math.min(ops - 1, MOST_OPS)), ops);
    if (found === undefined) return undefined;
    const verdict = await proveEqual(graph, root, found, { timeoutMs: 5000 });
    if (verdict.status !== 'refuted') return verdict.status === 'proved' ? found : undefined;
    samples.push(verdict.witness);
  }
}

function firstSmaller(
  graph: ExpressionGraph,
  terms: Iterable<Expression>,
  ops: number,
): Expression | undefined {
  for (const term of terms) if (countOps(graph, term) < ops) return term;
  return undefined;
}
