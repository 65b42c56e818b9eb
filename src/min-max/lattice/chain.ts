import type { Factory } from '../factory.js';
import type { Offer, Procedure } from '../rules/procedure.js';
import { type Extremum, isFloatOrder } from '../terms/extremum.js';
import { baseOf } from '../terms/ops.js';
import type { Term } from '../terms/term.js';

/** A shorter chain fits a truth table, which sees more. */
const MIN_LINKS = 5;

export const CHAIN: Procedure = {
  name: 'chain',
  summary:
    'Keeps one of the repeated operands, of the constants and of the offsets from one base in a run of one operation, however long.',
  run(term: Term, factory: Factory, offer: Offer): boolean {
    const { extremum } = term;
    if (extremum === undefined || countLinks(term, extremum, MIN_LINKS) < MIN_LINKS) return false;
    const links = linksOf(term);
    const operands = [...links].flatMap(({ left, right }) =>
      [left, right].filter((each) => !links.has(each)),
    );
    const needed = neededOperands(operands, extremum, factory);
    return needed.size < operands.length && offer(rebuild(links, needed, extremum, factory));
  },
};

/** The operations in the run under a term, counting no further than the limit. */
function countLinks(term: Term, extremum: Extremum, limit: number): number {
  if (limit === 0 || term.extremum !== extremum) return 0;
  const count = 1 + countLinks(term.left, extremum, limit - 1);
  return count + countLinks(term.right, extremum, limit - count);
}

/** The tree of the root's operation, users first, without the terms that anything else uses. */
function linksOf(root: Term): Set<Term> {
  const links = new Set([root]);
  for (const { op, left, right } of links) {
    // A select holds each operand twice: as an arm and in its condition.
    const ownHolds = op === 'select' ? 2 : 1;
    for (const operand of [left, right]) {
      if (operand.extremum === root.extremum && operand.holders === ownHolds && !operand.isShared)
        links.add(operand);
    }
  }
  return links;
}

/** Compares each operand with the best so far among the constants, or among the offsets from its base. */
function neededOperands(
  operands: readonly Term[],
  { order, isMax }: Extremum,
  { facts }: Factory,
): Set<Term> {
  const beats = (a: Term, b: Term): boolean => {
    if (isFloatOrder(order) && (facts.mayBeMarked(a) || facts.mayBeMarked(b))) return false;
    return isMax ? facts.isAtMost(order, b, a) : facts.isAtMost(order, a, b);
  };
  const needed = new Set(operands);
  const leaders = new Map<Term | undefined, Term>();
  for (const operand of needed) {
    const group = operand.op === 'const' ? undefined : baseOf(operand);
    const leader = leaders.get(group);
    if (leader !== undefined && beats(leader, operand)) {
      needed.delete(operand);
    } else {
      if (leader !== undefined && beats(operand, leader)) needed.delete(leader);
      leaders.set(group, operand);
    }
  }
  return needed;
}

/** The tree in its old shape, with each needed operand once. */
function rebuild(
  links: Set<Term>,
  needed: Set<Term>,
  extremum: Extremum,
  factory: Factory,
): Term | undefined {
  const images = new Map<Term, Term | undefined>();
  const take = (operand: Term): Term | undefined => (needed.delete(operand) ? operand : images.get(operand));
  let image: Term | undefined;
  for (const link of [...links].reverse()) {
    const [left, right] = [take(link.left), take(link.right)];
    if (left === undefined || right === undefined) {
      image = left ?? right;
    } else {
      image = left === link.left && right === link.right ? link : factory.extremum(extremum, left, right);
      if (image === undefined) return undefined;
    }
    images.set(link, image);
  }
  return image;
}
