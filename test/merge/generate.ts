// Random targets, runs and worlds. A run is a few mergeable idioms, often flawed, shuffled into each other.

import type { Kind, Load, MergeBuilder, MergeTarget, Op, Step, Store, Value } from 'latticework';
import { ArrayGraph } from '../support/array-graph.js';
import { oracleFor } from '../support/oracle.js';
import type { Random } from '../support/random.js';
import { widthOf } from '../support/values.js';
import type { World } from './machine.js';

class Host extends ArrayGraph implements MergeBuilder<number> {
  makeLoad(kind: Kind): number {
    return this.addVariable(kind);
  }
}

type Place = Pick<Store<number>, 'address' | 'offset' | 'mayTrap'>;

export class Scenario {
  readonly graph: Host;
  readonly target: MergeTarget;
  readonly run: Step<number>[];
  private readonly addressBits: number;
  private readonly addressKind: Kind;
  private readonly pointers: number[];
  private readonly data: number[];
  /** What must hold to get past a check. */
  private readonly conditions = new Map<Step<number> | undefined, number>();
  /** The chance that an access says that it cannot trap. */
  private readonly confidence: number;

  constructor(private readonly random: Random) {
    const lacking = (['bswap', 'rotl', 'rotr', 'lshr', 'trunc', 'zext', 'shl'] as Op[]).filter((op) =>
      random.chance(op === 'bswap' ? 0.4 : 0.08),
    );
    this.graph = new Host({ supports: (op) => !lacking.includes(op) });
    this.target = {
      byteOrder: random.pick(['little', 'big']),
      valueKinds: random.pick([
        ['i32', 'i64'],
        ['i8', 'i16', 'i32', 'i64'],
        ['i64'],
        ['i16', 'i32'],
      ] as const),
      unaligned: random.chance(0.85),
      byteSwap: random.pick(['instruction', 'expand', 'expand', 'none']),
      validAtBothEnds: random.chance(0.5),
      traps: random.pick(['distinct', 'alike', 'alike', 'fatal']),
      linearMemory: random.chance(0.5),
      pageSize: random.pick([1, 4, 8]),
    };
    this.addressBits = random.pick([4, 5, 5, 6, 32, 64]);
    this.addressKind = `i${this.addressBits}` as Kind;
    this.confidence = random.pick([0, 0, 0.5, 1]);
    this.pointers = [0, 1].map(() => this.graph.addVariable(this.addressKind));
    this.data = (['i32', 'i64', 'i64'] as const).map((kind) => this.graph.addVariable(kind));
    this.run = this.interleave(Array.from({ length: random.int(1, 4) }, () => this.idiom()));
    if (random.chance(0.3)) {
      this.run.splice(random.int(1, 4), 0, { kind: random.pick(['exit', 'barrier'] as const) });
    }
  }

  /** A world that is as the target says, with its pointers near the places where access ends. */
  world(): World<number> {
    const { random, addressBits, target } = this;
    const [end, page] = [1n << BigInt(addressBits), BigInt(target.pageSize ?? 1)];
    const edges = [0, 1, 2].map(() => (random.chance(0.5) ? end : (random.bits(addressBits) / page) * page));
    const [hole, readOnly] = [random.bits(addressBits), random.bits(addressBits)];
    const closedEnd = target.validAtBothEnds ? -page : random.pick([0n, end - 1n]);
    const allows = (address: bigint, kind: string, barriers: number) => {
      const limit = edges[barriers % 3] ?? end;
      const isOn = (other: bigint) => address / page === other / page;
      if (target.linearMemory) return address < limit && (closedEnd < 0n || !isOn(end - 1n));
      return !isOn(closedEnd) && (limit === end || !(isOn(hole) || (kind === 'store' && isOn(readOnly))));
    };
    const variables = new Map<number, Value>();
    for (const node of this.data)
      variables.set(node, BigInt.asIntN(widthOf(this.graph.kind(node)), random.bits(64)));
    const near = () => random.pick([0n, edges[0] ?? 0n, hole, readOnly, random.bits(addressBits)]);
    const shared = near();
    for (const node of this.pointers) {
      const address = (random.chance(0.5) ? shared : near()) + BigInt(random.int(-12, 4));
      variables.set(node, BigInt.asIntN(addressBits, address));
    }
    const exit = random.chance(0.4) ? random.int(0, this.run.length) : Number.POSITIVE_INFINITY;
    const salt = random.bits(8);
    const initial = (address: bigint) => Number((address * 151n + salt) & 0xffn);
    const leavesAt = (index: number) => {
      const condition = this.conditions.get(this.run[index]);
      return index >= exit || (condition !== undefined && oracleFor(this.graph, condition)(variables) === 0n);
    };
    return { addressBits, variables, allows, initial, leavesAt };
  }

  private idiom(): Step<number>[] {
    const { random } = this;
    return random.pick([
      () => this.stores(() => this.constant(random.pick(['i32', 'i64']), random.bits(31))),
      () => this.stores((size) => this.floatOrZero(size)),
      () => this.slices(),
      () => this.slices(),
      () => this.checkedStores(),
      () => this.copy(),
      () => this.reader(),
      () => this.reader(),
      () => this.noise(),
      () => this.noise(),
    ])();
  }

  private stores(value: (size: number, at: number, total: number) => number): Step<number>[] {
    const place = this.region();
    return this.tiling().map(({ at, size, total }) => {
      return { kind: 'store', ...place(at), size, value: value(size, at, total) };
    });
  }

  /** Each store follows a range check, whose fact its address carries in a pi. */
  private checkedStores(): Step<number>[] {
    const { random, graph, addressKind } = this;
    const pointer = random.pick(this.pointers);
    const limit = this.constant(
      addressKind,
      random.pick([-1n, -4n, (1n << BigInt(this.addressBits - 1)) - 1n]),
    );
    return this.tiling().flatMap(({ at, size }): Step<number>[] => {
      const sum = this.withConstant('add', pointer, BigInt(at));
      const condition = graph.add('ult', 'i1', [sum, limit]);
      const check = { kind: 'exit', repairable: true } as const;
      this.conditions.set(check, condition);
      const address = graph.add('pi', addressKind, [sum, condition]);
      const value = this.constant('i32', random.bits(31));
      return [check, { kind: 'store', address, size, value, mayTrap: !random.chance(this.confidence) }];
    });
  }

  private floatOrZero(size: number): number {
    if (size < 4) return this.constant('i32', 0n);
    return this.graph.addConstant(
      this.random.chance(0.8) && size === 4 ? 'f32' : 'f64',
      this.random.pick([-0, 1.5, 0.1]),
    );
  }

  private slices(): Step<number>[] {
    const { random } = this;
    const source = this.disguise(random.pick(this.data));
    const [start, isReversed] = [random.pick([0, 0, 0, 8, 3, 16, 24, 56]), random.chance(0.5)];
    return this.stores((size, at, total) => {
      const count = start + 8 * (isReversed ? total - at - size : at) + random.pick([0, 0, 0, 0, 64, -64]);
      const op = random.pick(['lshr', 'lshr', 'ashr', 'rotr'] as const);
      const shifted = this.withConstant(op, source, BigInt(count));
      if (random.chance(0.2))
        return this.withConstant('and', shifted, random.pick([0xffn, 0xffn, 0xffffn, 0x7fn]));
      return random.chance(0.3) ? this.convert(shifted, `i${8 * size}` as Kind, false) : shifted;
    });
  }

  private disguise(node: number): number {
    const { random, graph } = this;
    const kind = graph.kind(node);
    return random.pick([
      () => node,
      () => node,
      () => graph.add(random.pick(['bswap', 'copy', 'neg']), kind, [node]),
      () => this.convert(node, 'i64', random.chance(0.5)),
      () => this.withConstant(random.pick(['shl', 'ashr', 'lshr', 'rotl']), node, random.pick([4n, 8n, 16n])),
      () =>
        this.withConstant(
          random.pick(['udiv', 'urem', 'mul', 'sdiv']),
          node,
          random.pick([256n, 65536n, 768n]),
        ),
      () =>
        this.withConstant(random.pick(['and', 'or', 'xor', 'add']), node, random.pick([0n, 0xff00n, -1n])),
    ])();
  }

  private copy(): Step<number>[] {
    const { random } = this;
    const [from, to, isReversed] = [this.region(), this.region(), random.chance(0.3)];
    const pairs = this.tiling().map(({ at, size, total }) => {
      const load = this.load(from(at), size, random.chance(0.3));
      const place = to(isReversed ? total - at - size : at);
      return [load, { kind: 'store', ...place, size, value: load.value }] as const;
    });
    const steps = random.chance(0.5)
      ? pairs.flat()
      : [...pairs.map(([load]) => load), ...pairs.map(([, store]) => store)];
    return random.chance(0.2) ? [...steps, { kind: 'use', value: random.pick(pairs)[0].value }] : steps;
  }

  private reader(): Step<number>[] {
    const { random } = this;
    const [place, isReversed, start] = [this.region(), random.chance(0.5), random.pick([0, 0, 0, 8, 5])];
    const tiles = this.tiling();
    const kind = (tiles[0]?.total ?? 0) > 4 || random.chance(0.3) ? 'i64' : 'i32';
    const loads: Load<number>[] = [];
    const parts = tiles.map(({ at, size, total }) => {
      const position = isReversed ? total - at - size : at;
      const readsMore = size === 1 && random.chance(0.1);
      const load = this.load(
        place(at),
        readsMore ? 2 : size,
        random.chance(position + size === total ? 0.4 : 0.03),
      );
      loads.push(load);
      const whole = this.convert(load.value, kind, load.signed ?? false);
      const part = readsMore ? this.withConstant('and', whole, 0xffn) : whole;
      return this.withConstant('shl', part, BigInt(start + 8 * position));
    });
    const value = random
      .shuffle(parts)
      .reduce((a, b) => this.graph.add(random.pick(['or', 'add', 'xor']), kind, [a, b]));
    const uses = [value, ...parts.filter(() => random.chance(0.05))];
    const store = { kind: 'store', ...this.region()(0), size: 4, value } as const;
    return [
      ...loads,
      ...(random.chance(0.2) ? [store] : uses.map((used) => ({ kind: 'use', value: used }) as const)),
    ];
  }

  private noise(): Step<number>[] {
    const { random } = this;
    const size = random.pick([1, 2, 4]);
    const place = this.region()(random.int(0, 8));
    const load = this.load(place, size, false);
    return random.pick<Step<number>[]>([
      [{ kind: 'barrier' }],
      [{ kind: 'exit' }],
      [{ kind: 'exit', repairable: true }],
      Array.from({ length: 4 }, () => ({ kind: 'exit', repairable: true })),
      [load, { kind: 'use', value: load.value }],
      [{ kind: 'store', ...place, size, value: random.pick(this.data) }],
    ]);
  }

  /** Accesses that cover a few bytes, at times with a gap or an overlap, in some order. */
  private tiling(): { at: number; size: number; total: number }[] {
    const { random } = this;
    const total = random.pick([2, 2, 3, 4, 4, 4, 6, 8, 8]);
    const sizes = random.pick([[1], [1], [2], [4], [1, 2, 4]]);
    const tiles = [];
    for (let at = 0, size = 1; at < total; at += size) {
      size = random.pick(sizes);
      if (at + size > total) size = 1;
      tiles.push({ at, size, total });
    }
    if (random.chance(0.2)) tiles.push({ at: random.int(0, total - 2), size: random.int(1, 2), total });
    if (tiles.length > 2 && random.chance(0.05)) tiles.splice(1, 1);
    return random.pick([tiles, tiles.toReversed(), random.shuffle(tiles)]);
  }

  /** Places near one pointer, reached by a wrapping sum, by the offset, or by both. */
  private region(): (at: number) => Place {
    const { random } = this;
    const variable = random.pick([...this.pointers, this.pointers[0] ?? 0]);
    const masks = [-8n, -4n, (1n << BigInt(this.addressBits - 1)) - 1n];
    const pointer = random.chance(0.7) ? variable : this.withConstant('and', variable, random.pick(masks));
    const [start, style] = [random.pick([0, 0, 1, 4, 7]), random.pick(['offset', 'offset', 'sum', 'both'])];
    return (at) => {
      const offset = style === 'offset' ? start + at : style === 'sum' ? 0 : random.int(0, 9);
      const rest = BigInt(start + at - offset);
      const address = rest === 0n ? pointer : this.withConstant('add', pointer, rest);
      return { address, offset: offset % 16, mayTrap: !random.chance(this.confidence) };
    };
  }

  private load(place: Place, size: number, signed: boolean): Load<number> {
    const value = this.graph.addVariable(this.random.pick(['i32', 'i64', `i${8 * size}` as Kind]));
    return { kind: 'load', ...place, size, value, signed, usedElsewhere: this.random.chance(0.1) };
  }

  /** The lists in one, each in its own order. Some are kept together. */
  private interleave(lists: Step<number>[][]): Step<number>[] {
    const steps: Step<number>[] = [];
    const restlessness = this.random.pick([0, 0.2, 1]);
    for (let list = this.random.pick(lists); lists.some(({ length }) => length > 0); ) {
      steps.push(...list.splice(0, 1));
      if (list.length === 0 || this.random.chance(restlessness)) list = this.random.pick(lists);
    }
    return steps;
  }

  private constant(kind: Kind, value: bigint): number {
    return this.graph.addConstant(kind, BigInt.asIntN(widthOf(kind), value));
  }

  private withConstant(op: Op, node: number, value: bigint): number {
    const kind = this.graph.kind(node);
    return this.graph.add(op, kind, [node, this.constant(kind, value)]);
  }

  private convert(node: number, kind: Kind, isSigned: boolean): number {
    const growth = widthOf(kind) - widthOf(this.graph.kind(node));
    return growth === 0
      ? node
      : this.graph.add(growth < 0 ? 'trunc' : isSigned ? 'sext' : 'zext', kind, [node]);
  }
}
