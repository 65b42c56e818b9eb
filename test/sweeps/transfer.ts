/**
 * Checks the transfer functions on all four-bit types, printing each one's share of optimal results,
 * and then on many wide samples. An argument keeps only the subjects whose name matches it.
 */
import { survey } from '../inference/transfer/exhaustive.js';
import { findFault } from '../inference/transfer/sampled.js';
import { floatSubjects, integerSubjects, type Subject, subject } from '../inference/transfer/subjects.js';
import { Random } from '../support/random.js';

const CHAINS = 2000;
const LEAST_OPTIMAL_SHARE: Record<string, number> = {
  'add i4 i4 -> i4': 0.976,
  'sub i4 i4 -> i4': 0.976,
  'and i4 i4 -> i4': 1,
  'or i4 i4 -> i4': 1,
  'xor i4 i4 -> i4': 0.998,
};
const wanted = new RegExp(process.argv[2] ?? '');
const isWanted = ({ name }: Subject) => wanted.test(name);

function reportFault(name: string, fault: string): void {
  console.log(`${name}: ${fault}`);
  process.exitCode = 1;
}

const narrow = [
  ...integerSubjects('i4', ['i2']),
  subject('sext', 'i4', ['i3']),
  subject('zext', 'i4', ['i3']),
];
for (const each of narrow.filter(isWanted)) {
  const { fault, optimalShare } = survey(each);
  if (fault !== undefined) reportFault(each.name, fault);
  else console.log(`${each.name.padEnd(40)} ${(100 * optimalShare).toFixed(2).padStart(6)}% optimal`);
  if (optimalShare < (LEAST_OPTIMAL_SHARE[each.name] ?? 0)) reportFault(each.name, 'too loose');
}

const wide = [
  ...(['i8', 'i32', 'i63', 'i64'] as const).flatMap((kind) => integerSubjects(kind, ['i5', 'i32', 'i64'])),
  ...floatSubjects('f32'),
  ...floatSubjects('f64'),
].filter(isWanted);
for (const each of wide) {
  const fault = findFault(each, new Random(1), CHAINS);
  if (fault !== undefined) reportFault(each.name, fault);
}
console.log(`sampled ${wide.length} wide subjects on ${CHAINS} chains of types each`);
