/** Tries every operation under a condition on its result, against all values of its operands. */
import { FloatType, IntType, type Kind, type Op, TypeInference } from 'latticework';
import { ArrayGraph } from '../support/array-graph.js';
import { allAssignments, oracleFor } from '../support/oracle.js';
import type { Random } from '../support/random.js';
import { isFloatKind, isMember } from '../support/values.js';

type Shape = [op: Op, result: Kind, operands: Kind[]];

const shapes = (ops: string, result: Kind, ...operands: Kind[]) =>
  ops.split(' ').map((op): Shape => [op as Op, result, operands]);

export const SHAPES: readonly Shape[] = [
  ...shapes('add sub mul sdiv udiv srem urem and or xor smin smax umin umax', 'i4', 'i4', 'i4'),
  ...shapes('add sub mul and or xor eq ne slt ule', 'i1', 'i1', 'i1'),
  ...shapes('shl lshr ashr rotl', 'i5', 'i5', 'i3'),
  ...shapes('neg not abs clz ctz popcnt copy eqz', 'i4', 'i4'),
  ...shapes('bswap', 'i8', 'i8'),
  ...shapes('sext zext', 'i5', 'i3'),
  ...shapes('trunc', 'i3', 'i5'),
  ...shapes('select', 'i3', 'i2', 'i3', 'i3'),
  ...shapes('fadd fsub fmul fdiv frem fmin fmax fminnum fmaxnum', 'f32', 'f32', 'f32'),
  ...shapes('feq fne flt fle', 'i2', 'f32', 'f32'),
  ...shapes('fneg fabs fsqrt fceil ffloor ftrunc fnearest', 'f32', 'f32'),
  ...shapes('sitofp uitofp', 'f32', 'i5'),
  ...shapes('fpext', 'f64', 'f32'),
  ...shapes('fptrunc', 'f32', 'f64'),
];

/** A value that takes an edge of a random condition on the operation, but is not in its type there. */
export function findLostValue([op, kind, operandKinds]: Shape, random: Random): string | undefined {
  const graph = new ArrayGraph();
  const operands = operandKinds.map((operandKind) => randomOperand(graph, operandKind, random));
  const isSame = operandKinds[0] === operandKinds[1] && random.chance(0.15);
  const result = graph.add(op, kind, isSame ? operands.map(() => operands[0] as number) : operands);
  const comparisons: Op[] = isFloatKind(kind) ? ['feq', 'fne', 'flt', 'fle'] : ['eq', 'ne', 'slt', 'ule'];
  const sides = random.shuffle([result, graph.addConstant(kind, random.value(kind))]);
  const condition = graph.add(random.pick(comparisons), 'i1', sides);

  const types = new TypeInference(graph);
  const [ifTrue, ifFalse] = [types.assuming(condition), types.assuming(condition, false)];
  const [test, compute] = [oracleFor(graph, condition), oracleFor(graph, result)];
  for (const assignment of allAssignments(graph, [condition])) {
    const [truth, value] = [test(assignment), compute(assignment)];
    if (value === undefined) continue;
    const view = truth === 0n ? ifFalse : ifTrue;
    const lost = [...assignment, [result, value] as const].find(
      ([node, is]) => !isMember(view.typeOf(node), is),
    );
    if (lost !== undefined) return `${op}: node ${lost[0]} was ${lost[1]}, not in ${view.typeOf(lost[0])}`;
  }
  return undefined;
}

function randomOperand(graph: ArrayGraph, kind: Kind, random: Random): number {
  if (random.chance(0.3)) return graph.addConstant(kind, random.value(kind));
  if (random.chance(0.3) || kind === 'ref' || kind === 'other') return graph.addVariable(kind);
  const single = () =>
    kind === 'f32' || kind === 'f64'
      ? FloatType.constant(kind, random.float(kind))
      : IntType.constant(kind, random.integer(kind));
  return graph.addVariable(kind, single().meet(single()).meet(single()));
}
