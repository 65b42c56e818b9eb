// Executes generated runs before and after their merge plans: npm run sweep -- merge [count] [first seed]

import { checkScenarios } from '../merge/check.js';

const [count = 100_000, firstSeed = 0] = process.argv.slice(2).map(Number);
const tally = checkScenarios(firstSeed, count);
console.log(`${count} runs, no difference`);
for (const what of Object.keys(tally).sort()) console.log(`${what}: ${tally[what]}`);
