import type { FloatType, Graph, IntType, Kind, Type, Value } from 'latticework';
import { variablesOf } from './terms.js';
import {
  type Assignment,
  edgeFloats,
  fitToKind,
  floatFromBits,
  isFloatKind,
  isFloatType,
  isIntType,
  isMember,
  widthOf,
} from './values.js';

const TRIES = 40;

/** A seeded source of choices and of values that lean to the edges, where the faults are. */
export class Random {
  constructor(private state: number) {}

  /** Uniform in [0, 1): a Weyl sequence through a 32-bit mixer. */
  fraction(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  /** Uniform from `lo` to `hi`, inclusive. */
  int(lo: number, hi: number): number {
    return lo + Math.floor(this.fraction() * (hi - lo + 1));
  }

  pick<T>(choices: readonly T[]): T {
    if (choices.length === 0) throw new RangeError('there is nothing to pick');
    return choices[this.int(0, choices.length - 1)] as T;
  }

  shuffle<T>(items: readonly T[]): T[] {
    const keyed = items.map((item) => ({ item, key: this.fraction() }));
    return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
  }

  /** A uniform unsigned integer of up to 64 bits. */
  bits(count: number): bigint {
    const half = () => BigInt(this.int(0, 2 ** 32 - 1));
    return BigInt.asUintN(count, (half() << 32n) | half());
  }

  /** A signed integer of the kind: often near zero, an extreme or a power of two. */
  integer(kind: Kind): bigint {
    const width = widthOf(kind);
    const anchor = this.pick([
      0n,
      1n << BigInt(width - 1),
      this.pick([1n, -1n]) << BigInt(this.int(0, width - 1)),
      this.pick([1n, -1n]) * this.bits(this.int(1, width)),
      this.bits(width),
    ]);
    return BigInt.asIntN(width, anchor + BigInt(this.int(-2, 2)));
  }

  /** A float of the kind: often NaN, a zero, an infinity, an integer or a tie. */
  float(kind: Kind): number {
    const value = this.pick([
      this.pick(edgeFloats(kind)),
      this.pick(edgeFloats(kind)),
      this.int(-40, 40) / 4,
      Number(this.integer('i64')),
      floatFromBits(kind, this.bits(64)),
    ]);
    return Number(fitToKind(kind, value));
  }

  /** A value of the kind, and of the type if one is given. */
  value(kind: Kind, type?: Type): Value {
    if (isIntType(type) || isFloatType(type)) return this.member(type);
    return isFloatKind(kind) ? this.float(kind) : this.integer(kind);
  }

  /** A member of the type, often at or near one of its bounds. */
  member(type: IntType): bigint;
  member(type: FloatType): number;
  member(type: IntType | FloatType): Value;
  member(type: IntType | FloatType): Value {
    for (let attempt = 0; attempt < TRIES; attempt++) {
      const candidate = isIntType(type) ? this.integerAround(type) : this.floatAround(type);
      const value = fitToKind(type.kind, candidate);
      if (isMember(type, value)) return value;
    }
    if (type.lo <= type.hi) return type.lo;
    return isMember(type, -0) ? -0 : Number.NaN;
  }

  /** A value of its declared type for each variable under the roots. */
  assignment<N>(graph: Graph<N>, roots: readonly N[]): Assignment<N> {
    const variables = variablesOf(graph, roots);
    return new Map(variables.map((node) => [node, this.value(graph.kind(node), graph.type?.(node))]));
  }

  private integerAround({ kind, lo, hi, ulo, uhi, zeros, ones }: IntType): bigint {
    const bound = this.pick([lo, hi, ulo, uhi]);
    const candidate = this.pick([
      bound,
      bound + BigInt(this.int(-4, 4)),
      lo + (this.bits(64) % (hi - lo + 1n)),
      ulo + (this.bits(64) % (uhi - ulo + 1n)),
      this.integer(kind),
    ]);
    return (candidate & ~zeros) | ones;
  }

  private floatAround({ kind, lo, hi, integersOnly }: FloatType): number {
    const share = this.fraction();
    const between = lo * share + hi * (1 - share);
    const special = this.pick([0, -0, Number.NaN]);
    const candidate = this.pick([lo, hi, between, special, this.float(kind), this.float(kind)]);
    return integersOnly ? Math.trunc(candidate) : candidate;
  }
}
