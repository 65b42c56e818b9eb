// Runs generated modules in V8 before and after optimisation.

import binaryen from 'binaryen';
import { optimizeModule } from 'latticework/binaryen';
import { Random } from '../support/random.js';
import { FUNCTION_COUNT, generateModule } from './generate.js';
import { instantiate, type Memory, parse, WebAssembly, withTrapsNeverHappen } from './wasm.js';

const CALLS_PER_FUNCTION = 16;
const NEAR_ENDS = [65520, 65527, 65529, 65531, 65532, 65533, 65534, 65535, 65536, 131069, -1, -2];
const NANS = { i32: [0x7f800001n, 0x7fc00000n], i64: [0x7ff0000000000001n, 0x7ff8000000000000n] };

type Exports = Record<`f${number}`, (...parameters: (number | bigint)[]) => number> & {
  memory: Memory;
  g: { value: number };
};

class Machine {
  private log: bigint[] = [];
  private readonly exports: Exports;

  constructor(bytes: Uint8Array) {
    this.exports = instantiate<Exports>(bytes, { env: { log: (value: bigint) => this.log.push(value) } });
    const memory = this.memory();
    for (let index = 1; index <= 64; index++) {
      memory[index] = index * 37;
      memory[memory.length - index] = index * 91;
    }
  }

  memory() {
    return Buffer.from(this.exports.memory.buffer);
  }

  /** Takes on the state of another, unless their memories differ in size. */
  copyFrom(other: Machine) {
    this.exports.g.value = other.exports.g.value;
    return other.memory().copy(this.memory()) === this.memory().length;
  }

  /** All that a call shows, but for memory. */
  call(index: number, parameters: (number | bigint)[]) {
    this.log = [];
    let outcome: string;
    try {
      outcome = `result ${this.exports[`f${index}`]?.(...parameters)}`;
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      outcome = `trap ${error.message}`;
    }
    return `${outcome}, global ${this.exports.g.value}, calls ${this.log}`;
  }
}

function drawParameters(random: Random) {
  const integer = (kind: 'i32' | 'i64') =>
    random.pick([
      BigInt(random.int(-2, 21)),
      random.integer(kind),
      random.integer(kind),
      random.pick(NANS[kind]),
    ]);
  const address = random.chance(0.3) ? random.pick(NEAR_ENDS) : random.int(0, 12);
  return [address, Number(integer('i32')), Number(integer('i32')), integer('i64'), integer('i64')];
}

/** Describes the first call on which two builds differ. A call that breaks the promise not to trap is let off. */
export function findDifference(
  before: Uint8Array,
  after: Uint8Array,
  seed: number,
  trapsNeverHappen = false,
) {
  const random = new Random(seed);
  const [original, optimized] = [new Machine(before), new Machine(after)];
  for (let call = 0; call < FUNCTION_COUNT * CALLS_PER_FUNCTION; call++) {
    const [index, parameters] = [call % FUNCTION_COUNT, drawParameters(random)];
    const name = `f${index}(${parameters})`;
    const expected = original.call(index, parameters);
    if (trapsNeverHappen && expected.startsWith('trap')) {
      // The original has run ahead: bring it back to the state of the other.
      if (!original.copyFrom(optimized)) return undefined;
      continue;
    }
    const actual = optimized.call(index, parameters);
    if (actual !== expected) return `${name}: expected ${expected}, got ${actual}`;
    if (!original.memory().equals(optimized.memory())) return `${name}: memory differs after ${expected}`;
  }
  return undefined;
}

/** Throws on the first module that goes wrong. Every fourth has the promise not to trap. Returns the rules' counts. */
export function checkGeneratedModules(firstSeed: number, count: number) {
  const tally: Record<string, number> = {};
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    const trapsNeverHappen = seed % 4 === 3;
    const module = parse(generateModule(seed));
    const before = module.emitBinary();
    const report = withTrapsNeverHappen(trapsNeverHappen, () => optimizeModule(binaryen, module));
    if (!module.validate()) throw new Error(`seed ${seed}: the module no longer validates`);
    const after = module.emitBinary();
    module.dispose();
    if (after.length > before.length) throw new Error(`seed ${seed}: the module has grown`);
    const difference = findDifference(before, after, seed, trapsNeverHappen);
    if (difference !== undefined) throw new Error(`seed ${seed}: ${difference}`);
    for (const [rule, times] of Object.entries({ ...report.rules, skipped: report.skipped.length })) {
      tally[rule] = (tally[rule] ?? 0) + times;
    }
  }
  return tally;
}
