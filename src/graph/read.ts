// The adapter's answers, checked. Everything that reads a host's graph goes through here.

import { checkFunctions, mistake, toInteger } from '../internal/arguments.js';
import { roundTo } from '../internal/float.js';
import { type FloatKind, type IntKind, isFloatKind, type Kind } from '../internal/kind.js';
import { kindNamed, toSigned, widthOf } from '../internal/width.js';
import type { Type } from '../type/type.js';
import type { Graph, NoWrap } from './graph.js';
import { GraphError } from './graph-error.js';
import type { Op } from './op.js';
import { type Signature, signatureNamed, signatureProblem } from './signature.js';

/** What a `GraphError` says of a cycle that no phi breaks. */
export const CYCLE_WITHOUT_PHI = 'expected every cycle to pass through a phi, got one that does not';

/** Throws unless the object has the four methods of a graph. */
export function checkGraph<N>(graph: Graph<N>): void {
  checkFunctions(graph, ['op', 'kind', 'inputs', 'constant'], 'graph.');
}

/** Throws unless this is a collection. A string is iterable, but is one node. */
export function checkRoots<N>(roots: Iterable<N>): void {
  if (typeof roots === 'object' && typeof roots?.[Symbol.iterator] === 'function') return;
  throw new TypeError(mistake('roots', 'an array of nodes', roots));
}

/** The kind of a node. */
export function readKind<N>(graph: Graph<N>, node: N): Kind {
  const name = graph.kind(node);
  const kind = kindNamed(name);
  if (kind !== undefined) return kind;
  throw new GraphError(graph, node, mistake('kind', "'i1' to 'i64', 'f32', 'f64', 'ref' or 'other'", name));
}

/** The operation of a node of this kind. A constant that is not a number is opaque to the library. */
export function readOp<N>(graph: Graph<N>, node: N, kind: Kind): Op {
  return readSignature(graph, node, kind).op;
}

/** `readOp`, with what the operation takes. */
export function readSignature<N>(graph: Graph<N>, node: N, kind: Kind): Signature {
  const op = graph.op(node);
  const signature = signatureNamed(op === 'const' && (kind === 'ref' || kind === 'other') ? 'opaque' : op);
  if (signature !== undefined) return signature;
  throw new GraphError(graph, node, mistake('op', "a known operation, or 'opaque' for any other", op));
}

/** The inputs of a node with this operation. The array is the host's own: neither keep nor change it. */
export function readInputs<N>(graph: Graph<N>, node: N, op: Op): readonly N[] {
  if (op === 'opaque' || op === 'const') return [];
  const inputs = graph.inputs(node);
  if (!Array.isArray(inputs)) throw new GraphError(graph, node, mistake('inputs', 'an array', inputs));
  const hole = inputs.findIndex(isMissing);
  if (hole < 0) return inputs;
  throw new GraphError(graph, node, mistake(`input ${hole} of ${op}`, 'a node', inputs[hole]));
}

function isMissing(input: unknown): boolean {
  return input === undefined || input === null;
}

/** Throws unless the operation takes inputs of these kinds and gives this kind. */
export function checkSignature<N>(
  graph: Graph<N>,
  node: N,
  op: Op,
  kind: Kind,
  inputs: readonly { kind: string }[],
): void {
  const problem = signatureProblem(op, kind, inputs);
  if (problem !== undefined) throw new GraphError(graph, node, problem);
}

/** The value of a `const`: a signed bigint, or a number rounded to its kind. */
export function readConstant<N>(graph: Graph<N>, node: N, kind: IntKind): bigint;
export function readConstant<N>(graph: Graph<N>, node: N, kind: FloatKind): number;
export function readConstant<N>(graph: Graph<N>, node: N, kind: Kind): bigint | number;
export function readConstant<N>(graph: Graph<N>, node: N, kind: Kind): bigint | number {
  return readValue(graph, node, kind, graph.constant(node), 'constant');
}

/** `toValue` for something that the host gave as the value of a node. */
export function readValue<N>(
  graph: Graph<N>,
  node: N,
  kind: Kind,
  value: number | bigint,
  name: string,
): bigint | number {
  try {
    return toValue(kind, value, name);
  } catch (error) {
    throw new GraphError(graph, node, (error as Error).message);
  }
}

/** A value as the library holds it: a signed bigint, a number rounded to its kind, or an address. */
export function toValue(kind: Kind, value: number | bigint, name: string): bigint | number {
  if (kind === 'other') return value;
  if (kind === 'ref') return toInteger(value, name);
  if (!isFloatKind(kind)) return toSigned(widthOf(kind), toInteger(value, name), name);
  if (typeof value === 'number') return roundTo(kind, value);
  throw new TypeError(
    mistake(name, `a number for an ${kind}`, typeof value === 'bigint' ? `${value}n` : value),
  );
}

/** What the host declares of a node of this kind. A node of kind `other` may have any type, such as a tuple. */
export function readDeclaredType<N>(graph: Graph<N>, node: N, kind: Kind): Type | undefined {
  const type = graph.type?.(node);
  if (type === undefined || type?.kind === kind) return type;
  if (typeof type?.isEmpty !== 'boolean') {
    throw new GraphError(graph, node, mistake('type', 'a Type or undefined', type));
  }
  if (kind === 'other' || type.kind === 'empty' || type.kind === 'any') return type;
  throw new GraphError(graph, node, `type: expected a type of kind ${kind}, got ${type}`);
}

/** The host's promise that a node with this operation does not wrap. */
export function readNoWrap<N>(graph: Graph<N>, node: N, op: Op): NoWrap | undefined {
  if (graph.noWrap === undefined || (op !== 'add' && op !== 'sub' && op !== 'mul' && op !== 'shl'))
    return undefined;
  const promise = graph.noWrap(node);
  if (promise === undefined || promise === 'signed' || promise === 'unsigned' || promise === 'both')
    return promise;
  throw new GraphError(graph, node, mistake('noWrap', "'signed', 'unsigned', 'both' or undefined", promise));
}

/** A node's operation, kind and inputs, checked against each other. */
export function readNode<N>(graph: Graph<N>, node: N): { op: Op; kind: Kind; inputs: readonly N[] } {
  const kind = readKind(graph, node);
  const op = readOp(graph, node, kind);
  const inputs = [...readInputs(graph, node, op)];
  const inputKinds = inputs.map((input) => ({ kind: readKind(graph, input) }));
  checkSignature(graph, node, op, kind, inputKinds);
  return { op, kind, inputs };
}
