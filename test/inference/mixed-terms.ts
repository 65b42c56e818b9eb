/** Random shared terms over every operation, with guards, promises and declared types, against the oracle. */
import { FloatType, IntType, type Kind, type NoWrap, type Op, TypeInference, type Value } from 'latticework';
import { ArrayGraph } from '../support/array-graph.js';
import { oracleOp } from '../support/oracle.js';
import type { Random } from '../support/random.js';
import { fitToKind, isFloatKind, isMember, widthOf } from '../support/values.js';

const OPERATIONS = 24;
const RUNS = 40;
const WIDTHS = [1, 2, 3, 5, 8, 24, 32, 33, 63, 64];

const ops = (names: string) => names.split(' ') as Op[];
const WRAPPING = ops('add sub mul shl');
const INT_BINARY = ops('add sub mul sdiv udiv srem urem and and or or xor smin smax umin umax');
const FLOAT_BINARY = ops('fadd fadd fsub fsub fmul fdiv frem fmin fmax fminnum fmaxnum');

/** Writes nodes whose inputs come earlier, and mostly just before, so that conditions bear on their users. */
class TermWriter {
  readonly graph = new ArrayGraph();
  private readonly intKinds: Kind[];

  constructor(private readonly random: Random) {
    this.intKinds = [0, 1].map(() => `i${random.pick(WIDTHS)}` as Kind);
  }

  addOperation(): void {
    const { random } = this;
    const kind = random.chance(0.7) ? random.pick(this.intKinds) : random.pick<Kind>(['f32', 'f64']);
    const [op, ...operandKinds] = random.pick(this.shapes(kind));
    const inputs = operandKinds.map((operandKind) => this.operand(operandKind));
    const isPromised = WRAPPING.includes(op) && random.chance(0.3);
    this.graph.add(op, kind, inputs, {
      noWrap: isPromised ? random.pick<NoWrap>(['signed', 'unsigned', 'both']) : undefined,
      type: random.chance(0.05) ? this.type(kind) : undefined,
    });
  }

  private shapes(kind: Kind): [Op, ...Kind[]][] {
    const { random } = this;
    const [int, float] = [random.pick(this.intKinds), random.pick<Kind>(['f32', 'f64'])];
    const guards: [Op, ...Kind[]][] = [
      ['pi', kind, int],
      ['select', int, kind, kind],
    ];
    if (isFloatKind(kind)) {
      return [
        ...guards,
        [random.pick(FLOAT_BINARY), kind, kind],
        [random.pick(FLOAT_BINARY), kind, kind],
        [random.pick(ops('fneg fabs fsqrt fceil ffloor ftrunc fnearest')), kind],
        [random.pick(ops('sitofp uitofp')), int],
        kind === 'f32' ? ['fptrunc', 'f64'] : ['fpext', 'f32'],
      ];
    }
    const resize = widthOf(int) < widthOf(kind) ? random.pick(ops('sext zext')) : 'trunc';
    return [
      ...guards,
      [random.pick(INT_BINARY), kind, kind],
      [random.pick(INT_BINARY), kind, kind],
      [random.pick(ops('shl shl lshr ashr rotl rotr')), kind, int],
      [random.pick(ops('neg not abs clz ctz popcnt eqz')), kind],
      [random.pick(ops('eq ne slt sle ult ule')), int, int],
      [random.pick(ops('feq fne flt fle')), float, float],
      [random.pick(ops('fptosi fptoui fptosisat fptouisat fptoimod')), float],
      [int === kind ? 'copy' : resize, int],
    ];
  }

  private operand(kind: Kind): number {
    const { graph, random } = this;
    const recent = [...graph.nodes.keys()].filter((node) => graph.at(node).kind === kind).slice(-3);
    if (recent.length > 0 && random.chance(0.7)) return random.pick(recent);
    if (random.chance(0.6)) return graph.addConstant(kind, random.value(kind));
    return graph.addVariable(kind, random.chance(0.5) ? this.type(kind) : undefined);
  }

  private type(kind: Kind) {
    const single = () =>
      kind === 'f32' || kind === 'f64'
        ? FloatType.constant(kind, this.random.float(kind))
        : IntType.constant(kind as IntType['kind'], this.random.integer(kind));
    return single().meet(single()).meet(single());
  }
}

/** The value of each node in one run. A node that traps, or breaks a promise or its declared type, has none. */
function run(graph: ArrayGraph, random: Random): (Value | undefined)[] {
  const values: (Value | undefined)[] = [];
  for (const { op, kind, inputs, constant, type, noWrap } of graph.nodes) {
    const operands = inputs.map((input) => values[input]);
    const kinds = inputs.map((input) => graph.at(input).kind);
    const value =
      inputs.length === 0
        ? fitToKind(kind, constant ?? random.value(kind, type))
        : oracleOp(op, kind, operands, kinds, noWrap);
    values.push(value !== undefined && isMember(type, value) ? value : undefined);
  }
  return values;
}

/** A value outside its type, plain or under one or two conditions that its run meets. */
export function findValueOutsideType(random: Random): string | undefined {
  const writer = new TermWriter(random);
  for (let count = 0; count < OPERATIONS; count++) writer.addOperation();
  const { graph } = writer;
  const types = new TypeInference(graph);
  for (let count = 0; count < RUNS; count++) {
    const values = run(graph, random);
    const conditions = [...values.keys()].filter((node) => typeof values[node] === 'bigint');
    let view = types;
    for (const node of random.shuffle(conditions).slice(0, count % 3)) {
      view = view.assuming(node, values[node] !== 0n);
    }
    const lost = values.findIndex(
      (value, node) => value !== undefined && !isMember(view.typeOf(node), value),
    );
    if (lost >= 0)
      return `${graph.at(lost).op} node ${lost} was ${values[lost]}, not in ${view.typeOf(lost)}`;
  }
  return undefined;
}
