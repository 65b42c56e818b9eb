/** Checks what conditions tell of the operands of each operation. The argument is the number of tries. */
import { findLostValue, SHAPES } from '../inference/backward.js';
import { Random } from '../support/random.js';

const tries = Number(process.argv[2] ?? 2000);
const random = new Random(2);
const faults = SHAPES.flatMap((shape) =>
  Array.from({ length: tries }, () => findLostValue(shape, random) ?? []).flat(),
);
for (const fault of faults) console.log(fault);
console.log(`${SHAPES.length * tries} conditions, ${faults.length} with a fault`);
if (faults.length > 0) process.exitCode = 1;
