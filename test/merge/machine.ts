// A byte-array machine that runs steps, with or without a plan. It shares no code with the planner.

import type { Graph, Load, MergePlan, MergeTarget, Step, Store, Value } from 'latticework';
import { oracleOp } from '../support/oracle.js';
import { fitToKind } from '../support/values.js';

/** Everything outside the run that decides what it does. */
export interface World<N> {
  readonly addressBits: number;
  readonly variables: ReadonlyMap<N, Value>;
  /** The byte at an address before the run. */
  initial(address: bigint): number;
  /** Whether a byte may be touched, after so many barriers. */
  allows(address: bigint, kind: 'load' | 'store', barriers: number): boolean;
  /** Whether the run leaves at this exit. */
  leavesAt(index: number): boolean;
}

/** All that can be seen of one execution. */
export interface Outcome {
  /** The used values, and memory at each barrier and unrepairable exit. */
  readonly seen: string[];
  readonly end: string;
  readonly memory: string;
}

class Trap extends Error {
  constructor(readonly index: number) {
    super();
  }
}

export class Machine<N> {
  private readonly written = new Map<bigint, number>();
  private readonly values: Map<N, Value>;
  private readonly seen: string[] = [];
  private barriers = 0;
  /** Whether an access trapped although it said that it could not. */
  brokePromise = false;

  constructor(
    private readonly graph: Graph<N>,
    private readonly target: MergeTarget,
    private readonly world: World<N>,
    private readonly run: readonly Step<N>[],
    private readonly plan?: MergePlan<N>,
  ) {
    this.values = new Map(world.variables);
  }

  execute(): Outcome {
    try {
      const end = this.executeSteps();
      return { seen: this.seen, end, memory: this.dump() };
    } catch (error) {
      if (!(error instanceof Trap)) throw error;
      const { traps = 'distinct' } = this.target;
      const end = traps === 'distinct' ? `trap at ${error.index}` : 'trap';
      return { seen: [], end, memory: traps === 'fatal' ? '' : this.dump() };
    }
  }

  private executeSteps(): string {
    for (const [index, step] of this.run.entries()) {
      const { keep = true, insert = [], repairs = [] } = this.plan?.edits[index] ?? {};
      if (step.kind === 'exit' && this.world.leavesAt(index)) {
        for (const store of repairs) this.perform(this.run[store] as Store<N>, store);
        return `exit at ${index}`;
      }
      if (keep) this.perform(step, index);
      for (const access of insert) {
        const members = this.plan?.merges.find((merge) => merge.access === access)?.members ?? [];
        this.perform(access, members.at(access.kind === 'store' ? 0 : -1) ?? -1);
      }
    }
    return 'end';
  }

  private perform(step: Step<N>, index: number): void {
    if (step.kind === 'store') this.store(step, index);
    else if (step.kind === 'load') this.load(step, index);
    else if (step.kind === 'use') this.seen.push(`#${index}: ${this.evaluate(step.value)}`);
    else if (step.kind === 'barrier' || !step.repairable) this.seen.push(`#${index}: ${this.dump()}`);
    if (step.kind === 'barrier') this.barriers++;
  }

  private store(step: Store<N>, index: number): void {
    const value = encode(this.graph.kind(step.value), this.evaluate(step.value));
    for (const [byte, address] of this.locate(step, index).entries()) {
      this.written.set(address, Number((value >> BigInt(8 * byte)) & 0xffn));
    }
  }

  private load(step: Load<N>, index: number): void {
    const bytes = this.locate(step, index).map((at) => this.written.get(at) ?? this.world.initial(at));
    const value = bytes.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
    const extended = step.signed ? BigInt.asIntN(8 * step.size, value) : value;
    this.values.set(step.value, fitToKind(this.graph.kind(step.value), extended));
  }

  /** The addresses of the bytes, the least significant first. */
  private locate(step: Load<N> | Store<N>, index: number): bigint[] {
    const { addressBits, allows } = this.world;
    const start = BigInt.asUintN(addressBits, BigInt(this.evaluate(step.address))) + BigInt(step.offset ?? 0);
    const addresses = Array.from({ length: step.size }, (_, byte) => start + BigInt(byte));
    if (addresses.some((at) => at >> BigInt(addressBits) > 0n || !allows(at, step.kind, this.barriers))) {
      this.brokePromise ||= step.mayTrap === false;
      throw new Trap(index);
    }
    const isNew = !this.run.includes(step);
    const required =
      isNew && !this.target.unaligned && !this.isOldPlace(step) ? step.size : (step.alignment ?? 1);
    if (start % BigInt(required) !== 0n) throw new Error(`#${index} is not aligned to ${required}`);
    return this.target.byteOrder === 'little' ? addresses : addresses.reverse();
  }

  private isOldPlace({ address, offset, size }: Load<N> | Store<N>): boolean {
    return this.run.some(
      (old) => 'size' in old && old.address === address && old.offset === offset && old.size === size,
    );
  }

  /** Throws if the node needs a load that has not happened, or a pi whose condition is false. */
  private evaluate(original: N): Value {
    const { graph } = this;
    const node = this.plan?.replacements.get(original) ?? original;
    const [op, kind] = [graph.op(node), graph.kind(node)];
    if (op === 'const') return fitToKind(kind, graph.constant(node));
    let value = this.values.get(node);
    if (value === undefined && op !== 'opaque') {
      const inputs = graph.inputs(node);
      const kinds = inputs.map((input) => graph.kind(input));
      value = oracleOp(
        op,
        kind,
        inputs.map((input) => this.evaluate(input)),
        kinds,
      );
    }
    if (value === undefined) throw new Error(`node ${node} has no value here`);
    this.values.set(node, value);
    return value;
  }

  private dump(): string {
    const changes = [...this.written].filter(([address, byte]) => byte !== this.world.initial(address));
    return changes
      .map(([address, byte]) => `${address}=${byte}`)
      .sort()
      .join(' ');
  }
}

function encode(kind: string, value: Value): bigint {
  if (typeof value === 'bigint') return value;
  if (kind === 'f32') return BigInt(new Uint32Array(Float32Array.of(value).buffer)[0] ?? 0);
  return new BigUint64Array(Float64Array.of(value).buffer)[0] ?? 0n;
}
