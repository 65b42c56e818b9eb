// Optimises eight real modules and compares their workloads' output: npm run sweep -- wasm-modules [name ...]

import binaryen from 'binaryen';
import { optimizeModule } from 'latticework/binaryen';
import { bytesOf, MODULE_NAMES, runWorkload } from '../binaryen/real-modules.js';
import { read, withTrapsNeverHappen } from '../binaryen/wasm.js';

const chosen = process.argv.slice(2);
for (const name of MODULE_NAMES.filter((each) => chosen.length === 0 || chosen.includes(each))) {
  const expected = runWorkload(name);
  for (const trapsNeverHappen of [false, true]) {
    const title = trapsNeverHappen ? `${name}, traps never happen` : name;
    const module = read(bytesOf(name));
    const report = withTrapsNeverHappen(trapsNeverHappen, () => optimizeModule(binaryen, module));
    if (!module.validate()) throw new Error(`${title}: the module no longer validates`);
    const actual = runWorkload(name, module.emitBinary());
    if (actual !== expected) throw new Error(`${title}: expected ${expected}, got ${actual}`);
    console.log(`${title}: same output (${actual.split(',')[0]}), ${report}`);
    module.dispose();
  }
}
