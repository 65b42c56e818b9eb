/**
 * An adapter and an optimiser for binaryen.js.
 *
 * @module binaryen
 */

export type { WasmValue } from './analysis/values.js';
export { FunctionGraph } from './function-graph.js';
export type { Binaryen, BinaryenModule } from './ir/api.js';
export { UnknownControlFlowError } from './ir/read.js';
export { type OptimizeOptions, optimizeModule } from './optimize.js';
export type { FunctionReport, OptimizeReport, OptimizeRule, RuleCounts, SkippedFunction } from './report.js';
