/** Checks the inference on generated programs. The arguments are their number and the first seed. */
import { checkAgainstFresh, checkEdits, checkRuns } from '../inference/program-checks.js';
import { randomProgram } from '../inference/programs.js';
import { Random } from '../support/random.js';

const [count = 2000, firstSeed = 1] = process.argv.slice(2).map(Number);
const totals = { nodes: 0, values: 0, faulty: 0 };
for (let seed = firstSeed; seed < firstSeed + count; seed++) {
  const random = new Random(seed);
  const program = randomProgram(random);
  const { faults, observed } = checkRuns(program, random);
  const [fault] = [...faults, ...checkAgainstFresh(program, random), ...checkEdits(program, random)];
  totals.nodes += program.graph.nodes.length;
  totals.values += observed;
  if (fault === undefined) continue;
  console.log(`seed ${seed}: ${fault}`);
  totals.faulty++;
  process.exitCode = 1;
}
console.log(
  `${count} programs, ${totals.nodes} nodes, ${totals.values} values, ${totals.faulty} with a fault`,
);
