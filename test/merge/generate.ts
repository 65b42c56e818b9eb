// Random targets and runs. A run is a few mergeable idioms, often flawed, shuffled into each other.

import type { Kind, Load, MergeTarget, Op, Step } from 'latticework';
import type { Random } from '../support/random.js';
import { HandleHost } from './handle-host.js';
import { Memory, type Place } from './memory.js';

export class Scenario {
  readonly graph: HandleHost;
  readonly target: MergeTarget;
  readonly run: Step<number>[];
  readonly memory: Memory;
  readonly data: number[];

  constructor(private readonly random: Random) {
    const lacking = (['bswap', 'rotl', 'rotr', 'lshr', 'trunc', 'zext', 'shl', 'and', 'or'] as Op[]).filter(
      (op) => random.chance(op === 'bswap' ? 0.4 : 0.08),
    );
    this.graph = new HandleHost({ supports: (op) => !lacking.includes(op) });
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
    this.data = (['i32', 'i64', 'i64'] as const).map((kind) => this.graph.addVariable(kind));
    this.memory = new Memory(random, this.graph, this.target);
    this.run = this.interleave(Array.from({ length: random.int(1, 4) }, () => this.idiom()));
    if (random.chance(0.3)) {
      this.run.splice(random.int(1, 4), 0, { kind: random.pick(['exit', 'barrier'] as const) });
    }
  }

  private idiom(): Step<number>[] {
    const { random } = this;
    return random.pick([
      () => this.stores(() => this.graph.integer(random.pick(['i32', 'i64']), random.bits(31))),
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
    const place = this.memory.region();
    return this.tiling().map(({ at, size, total }) => {
      return { kind: 'store', ...place(at), size, value: value(size, at, total) };
    });
  }

  private checkedStores(): Step<number>[] {
    const place = this.memory.checkedRegion();
    return this.tiling().flatMap(({ at, size }): Step<number>[] => {
      const [check, checked] = place(at);
      return [
        check,
        { kind: 'store', ...checked, size, value: this.graph.integer('i32', this.random.bits(31)) },
      ];
    });
  }

  private floatOrZero(size: number): number {
    if (size < 4) return this.graph.integer('i32', 0n);
    return this.graph.addConstant(
      this.random.chance(0.8) && size === 4 ? 'f32' : 'f64',
      this.random.pick([-0, 1.5, 0.1]),
    );
  }

  private slices(): Step<number>[] {
    const { random } = this;
    const source = this.disguise(random.pick(this.data));
    const [start, isReversed] = [random.pick([0, 0, 0, 8, 3, 16, 24, 56]), random.chance(0.5)];
    const padded = random.pick([undefined, undefined, 'first', 'last']);
    return this.stores((size, at, total) => {
      if (padded === 'first' ? at === 0 : padded === 'last' && at + size === total) {
        return this.graph.integer('i32', random.pick([0n, -1n, random.bits(31)]));
      }
      const count = start + 8 * (isReversed ? total - at - size : at) + random.pick([0, 0, 0, 0, 64, -64]);
      const op = random.pick(['lshr', 'lshr', 'ashr', 'rotr'] as const);
      const shifted = this.graph.withConstant(op, source, BigInt(count));
      if (random.chance(0.2))
        return this.graph.withConstant('and', shifted, random.pick([0xffn, 0xffn, 0xffffn, 0x7fn]));
      return random.chance(0.3) ? this.graph.convert(shifted, `i${8 * size}` as Kind, false) : shifted;
    });
  }

  private disguise(node: number): number {
    const { random, graph } = this;
    const kind = graph.kind(node);
    return random.pick([
      () => node,
      () => node,
      () => graph.add(random.pick(['bswap', 'copy', 'neg']), kind, [node]),
      () => this.graph.convert(node, 'i64', random.chance(0.5)),
      () =>
        this.graph.withConstant(
          random.pick(['shl', 'ashr', 'lshr', 'rotl']),
          node,
          random.pick([4n, 8n, 16n]),
        ),
      () =>
        this.graph.withConstant(
          random.pick(['udiv', 'urem', 'mul', 'sdiv']),
          node,
          random.pick([256n, 65536n, 768n]),
        ),
      () =>
        this.graph.withConstant(
          random.pick(['and', 'or', 'xor', 'add']),
          node,
          random.pick([0n, 0xff00n, -1n]),
        ),
    ])();
  }

  private copy(): Step<number>[] {
    const { random } = this;
    const [from, to, isReversed] = [this.memory.region(), this.memory.region(), random.chance(0.3)];
    const pairs = this.tiling().map(({ at, size, total }) => {
      const load = this.load(
        from(at),
        size,
        random.chance(0.3),
        size === 4 && random.chance(0.5) ? 'f32' : undefined,
      );
      const place = to(isReversed ? total - at - size : at);
      return [load, { kind: 'store', ...place, size, value: load.value }] as const;
    });
    const steps = random.chance(0.5)
      ? pairs.flat()
      : [...pairs.map(([load]) => load), ...pairs.map(([, store]) => store)];
    return random.chance(0.2) ? [...steps, use(random.pick(pairs)[0].value)] : steps;
  }

  private reader(): Step<number>[] {
    const { random } = this;
    const [place, isReversed, start] = [
      this.memory.region(),
      random.chance(0.5),
      random.pick([0, 0, 0, 8, 5]),
    ];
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
      const whole = this.graph.convert(load.value, kind, load.signed ?? false);
      const part = readsMore ? this.graph.withConstant('and', whole, 0xffn) : whole;
      return this.graph.withConstant('shl', part, BigInt(start + 8 * position));
    });
    const value = this.join(kind, parts);
    const uses = [value, ...parts.filter(() => random.chance(0.05))];
    return [...loads, ...(random.chance(0.3) ? this.accessWith(value) : uses.map(use))];
  }

  /** The parts put together, at times with a term that has nothing to do with them. */
  private join(kind: Kind, parts: number[]): number {
    const { random, graph } = this;
    const terms = random.chance(0.5) ? random.shuffle(parts) : [...parts];
    if (random.chance(0.3)) {
      terms.splice(random.pick([0, 0, 1]), 0, graph.convert(random.pick(this.data), kind, false));
    }
    const ops = random.pick<Op[]>([['or'], ['add'], ['xor'], ['or', 'add', 'xor']]);
    return terms.reduce((a, b) => graph.add(random.pick(ops), kind, random.chance(0.8) ? [a, b] : [b, a]));
  }

  /** Stores of the value, or at an address that depends on it. */
  private accessWith(value: number): Step<number>[] {
    if (this.random.chance(0.5)) return [{ kind: 'store', ...this.memory.region()(0), size: 4, value }];
    const place = this.memory.regionIndexedBy(value);
    return [0, 1].map((at) => {
      return {
        kind: 'store',
        ...place(at),
        size: 1,
        value: this.graph.withConstant('lshr', value, BigInt(8 * at)),
      };
    });
  }

  private noise(): Step<number>[] {
    const { random } = this;
    const size = random.pick([1, 2, 4]);
    const place = this.memory.region()(random.int(0, 8));
    const load = this.load(place, size, false);
    return random.pick<Step<number>[]>([
      [{ kind: 'barrier' }],
      [{ kind: 'exit' }],
      [{ kind: 'exit', repairable: true }],
      Array.from({ length: 4 }, () => ({ kind: 'exit', repairable: true })),
      [load, use(load.value)],
      [{ kind: 'store', ...place, size: 4, value: this.memory.reference }],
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

  private load(place: Place, size: number, signed: boolean, kind?: Kind): Load<number> {
    const value = this.graph.addVariable(kind ?? this.random.pick(['i32', 'i64', `i${8 * size}` as Kind]));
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
}

function use(value: number): Step<number> {
  return { kind: 'use', value };
}
