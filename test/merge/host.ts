// A short way to write runs in the text notation, and to read their plans.

import {
  AccessMerger,
  type Expression,
  ExpressionGraph,
  type Kind,
  type Load,
  type MemPointerOptions,
  MemPointerParser,
  type MergePlan,
  type MergeTarget,
  type Op,
  type Step,
  type Store,
} from 'latticework';

export const NATIVE: MergeTarget = {
  byteOrder: 'little',
  valueKinds: ['i8', 'i16', 'i32', 'i64'],
  unaligned: true,
  validAtBothEnds: false,
};

export const WASM: MergeTarget = {
  byteOrder: 'little',
  valueKinds: ['i32', 'i64'],
  unaligned: true,
  byteSwap: 'expand',
  linearMemory: true,
  pageSize: 65536,
  traps: 'alike',
};

const VARIABLES = {
  p: 'i32',
  q: 'i32',
  i: 'i32',
  x: 'i64',
  y: 'i32',
  z: 'i32',
  f: 'f32',
  r: 'ref',
  s: 'ref',
};

/** Its accesses cannot trap unless they say so. A number as their place is an offset from `p`. */
export class Host extends ExpressionGraph {
  private wideLoads = 0;

  constructor(lacking: readonly Op[] = []) {
    super(VARIABLES, { supports: (op) => !lacking.includes(op) });
  }

  makeLoad(kind: Kind): Expression {
    return this.declare(`wide${this.wideLoads++}`, kind);
  }

  store(
    place: number | string,
    size: number,
    value: string,
    more: Partial<Store<Expression>> = {},
  ): Store<Expression> {
    return { kind: 'store', ...this.place(place), size, value: this.parse(value), mayTrap: false, ...more };
  }

  /** Declares `name` as the i32 that is loaded. */
  load(
    place: number | string,
    size: number,
    name: string,
    more: Partial<Load<Expression>> = {},
  ): Load<Expression> {
    const value = this.declare(name, 'i32');
    return { kind: 'load', ...this.place(place), size, value, mayTrap: false, usedElsewhere: false, ...more };
  }

  use(value: string): Step<Expression> {
    return { kind: 'use', value: this.parse(value) };
  }

  /** Stores byte `k` of the value at `k`, for each `k` of the order. */
  bytes(value: string, order: readonly number[], more: Partial<Store<Expression>> = {}): Store<Expression>[] {
    return order.map((byte) => this.store(byte, 1, shifted(value, 8 * byte), more));
  }

  plan(
    run: readonly Step<Expression>[],
    target: Partial<MergeTarget> = {},
    options?: MemPointerOptions<Expression>,
  ) {
    const pointers = new MemPointerParser(this, undefined, options);
    return new AccessMerger(this, { ...NATIVE, ...target }, pointers).plan(run);
  }

  private place(place: number | string) {
    return typeof place === 'number'
      ? { address: this.variable('p'), offset: place }
      : { address: this.parse(place) };
  }
}

/** The lines of the printed plan that say what is merged, without their prefix. */
export function merged(plan: MergePlan<Expression>): string[] {
  return String(plan)
    .split('\n')
    .flatMap((line) => /merged \(.*?\): (.*)/.exec(line)?.[1] ?? []);
}

/** The reasons of a plan that merges nothing. */
export function refused(plan: MergePlan<Expression>): string[] {
  return plan.merges.length > 0 ? [`but ${plan}`] : plan.refusals.map(({ reason }) => reason);
}

export function shifted(value: string, bits: number): string {
  return bits === 0 ? value : `(lshr ${value} ${bits})`;
}

export function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}
