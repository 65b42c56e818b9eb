import {
  type Api,
  type Binaryen,
  type BinaryenModule,
  checkArguments,
  type ModuleApi,
  type Ref,
} from './api.js';
import { type Layout, layoutsOf } from './layouts.js';
import { type NumberKind, Operators } from './operators.js';

const PAGE_SIZE = 65536;

/** The module's one memory, which is 32-bit and not shared. */
export interface PlainMemory {
  /** A size that divides the memory's. */
  readonly pageSize: number;
  /** How many bytes it always has. */
  readonly leastSize: number;
  /** Whether one run of accesses may touch both the last address and address 0. */
  readonly validAtBothEnds: boolean;
}

/** A module, the copy of binaryen.js that it belongs to, and what holds for all its functions. */
export class Host {
  readonly api: Api;
  readonly module: ModuleApi;
  readonly layouts: ReadonlyMap<number | undefined, Layout>;
  readonly operators: Operators;
  readonly trapsNeverHappen: boolean;
  /** Undefined where we leave all accesses alone. */
  readonly memory: PlainMemory | undefined;

  constructor(binaryen: Binaryen, module: BinaryenModule) {
    [this.api, this.module] = checkArguments(binaryen, module);
    this.layouts = layoutsOf(this.api);
    this.operators = new Operators(this.api);
    this.trapsNeverHappen = Boolean(this.api.getTrapsNeverHappen());
    this.memory = this.findPlainMemory();
  }

  kindOf(type: Ref): NumberKind | 'other' {
    const { api } = this;
    if (type === api.i32) return 'i32';
    if (type === api.i64) return 'i64';
    if (type === api.f32) return 'f32';
    return type === api.f64 ? 'f64' : 'other';
  }

  /** The functions that have a body. */
  functions(): Ref[] {
    const { api, module } = this;
    const all = Array.from({ length: module.getNumFunctions() }, (_, index) =>
      module.getFunctionByIndex(index),
    );
    return all.filter((func) => api.Function.getBody(func) !== 0);
  }

  // binaryen.js tells neither which memory an access goes to nor the high half of a 64-bit offset.
  private findPlainMemory(): PlainMemory | undefined {
    const { api, module } = this;
    if (!module.hasMemory()) return undefined;
    // Nor does it count memories, but it fills in an omitted name only if there is exactly one.
    if (api.emitText(module.memory.size()).includes('$""')) return undefined;
    const { initial, max = PAGE_SIZE, shared, is64 } = module.getMemoryInfo();
    if (shared || is64) return undefined;
    const pageSize = module.getFeatures() & api.Features.CustomPageSizes ? 1 : PAGE_SIZE;
    const avoidsZero = this.trapsNeverHappen && api.getLowMemoryUnused();
    const mayBeFull = max >>> 0 >= PAGE_SIZE;
    return { pageSize, leastSize: (initial >>> 0) * pageSize, validAtBothEnds: mayBeFull && !avoidsZero };
  }
}
