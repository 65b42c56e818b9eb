/** Random terms over every operation, plain and in views. The argument is the number of graphs. */
import { findValueOutsideType } from '../inference/mixed-terms.js';
import { Random } from '../support/random.js';

const graphs = Number(process.argv[2] ?? 5000);
let faults = 0;
for (let seed = 0; seed < graphs; seed++) {
  const fault = findValueOutsideType(new Random(seed));
  if (fault === undefined) continue;
  faults++;
  console.log(`seed ${seed}: ${fault}`);
}
console.log(`${graphs} graphs, ${faults} with a value outside its type`);
if (faults > 0) process.exitCode = 1;
