// Runs generated modules in V8 before and after optimizeModule: npm run sweep -- wasm-fuzz [count] [first seed]

import { checkGeneratedModules } from '../binaryen/differential.js';

const [count = 5000, firstSeed = 0] = process.argv.slice(2).map(Number);
const tally = checkGeneratedModules(firstSeed, count);
console.log(`${count} modules, no difference`);
for (const what of Object.keys(tally).sort()) console.log(`${what}: ${tally[what]}`);
