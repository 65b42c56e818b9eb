// Checks random terms on all values at small widths, then looks for needless operations in fresh terms
// like those of min-max.jsonl. Arguments: [random terms] [fresh terms] [seed].
import { ExpressionGraph, MinMaxSimplifier } from 'latticework';
import { checkRandomTerm } from '../min-max/trials.js';
import { minMaxProblems } from '../support/generators/index.js';
import { Random } from '../support/random.js';
import { findSmallerTerm } from '../support/smallest-term.js';
import { countOps } from '../support/terms.js';
import { proveEqual } from '../support/z3.js';

const [randomTerms = 100_000, freshTerms = 700, seed = 1] = process.argv.slice(2).map(Number);

const random = new Random(seed);
let changed = 0;
for (let count = 0; count < randomTerms; count++) if (checkRandomTerm(random)) changed++;
console.log(`${randomTerms} random terms are right; ${changed} of them changed`);

const totals = { before: 0, after: 0, needless: 0, proved: 0, unknown: 0, refuted: 0 };
for (const { vars, expr } of minMaxProblems(seed, freshTerms)) {
  const graph = new ExpressionGraph(vars);
  const original = graph.parse(expr);
  const result = new MinMaxSimplifier(graph).simplify(original);
  const after = countOps(graph, result);
  const smaller = await findSmallerTerm(graph, original, after);
  if (smaller !== undefined) console.log(`${JSON.stringify(vars)} ${result} could be ${smaller}`);
  totals.before += countOps(graph, original);
  totals.after += after;
  totals.needless += after - countOps(graph, smaller ?? result);
  totals[(await proveEqual(graph, original, result)).status]++;
}
console.log(totals);
process.exitCode = totals.refuted > 0 ? 1 : 0;
