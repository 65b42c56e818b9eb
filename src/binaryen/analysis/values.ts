import type { Op } from '../../graph/op.js';
import { isFloatKind, type Kind } from '../../internal/kind.js';
import type { MergeBuilder } from '../../merge/index.js';
import type { Type } from '../../type/index.js';
import { isNumberKind, type Operators } from '../ir/operators.js';

/** A value that a function computes: a node of a {@link FunctionGraph}. */
export interface WasmValue {
  /** A number that no other value of the function has. */
  readonly id: number;
  /** What it computes. */
  readonly op: Op;
  /** Vectors, references and tuples are `other`. */
  readonly kind: Kind;
  /** Its operands. */
  readonly inputs: readonly WasmValue[];
}

const NO_INPUTS: readonly Value[] = [];

export class Value implements WasmValue {
  /** The same value without any pi: two are equal if these are one node. */
  plain: Value = this;
  /** The operation under any pi nodes, which keeps those in its operands. */
  inner: Value = this;
  constant: number | bigint = 0;
  type: Type | undefined = undefined;
  /** Where an opaque value or a phi comes from: the index of a local, or a word. */
  source: number | string = 'value';
  /** The next value with the same hash. */
  next: Value | undefined = undefined;

  constructor(
    readonly id: number,
    readonly op: Op,
    readonly kind: Kind,
    public inputs: readonly Value[] = NO_INPUTS,
  ) {}

  input(position: number): Value {
    return this.inputs[position] as Value;
  }
}

/** The value numbers of one function. Equal operations on equal operands are one node. */
export class Values implements MergeBuilder<Value> {
  readonly conditionKind = 'i32';
  private count = 0;
  private readonly operations = new Map<number, Value>();
  private readonly constants = new Map<Kind, Map<number | bigint | '-0', Value>>();

  constructor(private readonly operators: Operators) {}

  op(value: Value): Op {
    return value.op;
  }

  kind(value: Value): Kind {
    return value.kind;
  }

  inputs(value: Value): readonly Value[] {
    return value.inputs;
  }

  constant(value: Value): number | bigint {
    return value.constant;
  }

  type(value: Value): Type | undefined {
    return value.type;
  }

  supports(op: Op, kind: Kind): boolean {
    return op === 'select' ? isNumberKind(kind) : this.operators.find(op, kind) !== undefined;
  }

  /** A NaN is opaque, because its bits do not survive in a `number`. */
  makeConstant(kind: Kind, constant: number | bigint): Value {
    if (Number.isNaN(constant) || kind === 'other') return this.makeFresh('opaque', kind, 'const');
    const known = this.constants.get(kind) ?? new Map();
    if (known.size === 0) this.constants.set(kind, known);
    const normal = kind === 'i32' || isFloatKind(kind) ? Number(constant) : BigInt(constant);
    const key = Object.is(normal, -0) ? '-0' : normal;
    const existing = known.get(key);
    if (existing !== undefined) return existing;
    const value = new Value(this.count++, 'const', kind);
    value.constant = normal;
    known.set(key, value);
    return value;
  }

  make(op: Op, kind: Kind, inputs: readonly Value[]): Value {
    if (op === 'pi') return this.makePi(inputs);
    let hash = 0;
    for (const { id } of inputs) hash = (Math.imul(hash, 0x9e3779b1) + id + 1) & 0x3fffffff;
    const first = this.operations.get(hash);
    for (let each = first; each !== undefined; each = each.next) {
      if (each.op === op && each.kind === kind && haveSameItems(each.inputs, inputs)) return each;
    }
    const value = new Value(this.count++, op, kind, inputs);
    value.next = first;
    this.operations.set(hash, value);
    if (!inputs.every(isPlain)) value.plain = this.make(op, kind, inputs.map(plainOf));
    return value;
  }

  /** Each branch makes its own, so none is worth looking up. */
  private makePi(inputs: readonly Value[]): Value {
    const { kind, plain, inner } = inputs[0] as Value;
    const pi = new Value(this.count++, 'pi', kind, inputs);
    pi.plain = plain;
    pi.inner = inner;
    return pi;
  }

  makeLoad(kind: Kind): Value {
    return this.makeFresh('opaque', kind, 'load');
  }

  /** A value equal to no other. A phi gets its inputs later. */
  makeFresh(op: 'opaque' | 'phi', kind: Kind, source: number | string): Value {
    const value = new Value(this.count++, op, kind);
    value.source = source;
    return value;
  }
}

function isPlain(value: Value): boolean {
  return value.plain === value;
}

function plainOf(value: Value): Value {
  return value.plain;
}

function haveSameItems(a: readonly Value[], b: readonly Value[]): boolean {
  return a.length === b.length && a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
}
