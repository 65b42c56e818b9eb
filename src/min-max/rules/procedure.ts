import type { Factory } from '../factory.js';
import type { Term } from '../terms/term.js';
import { matchRules } from './match.js';
import type { RuleSet } from './program.js';
import type { ProcedureRule } from './rule.js';

/** Proposes a replacement, and tells whether it was taken. Nothing, for want of support, never is. */
export type Offer = (candidate: Term | undefined) => boolean;

/** A procedure rule with its code. */
export interface Procedure extends ProcedureRule {
  /** Offers terms equal to `term` until one is taken, and tells whether one was. */
  readonly run: (term: Term, factory: Factory, offer: Offer) => boolean;
}

/** Offers what the rules make of a term, which need not be in the graph, until one result is taken. */
export function offerRewritten(term: Term, rules: RuleSet, factory: Factory, offer: Offer): boolean {
  return matchRules(rules, term, factory, (match) => offer(match.replacement()));
}
