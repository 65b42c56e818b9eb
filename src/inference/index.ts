/**
 * Types for the nodes of a graph: through operations, under conditions and around loops.
 *
 * @module inference
 */

export { type ComparisonOp, refineComparison } from './refine-comparison.js';
export { type TransferOp, transfer } from './transfer/index.js';
export { TypeInference } from './type-inference.js';
