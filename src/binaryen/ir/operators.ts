import type { Op } from '../../graph/op.js';
import type { IntKind, Kind } from '../../internal/kind.js';
import type { Api } from './api.js';

/** The kinds that WebAssembly computes with. */
export type NumberKind = 'i32' | 'i64' | 'f32' | 'f64';

export function isNumberKind(kind: Kind): kind is NumberKind {
  return kind === 'i32' || kind === 'i64' || kind === 'f32' || kind === 'f64';
}

/** A unary or binary instruction on numbers, and its meaning in the graph. */
export interface Operator {
  /** Binaryen's number for it. Unary and binary instructions are numbered apart. */
  readonly code: number;
  readonly op: Op;
  readonly operandKind: NumberKind;
  readonly kind: NumberKind;
  /** Whether `op` takes the operands in reverse: "greater than". */
  readonly reversed?: boolean;
  /** For `extend8_s` and the like: what the operand is truncated to before `op`. */
  readonly through?: IntKind;
  readonly mayTrap?: boolean;
}

type Names = Readonly<Record<string, Op>>;

const INT_UNARY: Names = { Clz: 'clz', Ctz: 'ctz', Popcnt: 'popcnt' };
const INT_BINARY: Names = {
  ...{ Add: 'add', Sub: 'sub', Mul: 'mul', And: 'and', Or: 'or', Xor: 'xor' },
  ...{ Shl: 'shl', ShrU: 'lshr', ShrS: 'ashr', RotL: 'rotl', RotR: 'rotr' },
};
const DIVISIONS: Names = { DivS: 'sdiv', DivU: 'udiv', RemS: 'srem', RemU: 'urem' };
const INT_LESS: Names = { Eq: 'eq', Ne: 'ne', LtS: 'slt', LeS: 'sle', LtU: 'ult', LeU: 'ule' };
const INT_GREATER: Names = { GtS: 'slt', GeS: 'sle', GtU: 'ult', GeU: 'ule' };
const FLOAT_UNARY: Names = {
  ...{ Neg: 'fneg', Abs: 'fabs', Sqrt: 'fsqrt' },
  ...{ Ceil: 'fceil', Floor: 'ffloor', Trunc: 'ftrunc', Nearest: 'fnearest' },
};
// What shows the bits of a NaN is opaque: `copysign` here, and the reinterpretations below.
const FLOAT_BINARY: Names = {
  ...{ Add: 'fadd', Sub: 'fsub', Mul: 'fmul', Div: 'fdiv' },
  ...{ Min: 'fmin', Max: 'fmax', CopySign: 'opaque' },
};
const FLOAT_LESS: Names = { Eq: 'feq', Ne: 'fne', Lt: 'flt', Le: 'fle' };
const FLOAT_GREATER: Names = { Gt: 'flt', Ge: 'fle' };

const COMPARISONS: ReadonlySet<Op> = new Set([
  'eqz',
  ...Object.values(INT_LESS),
  ...Object.values(FLOAT_LESS),
]);

export function isComparison(op: Op): boolean {
  return COMPARISONS.has(op);
}

const SUFFIX = { i32: 'Int32', i64: 'Int64', f32: 'Float32', f64: 'Float64' } as const;

type Traits = Omit<Operator, 'code' | 'op'>;

/** The operators of one copy of binaryen.js, by number and by meaning. */
export class Operators {
  readonly unary = new Map<number, Operator>();
  readonly binary = new Map<number, Operator>();
  private readonly buildable = new Map<Op, Operator[]>();

  constructor(private readonly api: Api) {
    for (const kind of ['i32', 'i64'] as const) this.addIntegers(kind);
    for (const kind of ['f32', 'f64'] as const) this.addFloats(kind);
    const { unary } = this;
    this.add(unary, { ExtendS: 'sext', ExtendU: 'zext' }, { operandKind: 'i32', kind: 'i64' });
    this.add(unary, { Wrap: 'trunc' }, { operandKind: 'i64', kind: 'i32' });
    this.add(unary, { ExtendS32: 'sext' }, { operandKind: 'i64', kind: 'i64', through: 'i32' });
    this.add(unary, { Promote: 'fpext' }, { operandKind: 'f32', kind: 'f64' });
    this.add(unary, { Demote: 'fptrunc' }, { operandKind: 'f64', kind: 'f32' });
  }

  /** The instruction for an operation, if it has one that cannot trap and needs no feature of WebAssembly. */
  find(op: Op, operandKind: Kind, kind?: Kind): Operator | undefined {
    return this.buildable
      .get(op)
      ?.find((each) => each.operandKind === operandKind && (kind === undefined || each.kind === kind));
  }

  private addIntegers(kind: 'i32' | 'i64'): void {
    const { unary, binary } = this;
    const same = { operandKind: kind, kind };
    const test = { operandKind: kind, kind: 'i32' } as const;
    this.add(unary, INT_UNARY, same);
    this.add(unary, { EqZ: 'eqz' }, test);
    this.add(unary, { ExtendS8: 'sext' }, { ...same, through: 'i8' });
    this.add(unary, { ExtendS16: 'sext' }, { ...same, through: 'i16' });
    this.add(unary, { Reinterpret: 'opaque' }, { operandKind: kind, kind: kind === 'i32' ? 'f32' : 'f64' });
    this.add(binary, INT_BINARY, same);
    this.add(binary, DIVISIONS, { ...same, mayTrap: true });
    this.add(binary, INT_LESS, test);
    this.add(binary, INT_GREATER, { ...test, reversed: true });
  }

  private addFloats(kind: 'f32' | 'f64'): void {
    const { unary, binary } = this;
    const same = { operandKind: kind, kind };
    const test = { operandKind: kind, kind: 'i32' } as const;
    this.add(unary, FLOAT_UNARY, same);
    this.add(unary, { Reinterpret: 'opaque' }, { operandKind: kind, kind: kind === 'f32' ? 'i32' : 'i64' });
    this.add(binary, FLOAT_BINARY, same);
    this.add(binary, FLOAT_LESS, test);
    this.add(binary, FLOAT_GREATER, { ...test, reversed: true });
    for (const integer of ['i32', 'i64'] as const) {
      const [toInteger, to] = [{ operandKind: kind, kind: integer }, `To${SUFFIX[integer]}`];
      this.add(unary, { TruncS: 'fptosi', TruncU: 'fptoui' }, { ...toInteger, mayTrap: true }, to);
      this.add(unary, { TruncSatS: 'fptosisat', TruncSatU: 'fptouisat' }, toInteger, to);
      const toFloat = { operandKind: integer, kind };
      this.add(unary, { ConvertS: 'sitofp', ConvertU: 'uitofp' }, toFloat, `To${SUFFIX[kind]}`);
    }
  }

  private add(byCode: Map<number, Operator>, names: Names, traits: Traits, ending: string = ''): void {
    for (const [name, op] of Object.entries(names)) {
      const code = this.api.Operations[name + SUFFIX[traits.operandKind] + ending] as number;
      const operator: Operator = { code, op, ...traits };
      byCode.set(code, operator);
      if (isBuildable(operator)) this.buildable.set(op, [...(this.buildable.get(op) ?? []), operator]);
    }
  }
}

function isBuildable({ op, reversed, through, mayTrap }: Operator): boolean {
  return !(reversed || through || mayTrap || op === 'opaque' || op === 'fptosisat' || op === 'fptouisat');
}
