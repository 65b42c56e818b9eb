// Reference types against plain sets, over many generated hierarchies: npm run sweep -- references [count]

import { checkAgainstSets } from '../type/reference-sets.js';

const TYPES = 50;
const hierarchies = Number(process.argv[2] ?? 100);
const results = Array.from({ length: hierarchies }, (_, seed) => checkAgainstSets(seed, TYPES));
const wrong = results.flatMap((result) => result.wrong);
const sets = results.reduce((sum, result) => sum + result.sets, 0);

for (const line of wrong.slice(0, 10)) console.log(line);
console.log(
  `${hierarchies} hierarchies, ${hierarchies * TYPES ** 2} pairs, ${sets} sets: ${wrong.length} wrong`,
);
process.exitCode = wrong.length === 0 ? 0 : 1;
