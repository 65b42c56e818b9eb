import { ceilDiv, floorDiv, max, min } from '../internal/integers.js';
import type { Definitions } from './definitions.js';
import { type Budget, boundsFromFacts, type Problem, substituteIn } from './elimination.js';
import { type Atom, Sum } from './sum.js';

const MAX_WRAPS = 4;

/**
 * Uses the facts to decide whether the atoms wrap, where types could not: under `i < n - k`, the sum
 * `i + k` fits. Each slack that is left with one value is replaced by it.
 */
export function settleWraps<N>(
  problem: Problem<N>,
  atoms: readonly Atom<N>[],
  definitions: Definitions<N>,
  budget: Budget,
): Problem<N> {
  if (problem.facts.length === 0) return problem;
  const wraps = atoms.flatMap((atom) => {
    const wrapped = definitions.of(atom)?.wrapped;
    const slack = wrapped?.multiple.parts[0]?.atom;
    return wrapped && slack ? [{ atom, slack, inner: definitions.flatten(wrapped.inner) }] : [];
  });
  let settled = problem;
  // Half of the budget is left for the goal itself.
  const share = { combinations: budget.combinations >> 1 };
  budget.combinations -= share.combinations;
  const pending = wraps.slice(0, MAX_WRAPS);
  // Innermost first, as an outer sum contains the slacks of the inner ones.
  for (let wrap = pending.pop(); wrap !== undefined; wrap = pending.pop()) {
    const value = onlyMultiple(wrap.atom, wrap.slack.step, { goal: wrap.inner, facts: settled.facts }, share);
    if (value === undefined) continue;
    settled = substituteIn(settled, wrap.slack, value);
    for (const outer of pending) outer.inner = outer.inner.substitute(wrap.slack, value);
  }
  budget.combinations += share.combinations;
  return settled;
}

/** The one multiple of the modulus that can bring the inner sum into the range of the atom. */
function onlyMultiple<N>(
  atom: Atom<N>,
  modulus: bigint,
  inner: Problem<N>,
  budget: Budget,
): Sum<N> | undefined {
  let { lo, hi } = inner.goal;
  const multiple = (): Sum<N> | undefined => {
    const least = ceilDiv(atom.lo - hi, modulus);
    return least === floorDiv(atom.hi - lo, modulus) ? new Sum(least * modulus) : undefined;
  };
  for (const bound of boundsFromFacts(inner, budget)) {
    if (bound.isEmpty) return undefined;
    [lo, hi] = [max(lo, bound.lo), min(hi, bound.hi)];
    if (multiple() !== undefined) break;
  }
  return multiple();
}
