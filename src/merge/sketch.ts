// Values that are planned but not built, so that a refused merge leaves nothing in the host's graph.

import { makeConstant, makeOperation } from '../graph/build.js';
import type { GraphBuilder } from '../graph/graph.js';
import type { Op } from '../graph/op.js';
import type { IntKind } from '../internal/kind.js';
import { widthOf } from '../internal/width.js';
import { Obstacle } from './obstacle.js';

/** A few operations on constants and on one input, whose operation is `opaque`. */
export interface Sketch {
  readonly op: Op;
  readonly kind: IntKind;
  readonly inputs: readonly Sketch[];
  readonly value?: bigint;
}

/** The input. */
export function input(kind: IntKind): Sketch {
  return { op: 'opaque', kind, inputs: [] };
}

/** A constant. */
export function constant(kind: IntKind, value: bigint): Sketch {
  return { op: 'const', kind, inputs: [], value };
}

/** An operation whose operands and result have one kind. */
export function apply(op: Op, left: Sketch, right: Sketch | bigint): Sketch {
  return {
    op,
    kind: left.kind,
    inputs: [left, typeof right === 'bigint' ? constant(left.kind, right) : right],
  };
}

/** A shift or a rotation, which by nothing is none. */
export function shiftBy(op: Op, value: Sketch, amount: number): Sketch {
  return amount === 0 ? value : apply(op, value, BigInt(amount));
}

/** The value cut or extended to a kind. */
export function convert(value: Sketch, kind: IntKind, isSigned: boolean): Sketch {
  if (value.kind === kind) return value;
  const narrows = widthOf(kind).bits < widthOf(value.kind).bits;
  return { op: narrows ? 'trunc' : isSigned ? 'sext' : 'zext', kind, inputs: [value] };
}

/** A rotation to the right, in whichever direction the builder has. */
export function rotateRight<N>(builder: GraphBuilder<N>, value: Sketch, amount: number): Sketch {
  if (builder.supports('rotr', value.kind)) return shiftBy('rotr', value, amount);
  return shiftBy('rotl', value, widthOf(value.kind).bits - amount);
}

/** How many operations the sketch takes. */
export function costOf(sketch: Sketch): number {
  return operationsOf(sketch).size;
}

/** The first operation of the sketch that the builder lacks, if any. */
export function obstacleToBuilding<N>(builder: GraphBuilder<N>, sketch: Sketch): Obstacle | undefined {
  for (const { op, kind, inputs } of operationsOf(sketch)) {
    const operandKind = inputs[0]?.kind ?? kind;
    if (builder.supports(op, operandKind)) continue;
    return new Obstacle('unsupported', `the builder has no ${op} on ${operandKind}`);
  }
  return undefined;
}

function operationsOf(sketch: Sketch, found = new Set<Sketch>()): Set<Sketch> {
  if (sketch.inputs.length === 0 || found.has(sketch)) return found;
  found.add(sketch);
  for (const operand of sketch.inputs) operationsOf(operand, found);
  return found;
}

/** Builds the sketch on a node as its input. */
export function build<N>(builder: GraphBuilder<N>, sketch: Sketch, source: N, origin: N): N {
  const built = new Map<Sketch, N>();
  const buildPart = (part: Sketch): N => {
    if (part.op === 'opaque') return source;
    if (part.value !== undefined) return makeConstant(builder, part.kind, part.value, origin);
    const node =
      built.get(part) ?? makeOperation(builder, part.op, part.kind, part.inputs.map(buildPart), origin);
    built.set(part, node);
    return node;
  };
  return buildPart(sketch);
}
