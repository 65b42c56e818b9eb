/** Random structured programs in SSA form, with nested loops and branches, and their interpreter. */
import { IntType, type Kind, type Op, type Value } from 'latticework';
import { ArrayGraph } from '../support/array-graph.js';
import { oracleOp } from '../support/oracle.js';
import type { Random } from '../support/random.js';
import { fitToKind } from '../support/values.js';

/** The conditions in force at a statement, as a dominator-tree walk would know them. */
export interface Path {
  condition: number;
  holds: boolean;
  outer: Path | undefined;
}

type Statement =
  | { form: 'compute'; node: number; path: Path | undefined }
  | { form: 'if'; condition: number; arms: Statement[][]; phis: number[] }
  | { form: 'loop'; phis: number[]; head: Statement[]; condition: number; tail: Statement[] };

export interface Program {
  graph: ArrayGraph;
  statements: Statement[];
}

/** Where code is being written, and which node each variable holds there. */
interface Place {
  statements: Statement[];
  variables: number[];
  path: Path | undefined;
}

const INT_OPS: readonly Op[] = [
  ...(['add', 'add', 'add', 'sub', 'sub', 'mul', 'and', 'or', 'xor', 'shl', 'lshr', 'ashr'] as const),
  ...(['smin', 'smax', 'umin', 'umax', 'sdiv', 'urem'] as const),
];
const FLOAT_OPS: readonly Op[] = ['fadd', 'fadd', 'fsub', 'fmul', 'fdiv', 'fmin', 'fmax', 'fminnum'];

export function randomProgram(random: Random): Program {
  return new ProgramWriter(random).write();
}

class ProgramWriter {
  private readonly graph = new ArrayGraph();
  private readonly narrow: Kind;
  private readonly wide: Kind;
  private readonly truth: Kind;
  private readonly kinds: Kind[];

  constructor(private readonly random: Random) {
    [this.narrow, this.wide] = random.pick<[Kind, Kind]>([
      ['i3', 'i5'],
      ['i4', 'i8'],
      ['i8', 'i32'],
      ['i32', 'i64'],
    ]);
    this.truth = random.pick<Kind>(['i1', this.narrow]);
    this.kinds = [this.narrow, this.narrow, this.wide, this.wide, random.pick<Kind>(['f32', 'f64'])];
  }

  write(): Program {
    const place: Place = { statements: [], variables: [], path: undefined };
    place.variables = this.kinds.map((kind) => this.input(place, kind));
    this.block(place, 3);
    return { graph: this.graph, statements: place.statements };
  }

  private block(place: Place, depth: number): void {
    for (let count = this.random.int(1, 3); count > 0; count--) {
      const choice = depth === 0 ? 0 : this.random.int(0, 3);
      const index = this.random.int(0, this.kinds.length - 1);
      if (choice === 0) place.variables[index] = this.expression(place, this.kinds[index] as Kind, 2);
      else if (choice === 1) this.branch(place, depth - 1);
      else this.loop(place, index, depth - 1);
    }
  }

  private branch(place: Place, depth: number): void {
    const condition = this.condition(place, 2);
    const arms = [true, false].map((holds) => this.edge({ ...place, statements: [] }, condition, holds));
    for (const arm of arms) this.block(arm, depth);
    const phis = this.kinds.map((kind, index) => {
      const inputs = arms.map((arm) => arm.variables[index] as number);
      return this.graph.add('phi', kind, inputs);
    });
    place.statements.push({ form: 'if', condition, arms: arms.map((arm) => arm.statements), phis });
    place.variables = phis;
  }

  /** The test comes between two parts of the body, so the loop may be tested at its top or its bottom. */
  private loop(place: Place, counter: number, depth: number): void {
    const { graph, random } = this;
    const kind = this.kinds[counter] as Kind;
    if (random.chance(0.7)) place.variables[counter] = this.constant(place, kind);
    const phis = place.variables.map((entry) => graph.add('phi', graph.at(entry).kind, [entry]));
    const head: Place = { statements: [], variables: [...phis], path: place.path };
    const advance = (part: Place) => {
      this.block(part, depth);
      const operands = [part.variables[counter] as number, this.constant(part, kind)];
      part.variables[counter] = this.emit(part, kind[0] === 'f' ? 'fadd' : 'add', kind, operands);
    };
    const isTopTested = random.chance(0.6);
    if (!isTopTested) advance(head);
    const condition = random.chance(0.7)
      ? this.comparison(head, head.variables[counter] as number)
      : this.condition(head, 2);
    const tail = this.edge({ ...head, statements: [] }, condition, true);
    if (isTopTested) advance(tail);
    for (const [index, phi] of phis.entries()) {
      graph.at(phi).inputs = [...graph.at(phi).inputs, tail.variables[index] as number];
    }
    place.statements.push({ form: 'loop', phis, head: head.statements, condition, tail: tail.statements });
    Object.assign(place, this.edge({ ...head, statements: place.statements }, condition, false));
  }

  private edge(from: Place, condition: number, holds: boolean): Place {
    const place = { ...from, path: { condition, holds, outer: from.path } };
    const guard = holds ? condition : this.emit(place, 'eqz', this.truth, [condition]);
    place.variables = from.variables.map((value) =>
      this.random.chance(0.6) ? this.emit(place, 'pi', this.graph.at(value).kind, [value, guard]) : value,
    );
    return place;
  }

  private condition(place: Place, depth: number): number {
    const { random, truth } = this;
    const part = () => this.condition(place, depth - 1);
    const flag = () => this.emit(place, 'const', truth, [], { constant: fitToKind(truth, random.int(0, 1)) });
    const compare = () => this.comparison(place, this.expression(place, random.pick(this.kinds), depth));
    if (depth === 0) return compare();
    return random.pick([
      compare,
      compare,
      () => (truth === 'i1' ? compare() : this.expression(place, truth, 1)),
      () => this.emit(place, random.pick<Op>(['and', 'or', 'xor']), truth, [part(), part()]),
      () => this.emit(place, random.pick<Op>(['eq', 'ne', 'xor']), truth, [part(), flag()]),
      () => this.emit(place, 'select', truth, [part(), ...random.shuffle([part(), flag()])]),
      () => this.emit(place, 'eqz', truth, [part()]),
    ])();
  }

  private comparison(place: Place, value: number): number {
    const { random } = this;
    const { kind } = this.graph.at(value);
    const ops: Op[] =
      kind[0] === 'f' ? ['feq', 'fne', 'flt', 'fle'] : ['eq', 'ne', 'slt', 'sle', 'ult', 'ule'];
    const operands = random.shuffle([value, this.expression(place, kind, 0)]);
    return this.emit(place, random.pick(ops), this.truth, operands);
  }

  private expression(place: Place, kind: Kind, depth: number): number {
    const { random, narrow, wide } = this;
    const variable = () => random.pick(place.variables.filter((_, index) => this.kinds[index] === kind));
    if (depth === 0) return random.chance(0.6) ? variable() : this.constant(place, kind);
    const operand = (of: Kind = kind) => this.expression(place, of, random.int(0, depth - 1));
    const apply = (ops: readonly Op[], ...inputs: number[]) =>
      this.emit(place, random.pick(ops), kind, inputs);
    const isFloat = kind[0] === 'f';
    const binary = () => apply(isFloat ? FLOAT_OPS : INT_OPS, operand(), operand());
    const resize = () =>
      kind === wide ? apply(['sext', 'zext'], operand(narrow)) : apply(['trunc'], operand(wide));
    return random.pick([
      variable,
      binary,
      binary,
      binary,
      () => apply(isFloat ? ['fneg', 'fabs', 'ffloor', 'copy'] : ['neg', 'not', 'abs', 'copy'], operand()),
      () => (isFloat ? apply(['sitofp'], operand(narrow)) : resize()),
      () => apply(['select'], this.condition(place, 0), operand(), operand()),
    ])();
  }

  private input(place: Place, kind: Kind): number {
    if (this.random.chance(0.3)) return this.constant(place, kind);
    const limit = kind === 'i3' ? 3 : 7;
    const isBounded = kind !== 'f32' && kind !== 'f64' && kind !== 'ref' && kind !== 'other';
    const type = isBounded && this.random.chance(0.5) ? IntType.range(kind, 0, limit) : undefined;
    return this.emit(place, 'opaque', kind, [], { type });
  }

  private constant(place: Place, kind: Kind): number {
    const { random } = this;
    const value = random.chance(0.8) ? random.pick([0, 1, 1, -1, 2, 3, 4, 10]) : random.value(kind);
    return this.emit(place, 'const', kind, [], { constant: fitToKind(kind, value) });
  }

  private emit(place: Place, op: Op, kind: Kind, inputs: number[], more = {}): number {
    const node = this.graph.add(op, kind, inputs, more);
    place.statements.push({ form: 'compute', node, path: place.path });
    return node;
  }
}

/** Sees each value as it is computed, and can look at the present value of any node that dominates it. */
export type Observer = (node: number, path: Path | undefined, values: readonly Value[]) => void;

/** Runs a program on random inputs, until it ends, traps or has computed `fuel` values. */
export function runProgram(
  { graph, statements }: Program,
  random: Random,
  fuel: number,
  observe: Observer,
): void {
  const values: Value[] = [];
  let steps = 0;
  const assign = (node: number, value: Value | undefined, path?: Path) => {
    if (value === undefined || steps++ > fuel) return false;
    values[node] = value;
    observe(node, path, values);
    return true;
  };
  const compute = (node: number) => {
    const { op, kind, inputs, constant, type } = graph.at(node);
    if (op === 'const' || op === 'opaque') return constant ?? random.value(kind, type);
    const operands = inputs.map((input) => values[input]);
    const kinds = inputs.map((input) => graph.at(input).kind);
    return oracleOp(op, kind, operands, kinds);
  };
  const enter = (phis: number[], edge: number) => {
    const incoming = phis.map((phi) => values[graph.at(phi).inputs[edge] as number]);
    return phis.every((phi, index) => assign(phi, incoming[index]));
  };
  const execute = (statement: Statement): boolean => {
    if (statement.form === 'compute') return assign(statement.node, compute(statement.node), statement.path);
    if (statement.form === 'if') {
      const edge = values[statement.condition] === 0n ? 1 : 0;
      return statement.arms[edge]?.every(execute) === true && enter(statement.phis, edge);
    }
    for (let edge = 0; enter(statement.phis, edge) && statement.head.every(execute); edge = 1) {
      if (values[statement.condition] === 0n) return true;
      if (!statement.tail.every(execute)) break;
    }
    return false;
  };
  statements.every(execute);
}
