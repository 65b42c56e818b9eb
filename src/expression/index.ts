/**
 * A ready-made graph with a text notation, and text and Graphviz output for any graph.
 *
 * @module expression
 */

export type { Declaration } from './declaration.js';
export type { Expression } from './expression.js';
export { ExpressionGraph, type ExpressionGraphOptions } from './expression-graph.js';
export { formatExpression } from './format.js';
export { type GraphvizOptions, toGraphviz } from './graphviz.js';
export { ParseError } from './syntax.js';
