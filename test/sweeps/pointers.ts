// The generated checks of test/linear and test/mem-pointer on many more seeds.
// Usage: npm run sweep -- pointers [seeds] [first seed] [word in the names of the checks]

import { checkOrder } from '../linear/exhaustive.js';
import { checkProgram } from '../linear/programs.js';
import { checkAliasing } from '../mem-pointer/exhaustive.js';
import { checkHistory } from '../mem-pointer/history.js';
import { checkLoop } from '../mem-pointer/loop-model.js';

const [count = 20_000, first = 1_000_000] = process.argv.slice(2, 4).map(Number);
const word = process.argv[4] ?? '';
const checks = {
  order: (seed) => checkOrder(seed, 3 + (seed % 2)),
  'order at other widths': (seed) => checkOrder(seed, [1, 2, 7, 32, 63, 64][seed % 6]),
  programs: (seed) => checkProgram(seed),
  aliasing: (seed) => checkAliasing(seed, 3, 5 + (seed % 3)),
  'aliasing at one width': (seed) => checkAliasing(seed, 4, 4),
  'aliasing with offsets': (seed) => checkAliasing(seed, 3, 6, 'offset'),
  'aliasing in bounds': (seed) => checkAliasing(seed, 3, 6, 'inBounds'),
  'aliasing of references': (seed) => checkAliasing(seed, 3, seed % 2 === 0 ? 5 : 64, 'references'),
  'aliasing at 64 bits': (seed) =>
    checkAliasing(seed, [1, 32, 63, 64][seed % 4], 64, ['plain', 'offset', 'inBounds'][seed % 3]),
  'edits and order of queries': (seed) => checkHistory(seed),
  loops: (seed) => checkLoop(seed),
  'awkward loops': (seed) => checkLoop(seed, true),
};

for (const [name, check] of Object.entries(checks)) {
  if (!name.includes(word)) continue;
  const totals = { wrong: 0 };
  for (let seed = first; seed < first + count; seed++) {
    const { wrong, ...counts } = check(seed);
    if (wrong.length > 0 && totals.wrong++ < 5) console.log(wrong[0]);
    for (const [key, value] of Object.entries(counts)) totals[key] = (totals[key] ?? 0) + value;
  }
  console.log(name, totals);
  if (totals.wrong > 0) process.exitCode = 1;
}
