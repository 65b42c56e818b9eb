// The exhaustive checks of test/linear and test/mem-pointer on many more seeds.
// Usage: npm run sweep -- pointers [seeds] [first seed]

import { checkOrder } from '../linear/exhaustive.js';
import { checkAliasing } from '../mem-pointer/exhaustive.js';
import { checkLoop } from '../mem-pointer/loop-model.js';

const [count = 20_000, first = 1_000_000] = process.argv.slice(2).map(Number);
const checks = {
  order: (seed) => checkOrder(seed, 3 + (seed % 2)),
  aliasing: (seed) => checkAliasing(seed, 3, 5 + (seed % 3)),
  'aliasing at one width': (seed) => checkAliasing(seed, 4, 4),
  'aliasing with offsets': (seed) => checkAliasing(seed, 3, 6, 'offset'),
  'aliasing in bounds': (seed) => checkAliasing(seed, 3, 6, 'inBounds'),
  loops: (seed) => checkLoop(seed),
};

for (const [name, check] of Object.entries(checks)) {
  const totals = { wrong: 0 };
  for (let seed = first; seed < first + count; seed++) {
    const { wrong, ...counts } = check(seed);
    if (wrong.length > 0 && totals.wrong++ < 5) console.log(wrong[0]);
    for (const [key, value] of Object.entries(counts)) totals[key] = (totals[key] ?? 0) + value;
  }
  console.log(name, totals);
  if (totals.wrong > 0) process.exitCode = 1;
}
