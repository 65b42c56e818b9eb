// Which objects an address may lead into.

import type { Term } from '../inference/term.js';
import { armsOf, operandsWithin } from '../linear/operands.js';
import type { Atom, Sum } from '../linear/sum.js';
import type { Address } from './address.js';

/** The reference to which the rest of a sum is added, if there is just one. */
export function referenceIn<N>({ parts }: Sum<N>): Atom<N> | undefined {
  let found: Atom<N> | undefined;
  for (const { scale, atom } of parts) {
    if (atom.term?.kind !== 'ref') continue;
    if (found !== undefined || scale !== 1n) return undefined;
    found = atom;
  }
  return found;
}

/**
 * Whether the host says that two accesses are in distinct objects: of their bases, or of all that selects
 * choose them from. Only the bases that pass `counts` are asked about.
 */
export function haveDistinctBases<N>(p: Address<N>, q: Address<N>, counts?: (base: N) => boolean): boolean {
  const { areDistinct } = p.context;
  if (areDistinct === undefined || p.base === undefined || q.base === undefined) return false;
  const isPairDistinct = (a: N, b: N): boolean =>
    a !== b && (counts === undefined || (counts(a) && counts(b))) && areDistinct(a, b) === true;
  if (isPairDistinct(p.base, q.base)) return true;
  const [own, others] = [choicesOfBase(p, p.base), choicesOfBase(q, q.base)];
  const hasChoices = own[0] !== p.base || others[0] !== q.base;
  return hasChoices && own.every((a) => others.every((b) => isPairDistinct(a, b)));
}

/** The references from which selects choose the base, or else the base itself. One of them is the object. */
function choicesOfBase<N>({ access, sum, context }: Address<N>, base: N): N[] {
  const root = referenceIn(sum)?.term;
  if (access.base !== undefined || root?.op !== 'select') return [base];
  const referenceOf = (arm: Term<N>): Term<N> => referenceIn(context.solver.forms.modular(arm))?.term ?? arm;
  const choicesOf = (term: Term<N>): Term<N>[] => armsOf(term).map(referenceOf);
  const terms = operandsWithin(root, choicesOf);
  // A select that the walk did not finish stands for its arms.
  const isCovered = (term: Term<N>): boolean =>
    term.op === 'select' && choicesOf(term).every((choice) => terms.includes(choice));
  return terms.filter((term) => !isCovered(term)).map(({ node }) => node);
}
