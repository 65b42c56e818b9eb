// Where generated accesses go, what the host promises of them, and random worlds for them to run in.

import {
  type Exit,
  type Kind,
  type MemoryStep,
  MemPointerParser,
  type MergeTarget,
  type Step,
  TypeInference,
  type Value,
} from 'latticework';
import { oracleFor } from '../support/oracle.js';
import type { Random } from '../support/random.js';
import type { HandleHost } from './handle-host.js';
import type { World } from './machine.js';

export type Place = Omit<MemoryStep<number>, 'size'>;
type Region = (at: number) => Place;

/** Indices are this narrow, so that they often wrap. An object has half as many bytes as they have values. */
const INDEX_KIND = 'i5';
const OBJECT_SIZE = 16n;

export class Memory {
  /** A reference to store. */
  readonly reference: number;
  /** What is used of the promises and the scoped view, for the tally. */
  readonly features: string[];
  private readonly bits: number;
  private readonly kind: Kind;
  /** Integers, or references. With `hasObjects`, each is the start of one. */
  private readonly pointers: number[];
  private readonly index: number;
  private readonly hasObjects: boolean;
  private readonly areDistinct: boolean;
  /** What a scoped view assumes. */
  private readonly assumption: number | undefined;
  /** What must hold to get past a check. */
  private readonly conditions = new Map<Step<number> | undefined, number>();
  /** The chance that an access says that it cannot trap. */
  private readonly confidence: number;

  constructor(
    private readonly random: Random,
    private readonly graph: HandleHost,
    private readonly target: MergeTarget,
  ) {
    this.hasObjects = random.chance(0.35);
    this.areDistinct = this.hasObjects && random.chance(0.5);
    this.bits = random.pick(this.hasObjects ? [6, 7, 32, 64] : [4, 5, 5, 6, 32, 64]);
    this.kind = `i${this.bits}` as Kind;
    this.confidence = random.pick([0, 0, 0.5, 1]);
    const hasReferences = this.hasObjects && random.chance(0.6);
    this.pointers = [0, 1].map(() => graph.addVariable(hasReferences ? 'ref' : this.kind));
    this.reference = graph.addVariable('ref');
    this.index = graph.addVariable(INDEX_KIND);
    this.assumption = random.chance(0.2)
      ? this.upperBound(this.hasObjects ? this.index : this.pointer())
      : undefined;
    const features = {
      objects: this.hasObjects,
      'distinct objects': this.areDistinct,
      references: hasReferences,
      'a view': this.assumption !== undefined,
    };
    this.features = Object.entries(features).flatMap(([name, isUsed]) => (isUsed ? name : []));
  }

  parser(): MemPointerParser<number> {
    const { graph, assumption } = this;
    const inference = new TypeInference(graph);
    const view = assumption === undefined ? inference : inference.assuming(assumption);
    return new MemPointerParser(graph, view, { areDistinct: () => this.areDistinct });
  }

  /** Neighbouring places. A few of them promise an alignment, which worlds often break. */
  region(): Region {
    const { random } = this;
    const place = this.hasObjects && random.chance(0.6) ? this.elements((sum) => sum) : this.fields();
    const alignment = random.chance(0.1) ? random.pick([2, 4, 8]) : undefined;
    return (at) => ({ ...place(at), alignment: at === 0 ? alignment : undefined });
  }

  /** Neighbouring places, each after a range check whose fact its address carries in a pi. */
  checkedRegion(): (at: number) => [Exit, Place] {
    const { graph } = this;
    let check: Exit;
    const checked = (sum: number) => {
      const condition = this.upperBound(sum);
      check = { kind: 'exit', repairable: true };
      this.conditions.set(check, condition);
      return graph.add('pi', graph.kind(sum), [sum, condition]);
    };
    const pointer = this.pointer();
    const raw = (at: number) => this.place(pointer, checked(this.plus(pointer, at)), 0);
    const region = this.hasObjects ? this.elements(checked) : raw;
    return (at) => {
      const place = region(at);
      return [check, place];
    };
  }

  /** Neighbouring places that depend on the low bits of a value. */
  regionIndexedBy(value: number): Region {
    const pointer = this.pointer();
    const index = this.graph.convert(this.graph.withConstant('and', value, 6n), this.kind, false);
    const address = this.displace(pointer, index);
    return (at) => this.place(pointer, address, at);
  }

  /** A world that is as the target says, with its pointers near the places where access ends. */
  world(run: readonly Step<number>[], data: readonly number[]): World<number> | undefined {
    const { random, graph, bits } = this;
    const { allows, edges } = this.protection();
    const variables = new Map<number, Value>();
    for (const node of [...data, this.reference])
      variables.set(node, random.integer(graph.kind(node)) ^ random.bits(31));
    variables.set(this.index, BigInt(random.int(-4, 9)));
    const starts = this.starts(edges);
    for (const [node, start] of starts) variables.set(node, BigInt.asIntN(bits, start));
    const fails = (condition?: number) =>
      condition !== undefined && oracleFor(graph, condition)(variables) === 0n;
    if (fails(this.assumption) || !this.areValidObjects([...starts.values()])) return undefined;

    const exit = random.chance(0.4) ? random.int(0, run.length) : Number.POSITIVE_INFINITY;
    const salt = random.bits(8);
    return {
      addressBits: bits,
      variables,
      allows,
      initial: (address) => Number((address * 151n + salt) & 0xffn),
      leavesAt: (index) => index >= exit || fails(this.conditions.get(run[index])),
      keepsToObject: ({ address, base = this.referenceIn(address), inBounds, size }, start) => {
        const object = base !== undefined && (inBounds || this.areDistinct) ? starts.get(base) : undefined;
        return object === undefined || (start >= object && start + BigInt(size) <= object + OBJECT_SIZE);
      },
    };
  }

  /** Places near one pointer, reached by a wrapping sum, by the offset, or by both. */
  private fields(): Region {
    const { random } = this;
    const base = this.pointer();
    const masks = [-8n, -4n, (1n << BigInt(this.bits - 1)) - 1n];
    const isMasked = !this.hasObjects && random.chance(0.3);
    const pointer = isMasked ? this.graph.withConstant('and', base, random.pick(masks)) : base;
    const [start, style] = [random.pick([0, 0, 1, 4, 7]), random.pick(['offset', 'offset', 'sum', 'both'])];
    return (at) => {
      const offset = style === 'offset' ? start + at : style === 'sum' ? 0 : random.int(0, 9);
      return this.place(base, this.plus(pointer, start + at - offset), offset % 16);
    };
  }

  /** The elements of a byte array from the index on. The sum is narrow, so it may wrap. */
  private elements(check: (sum: number) => number): Region {
    const [base, isSigned, header] = [this.pointer(), this.random.chance(0.5), this.random.pick([0, 0, 2])];
    return (at) => {
      const sum = check(this.graph.withConstant('add', this.index, BigInt(at)));
      return this.place(base, this.displace(base, this.graph.convert(sum, this.kind, isSigned)), header);
    };
  }

  private place(base: number, address: number, offset: number): Place {
    const { random } = this;
    const place = { address, offset, mayTrap: !random.chance(this.confidence) };
    if (!this.hasObjects) return place;
    const inBounds = random.chance(0.9) ? { maxBytes: OBJECT_SIZE } : undefined;
    return { ...place, inBounds, base: this.graph.kind(base) === 'ref' ? undefined : base };
  }

  private pointer(): number {
    return this.random.pick([...this.pointers, this.pointers[0] ?? 0]);
  }

  private plus(pointer: number, amount: number): number {
    return amount === 0 ? pointer : this.displace(pointer, this.graph.integer(this.kind, BigInt(amount)));
  }

  private displace(pointer: number, amount: number): number {
    const kind = this.graph.kind(pointer);
    return this.graph.add(kind === 'ref' ? 'offset' : 'add', kind, [pointer, amount]);
  }

  private referenceIn(address: number): number | undefined {
    const { op, kind, inputs } = this.graph.at(address);
    if (kind !== 'ref') return undefined;
    return op === 'offset' ? this.referenceIn(inputs[0] ?? 0) : address;
  }

  private upperBound(node: number): number {
    const limits = this.hasObjects ? [8n, 12n, -1n] : [-1n, -4n, (1n << BigInt(this.bits - 1)) - 1n];
    return this.graph.withConstant('ult', node, this.random.pick(limits));
  }

  /** Which bytes are accessible, and the addresses at which that changes. */
  private protection(): Pick<World<number>, 'allows'> & { edges: bigint[] } {
    const { random, bits, target } = this;
    const [end, page] = [1n << BigInt(bits), BigInt(target.pageSize ?? 1)];
    const limits = [0, 1, 2].map(() => (random.chance(0.5) ? end : (random.bits(bits) / page) * page));
    const [hole, readOnly] = [random.bits(bits), random.bits(bits)];
    const closedEnd = target.validAtBothEnds ? -page : random.pick([0n, end - 1n]);
    const allows = (address: bigint, kind: string, barriers: number) => {
      const limit = limits[barriers % 3] ?? end;
      const isOn = (other: bigint) => address / page === other / page;
      if (target.linearMemory) return address < limit && (closedEnd < 0n || !isOn(end - 1n));
      return !isOn(closedEnd) && (limit === end || !(isOn(hole) || (kind === 'store' && isOn(readOnly))));
    };
    return { allows, edges: [0n, limits[0] ?? 0n, hole, readOnly] };
  }

  /** The unsigned value of each pointer. */
  private starts(edges: readonly bigint[]): Map<number, bigint> {
    const { random, bits } = this;
    const near = () => random.pick([...edges, random.bits(bits)]) + BigInt(random.int(-12, 4));
    const first = near();
    const gap = this.hasObjects ? OBJECT_SIZE * BigInt(random.int(-1, 1)) : BigInt(random.int(-10, 10));
    const starts = random.shuffle([first, random.chance(0.5) ? first + gap : near()]);
    return new Map(this.pointers.map((node, at) => [node, BigInt.asUintN(bits, starts[at] ?? 0n)]));
  }

  /** Objects do not wrap, and two of them are one or apart. */
  private areValidObjects([a = 0n, b = 0n]: readonly bigint[]): boolean {
    if (!this.hasObjects) return true;
    const [low, high] = a < b ? [a, b] : [b, a];
    const fits = high + OBJECT_SIZE <= 1n << BigInt(this.bits);
    return fits && (low + OBJECT_SIZE <= high || (low === high && !this.areDistinct));
  }
}
