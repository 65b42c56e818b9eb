import type { Factory } from '../factory.js';
import { IDENTITIES } from '../rules/identities.js';
import { MONOTONE_RULES } from '../rules/monotone.js';
import { OFFSET_RULES } from '../rules/offsets.js';
import { type Offer, offerRewritten, type Procedure } from '../rules/procedure.js';
import { RuleSet } from '../rules/program.js';
import type { Extremum } from '../terms/extremum.js';
import type { Term } from '../terms/term.js';

/** The most operands of one run that are paired. */
const MAX_OPERANDS = 8;

/** The rules that move what two operands of a min or a max have in common out of it. */
export const HOISTS = /* @__PURE__ */ new RuleSet(() =>
  [...IDENTITIES, ...OFFSET_RULES, ...MONOTONE_RULES].filter(({ name }) => /^hoist|^distribution/.test(name)),
);

export const REGROUP: Procedure = {
  name: 'regroup',
  summary:
    'Brings together two operands of a run of one operation, if that lets a common part be hoisted out of them.',
  run(term: Term, factory: Factory, offer: Offer): boolean {
    const { extremum, left, right } = term;
    if (extremum === undefined || (!left.extremum && !right.extremum)) return false;
    const operands = operandsOfRun(term, extremum);
    return operands.some((first, index) =>
      operands.slice(index + 1).some((second) => {
        const pair = pairUp(first, second, extremum, factory);
        if (pair === undefined) return false;
        const others = operands.filter((each) => each !== first && each !== second);
        return offerRewritten(pair, HOISTS, factory, (hoisted) =>
          offer(join(hoisted, others, extremum, factory)),
        );
      }),
    );
  },
};

/** The operands of a run, which is opened breadth first up to the limit. Repeats count once. */
function operandsOfRun(root: Term, extremum: Extremum): Term[] {
  const operands: Term[] = [];
  const queue = [root];
  for (const term of queue) {
    if (term.extremum === extremum && queue.length < 2 * MAX_OPERANDS - 1) queue.push(term.left, term.right);
    else if (!operands.includes(term)) operands.push(term);
  }
  return operands;
}

/** The min or max of two terms, if they are alike, with an operand that they have in common on top. */
function pairUp(a: Term, b: Term, extremum: Extremum, factory: Factory): Term | undefined {
  const inner = a.extremum;
  if (inner === undefined) {
    const isAlike =
      a.op === b.op && (a.inputs.length === 1 || a.inputs.some((input) => b.inputs.includes(input)));
    return isAlike ? factory.extremum(extremum, a, b) : undefined;
  }
  if (inner !== b.extremum) return undefined;
  const runs = [operandsOfRun(a, inner), operandsOfRun(b, inner)] as const;
  const common = runs[0].find((operand) => runs[1].includes(operand));
  if (common === undefined) return undefined;
  const [first, second] = runs.map((run) => {
    const [start, ...rest] = run.filter((operand) => operand !== common);
    return join(start, [...rest, common], inner, factory);
  });
  return first && second && factory.extremum(extremum, first, second);
}

function join(
  start: Term | undefined,
  rest: readonly Term[],
  extremum: Extremum,
  factory: Factory,
): Term | undefined {
  return rest.reduce<Term | undefined>((all, next) => all && factory.extremum(extremum, all, next), start);
}
