import type { Factory } from '../factory.js';
import { OFFSET_RULES } from '../rules/offsets.js';
import { type Offer, offerRewritten, type Procedure } from '../rules/procedure.js';
import { RuleSet } from '../rules/program.js';
import { baseOf } from '../terms/ops.js';
import type { Term } from '../terms/term.js';
import { minimise } from './minimise.js';
import { HOISTS } from './regroup.js';

const MAX_DEPTH = 5;

const PUSHES = /* @__PURE__ */ new RuleSet(() => OFFSET_RULES.filter(({ name }) => name.startsWith('push')));

export const LATTICE_OFFSETS: Procedure = {
  name: 'lattice-offsets',
  summary:
    'Pushes constant offsets down to the leaves, where they do not wrap, and then minimises the whole.',
  run(term: Term, factory: Factory, offer: Offer): boolean {
    if (term.extremum === undefined) return false;
    const spread = spreadOffsets(term, MAX_DEPTH, factory);
    if (spread === term) return false;
    const offerOrHoist: Offer = (candidate) =>
      offer(candidate) || (candidate !== undefined && offerRewritten(candidate, HOISTS, factory, offer));
    return minimise(spread, factory, offerOrHoist) || offerOrHoist(spread);
  },
};

/** An equal term in which no constant is added to a min or a max, as far as the rules allow. */
function spreadOffsets(term: Term, depth: number, factory: Factory): Term {
  const { extremum, left, right } = term;
  if (depth === 0) return term;
  if (extremum !== undefined) {
    const first = spreadOffsets(left, depth - 1, factory);
    const second = spreadOffsets(right, depth - 1, factory);
    return first === left && second === right ? term : (factory.extremum(extremum, first, second) ?? term);
  }
  let pushed: Term | undefined;
  if (baseOf(term).extremum !== undefined) {
    offerRewritten(term, PUSHES, factory, (candidate) => {
      pushed = candidate;
      return candidate !== undefined;
    });
  }
  return pushed?.extremum === undefined ? (pushed ?? term) : spreadOffsets(pushed, depth, factory);
}
