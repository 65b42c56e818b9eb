// An AssemblyScript transform: asc main.ts -O3 --transform ./assemblyscript-transform.mjs -o main.wasm

import { Transform } from 'assemblyscript/transform';
import { optimizeModule } from 'latticework/binaryen';

export default class Latticework extends Transform {
  afterCompile(module) {
    const { binaryen } = this;
    // Transforms run before the compiler optimises, and our patterns only appear once accessors are inlined.
    binaryen.setOptimizeLevel(3);
    binaryen.setShrinkLevel(0);
    module.optimize();
    this.log(String(optimizeModule(binaryen, module)));
  }
}
