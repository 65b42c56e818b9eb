// A byte-array machine that runs steps, with or without a plan. It shares no code with the planner.

import type { Graph, Kind, Load, MergePlan, MergeTarget, Step, Store, Value } from 'latticework';
import { oracleOp } from '../support/oracle.js';
import { bitsOfFloat, fitToKind, isFloatKind } from '../support/values.js';

/** Everything outside the run that decides what it does. */
export interface World<N> {
  readonly addressBits: number;
  readonly variables: ReadonlyMap<N, Value>;
  /** The byte at an address before the run. */
  initial(address: bigint): number;
  /** Whether a byte may be touched, after so many barriers. */
  allows(address: bigint, kind: 'load' | 'store', barriers: number): boolean;
  /** Whether the bytes from `start` on are inside the object that the access is promised to stay in, if any. */
  keepsToObject(access: Load<N> | Store<N>, start: bigint): boolean;
  /** Whether the run leaves at this exit. */
  leavesAt(index: number): boolean;
}

export type Changes<N> = Pick<MergePlan<N>, 'edits' | 'merges' | 'replacements'>;

/** All that can be seen of one execution. */
export interface Outcome {
  /** The used values, and memory at each barrier, unrepairable exit and store of a reference. */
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
  /** The fields of accesses that turned out to be false. */
  readonly brokenPromises = new Set<'mayTrap' | 'alignment' | 'base'>();

  constructor(
    private readonly graph: Graph<N>,
    private readonly target: MergeTarget,
    private readonly world: World<N>,
    private readonly run: readonly Step<N>[],
    private readonly plan?: Changes<N>,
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
    const kind = this.graph.kind(step.value);
    const value = encode(kind, this.evaluate(step.value));
    const addresses = this.locate(step);
    const traps = this.traps(step, addresses);
    // Outside a linear memory, a store across an 8-byte boundary writes what it can before it traps.
    const tears =
      !this.target.linearMemory && addresses.some((at) => at >> 3n !== (addresses[0] ?? 0n) >> 3n);
    for (const [byte, address] of addresses.entries()) {
      if (traps && !(tears && this.allows(address, 'store'))) continue;
      this.written.set(address, Number((value >> BigInt(8 * byte)) & 0xffn));
    }
    if (traps) throw new Trap(index);
    if (kind === 'ref') this.seen.push(`#${index}: ${this.dump()}`);
  }

  private load(step: Load<N>, index: number): void {
    const addresses = this.locate(step);
    if (this.traps(step, addresses)) throw new Trap(index);
    const bytes = addresses.map((at) => this.written.get(at) ?? this.world.initial(at));
    const value = bytes.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
    const kind = this.graph.kind(step.value);
    const extended = step.signed ? BigInt.asIntN(8 * step.size, value) : value;
    // A loaded float stays in its encoding, so that a NaN keeps its payload.
    this.values.set(step.value, isFloatKind(kind) ? value : fitToKind(kind, extended));
  }

  /** The addresses of the bytes, the least significant first. */
  private locate(step: Load<N> | Store<N>): bigint[] {
    const { world, target } = this;
    const start =
      BigInt.asUintN(world.addressBits, BigInt(this.evaluate(step.address))) + BigInt(step.offset ?? 0);
    const required = target.unaligned || this.isOldPlace(step) ? 1 : step.size;
    if (start % BigInt(Math.max(required, step.alignment ?? 1)) !== 0n) this.brokenPromises.add('alignment');
    if (!world.keepsToObject(step, start)) this.brokenPromises.add('base');
    const addresses = Array.from({ length: step.size }, (_, byte) => start + BigInt(byte));
    return target.byteOrder === 'little' ? addresses : addresses.reverse();
  }

  private traps(step: Load<N> | Store<N>, addresses: readonly bigint[]): boolean {
    if (addresses.every((at) => this.allows(at, step.kind))) return false;
    if (step.mayTrap === false) this.brokenPromises.add('mayTrap');
    return true;
  }

  private allows(address: bigint, kind: 'load' | 'store'): boolean {
    return (
      address >> BigInt(this.world.addressBits) === 0n && this.world.allows(address, kind, this.barriers)
    );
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

function encode(kind: Kind, value: Value): bigint {
  return typeof value === 'bigint' ? value : bitsOfFloat(kind, value);
}
