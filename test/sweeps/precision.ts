/**
 * Our wrong and missed answers beside LLVM's, on the case files and on fresh cases that Z3 decides.
 *
 *     npm run sweep -- precision [bounds] [alias] [min-max] [--seed 1] [--count 200] [--misses 5]
 */
import { parseArgs } from 'node:util';
import { aliasCases, boundsCases, minMaxCases } from '../support/cases.js';
import { minMaxProblems } from '../support/generators/index.js';
import { Llvm } from '../support/llvm/opt.js';
import { freshAlias, scoreAlias } from './precision/alias.js';
import { freshBounds, scoreBounds } from './precision/bounds.js';
import { scoreMinMax } from './precision/min-max.js';
import { printScores, type Score } from './precision/scores.js';

const { values, positionals: topics } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    count: { type: 'string', default: '200' },
    misses: { type: 'string', default: '5' },
  },
});
const [seed, count, missesShown] = [Number(values.seed), Number(values.count), Number(values.misses)];
const llvm = Llvm.find();
if (llvm) console.log(`Beside LLVM ${llvm.version}.`);

async function sweep<Case>(
  topic: string,
  filed: () => Case[],
  fresh: (seed: number, count: number) => Case[] | Promise<Case[]>,
  score: (cases: readonly Case[], llvm: Llvm | undefined) => Promise<Score[]>,
): Promise<void> {
  if (topics.length > 0 && !topics.includes(topic)) return;
  printScores(`${topic}.jsonl`, await score(filed(), llvm), missesShown);
  printScores(
    `${topic}: fresh cases of seed ${seed}`,
    await score(await fresh(seed, count), llvm),
    missesShown,
  );
}

await sweep('bounds', boundsCases, freshBounds, scoreBounds);
await sweep('alias', aliasCases, freshAlias, scoreAlias);
await sweep('min-max', minMaxCases, minMaxProblems, scoreMinMax);
