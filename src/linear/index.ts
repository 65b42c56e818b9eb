/**
 * Linear forms, and the difference and the order of two values.
 *
 * @module linear
 */

export { type Congruence, IntegerSet } from './integer-set.js';
export { LinearAnalysis } from './linear-analysis.js';
export { LinearForm, type Summand } from './linear-form.js';
