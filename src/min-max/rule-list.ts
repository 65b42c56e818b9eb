import { CHAIN } from './lattice/chain.js';
import { LATTICE_COMPARISON } from './lattice/compare.js';
import { LATTICE, LATTICE_SELECT } from './lattice/minimise.js';
import { LATTICE_OFFSETS } from './lattice/offsets.js';
import { REGROUP } from './lattice/regroup.js';
import { COMPARISON_RULES } from './rules/comparisons.js';
import { FOLDS } from './rules/folds.js';
import { IDENTITIES } from './rules/identities.js';
import { BIT_RULES, MONOTONE_RULES } from './rules/monotone.js';
import { OFFSET_RULES, PAIR_RULES } from './rules/offsets.js';
import type { Procedure } from './rules/procedure.js';
import { RuleSet } from './rules/program.js';
import type { MinMaxRule, PatternRule } from './rules/rule.js';
import { SELECT_READINGS, SELECT_RULES } from './rules/selects.js';

/** Rules in the order in which they are tried. */
export interface Stage {
  readonly patterns: RuleSet;
  readonly procedures: readonly Procedure[];
}

function outerRules(): PatternRule[] {
  return [
    SELECT_READINGS,
    SELECT_RULES,
    OFFSET_RULES,
    PAIR_RULES,
    MONOTONE_RULES,
    BIT_RULES,
    COMPARISON_RULES,
  ].flat();
}

const WITHIN_LATTICE: Stage = {
  patterns: /* @__PURE__ */ new RuleSet(() => IDENTITIES),
  procedures: [LATTICE, LATTICE_SELECT, LATTICE_COMPARISON],
};

/** The rules that can still apply to a smallest tree. */
export const BEYOND_LATTICE: Stage = {
  patterns: /* @__PURE__ */ new RuleSet(outerRules),
  procedures: [LATTICE_OFFSETS, REGROUP],
};

/** The lattice comes first, because hoisting an operation out of a min would hide leaves from it. */
export const STAGES: readonly Stage[] = [WITHIN_LATTICE, BEYOND_LATTICE];

/** Every rule, in the order in which they are tried. */
export function minMaxRules(): MinMaxRule[] {
  const describe = ({ name, summary }: Procedure): MinMaxRule => ({ name, summary });
  return [
    ...IDENTITIES,
    ...WITHIN_LATTICE.procedures.map(describe),
    ...outerRules(),
    ...[...BEYOND_LATTICE.procedures, CHAIN].map(describe),
    ...FOLDS,
  ];
}

const SINGLE_RULES = new Map<string, Stage>();

/** The stage that holds only the rule of this name, if there is one. */
export function stageOf(name: string): Stage | undefined {
  if (SINGLE_RULES.size === 0) {
    const procedures = [...STAGES.flatMap((stage) => stage.procedures), CHAIN];
    for (const rule of minMaxRules()) {
      SINGLE_RULES.set(rule.name, {
        patterns: new RuleSet(() => ('pattern' in rule ? [rule] : [])),
        procedures: procedures.filter((procedure) => procedure.name === rule.name),
      });
    }
  }
  return SINGLE_RULES.get(name);
}
