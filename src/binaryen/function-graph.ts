import type { GraphBuilder } from '../graph/graph.js';
import type { Op } from '../graph/op.js';
import { mistake } from '../internal/arguments.js';
import type { Kind } from '../internal/kind.js';
import type { Access } from '../mem-pointer/index.js';
import type { Type } from '../type/index.js';
import { analyze } from './analysis/analyze.js';
import { accessOf, findStoreRuns } from './analysis/store-runs.js';
import type { Value, Values, WasmValue } from './analysis/values.js';
import type { Binaryen, BinaryenModule } from './ir/api.js';
import type { Body } from './ir/body.js';
import { Host } from './ir/host.js';
import { type Instruction, walk } from './ir/instruction.js';
import { readBody, UnknownControlFlowError } from './ir/read.js';

/**
 * One function of a binaryen.js module as a graph of values, for any analysis of the library.
 *
 * Two expressions have one value only if they compute the same: reads of a local with no assignment between
 * them, or loads with no write between them. Where paths meet there are phis, and after a branch there are pi
 * nodes. The graph is a snapshot: building nodes in it never changes the module.
 */
export class FunctionGraph implements GraphBuilder<WasmValue> {
  /** The function's name in the module. */
  readonly name: string;
  /** The value of each expression that has one and can be reached, by handle, in the order of evaluation. */
  readonly values: ReadonlyMap<number, WasmValue>;
  /** The runs of two or more stores with only loads, arithmetic and assignments to locals between them. */
  readonly storeRuns: readonly (readonly Access<WasmValue>[])[];
  /** Comparisons give an `i32`. */
  readonly conditionKind: Kind = 'i32';
  readonly #graph: Values;

  private constructor(body: Body) {
    const values = new Map<number, Value>();
    const storeRuns: Access<Value>[][] = [];
    this.#graph = analyze(body).values;
    walk(body.root.child(0), {
      enter: ({ notes }: Instruction): boolean => notes !== undefined,
      leave(instruction: Instruction): void {
        const { ref, notes, opcode } = instruction;
        if (notes?.value && notes.after) values.set(ref, notes.after.scope.refine(notes.value));
        for (const run of opcode === 'block' ? findStoreRuns(instruction) : []) {
          const statements = run.map((position) => instruction.child(position));
          storeRuns.push(statements.filter((statement) => statement.opcode === 'store').map(accessOf));
        }
      },
    });
    this.name = body.name;
    this.values = values;
    this.storeRuns = storeRuns;
  }

  /** The graph of the function with this name. It may throw an {@link UnknownControlFlowError}. */
  static of(binaryen: Binaryen, module: BinaryenModule, name: string): FunctionGraph {
    const host = new Host(binaryen, module);
    const func = typeof name === 'string' ? host.module.getFunction(name) : 0;
    if (func !== 0 && host.api.Function.getBody(func) !== 0) return new FunctionGraph(readBody(host, func));
    throw new RangeError(mistake('name', 'that of a function with a body', name));
  }

  /** The graphs of all functions that have a body and whose control flow is known, one at a time. */
  static *all(binaryen: Binaryen, module: BinaryenModule): IterableIterator<FunctionGraph> {
    const host = new Host(binaryen, module);
    for (const func of host.functions()) {
      try {
        yield new FunctionGraph(readBody(host, func));
      } catch (error) {
        if (!(error instanceof UnknownControlFlowError)) throw error;
      }
    }
  }

  /** Parameters, loads, calls, NaN constants and all unknown instructions are `opaque`. */
  op(node: WasmValue): Op {
    return node.op;
  }

  /** The kind of a value. */
  kind(node: WasmValue): Kind {
    return node.kind;
  }

  /** The operands of a value. */
  inputs(node: WasmValue): readonly WasmValue[] {
    return node.inputs;
  }

  /** The value of a constant. */
  constant(node: WasmValue): number | bigint {
    return (node as Value).constant;
  }

  /** The range of a narrow load. */
  type(node: WasmValue): Type | undefined {
    return (node as Value).type;
  }

  /** A name such as `local3.17` or `load.42`: where the value comes from, and its `id`. */
  describe(node: WasmValue): string {
    const { source, id, op } = node as Value;
    if (op !== 'opaque' && op !== 'phi') return `${op}.${id}`;
    return `${typeof source === 'number' ? `local${source}` : source}.${id}`;
  }

  /** Whether WebAssembly has an instruction for it that cannot trap. */
  supports(op: Op, kind: Kind): boolean {
    return this.#graph.supports(op, kind);
  }

  /** A constant, which belongs to no expression. */
  makeConstant(kind: Kind, value: number | bigint): WasmValue {
    return this.#graph.makeConstant(kind, value);
  }

  /** An operation on values of this graph. It is the existing node if there is one. */
  make(op: Op, kind: Kind, inputs: readonly WasmValue[]): WasmValue {
    return this.#graph.make(op, kind, [...inputs] as Value[]);
  }
}
