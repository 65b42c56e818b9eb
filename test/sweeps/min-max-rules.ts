// Proves every variant of every pattern rule at 32 and 64 bits. Arguments: [seconds a proof] [first rule].
import { patternRules, variantsOf } from '../min-max/rule-instances.js';
import { proveVariant } from '../min-max/rule-proofs.js';

const [seconds = '10', first] = process.argv.slice(2);
const rules = patternRules();
const totals = { proved: 0, unknown: 0, refuted: 0 };
for (const rule of rules.slice(
  Math.max(
    0,
    rules.findIndex(({ name }) => name === first),
  ),
)) {
  for (const bits of [32, 64]) {
    for (const variant of variantsOf(rule)) {
      const status = await proveVariant(variant, bits, Number(seconds) * 1000);
      totals[status]++;
      if (status !== 'proved') console.log(`${rule.name}, ${variant.order}, ${bits} bits: ${status}`);
    }
  }
}
console.log(totals);
process.exitCode = totals.refuted > 0 ? 1 : 0;
