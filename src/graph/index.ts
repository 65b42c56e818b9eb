/**
 * The interface through which the library reads a host's IR, and what each operation means.
 *
 * @module graph
 */

export type { Kind, Signedness } from '../internal/kind.js';
export { evaluate } from './evaluate.js';
export type { Graph, GraphBuilder, NoWrap } from './graph.js';
export { GraphError } from './graph-error.js';
export type * from './op.js';
export { type ComputedOp, evaluateOp, type Operand, type Value } from './semantics.js';
export { OPS } from './signature.js';
export { validate } from './validate.js';
