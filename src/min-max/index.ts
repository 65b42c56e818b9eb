/**
 * Min/max rewrite rules, a decision procedure for min/max terms, and the simplifier that uses both.
 *
 * @module min-max
 */

export type { MinMaxOptions } from './arguments.js';
export { Rewrite } from './rewrite.js';
export { minMaxRules } from './rule-list.js';
export type { MinMaxRule, PatternRule, ProcedureRule } from './rules/rule.js';
export { MinMaxSimplifier } from './simplifier.js';
export type { Order } from './terms/extremum.js';
