import { abs, max, min } from '../internal/integers.js';
import type { Fact } from './facts.js';
import { IntegerSet } from './integer-set.js';
import { type Atom, Sum } from './sum.js';
import { valuesOfSum } from './sum-values.js';

/** How many facts one argument may chain, and how many arguments are tried for one goal. */
const MAX_CHAIN = 4;
const MAX_ARGUMENTS = 32;

/** How many more times a sum may be combined with a fact. Several goals can share it. */
export interface Budget {
  combinations: number;
}

/** A flat sum to bound, and what is known of its atoms. */
export interface Problem<N> {
  readonly goal: Sum<N>;
  readonly facts: readonly Fact<N>[];
}

/** The problem with a flat value in the place of an atom. */
export function substituteIn<N>({ goal, facts }: Problem<N>, atom: Atom<N>, value: Sum<N>): Problem<N> {
  return {
    goal: goal.substitute(atom, value),
    facts: facts.map(({ sum, values }) => ({ sum: sum.substitute(atom, value), values })),
  };
}

/** `divisor` times the goal equals `rest` plus `slack`, by the facts that were `used`. */
interface Argument<N> {
  readonly divisor: bigint;
  readonly rest: Sum<N>;
  readonly slack: Sum<N>;
  readonly used: readonly Fact<N>[];
}

/**
 * Sets that each hold every value of a flat goal, found by cancelling its atoms against facts.
 *
 * If `n - i` is in 1..100, then `i - n + 1 = 1 - (n - i)` is in -99..0. Short arguments come first.
 */
export function* boundsFromFacts<N>({ goal, facts }: Problem<N>, budget: Budget): Generator<IntegerSet> {
  const queue: Argument<N>[] = [{ divisor: 1n, rest: goal, slack: new Sum(0n), used: [] }];
  const reserve = Math.max(0, budget.combinations - MAX_ARGUMENTS);
  let { lo, hi } = goal;
  for (const argument of queue) {
    for (const fact of facts) {
      if (argument.used.includes(fact)) continue;
      for (const { multiplier, factor } of waysToCancel(argument.rest, fact.sum)) {
        const rest = argument.rest.times(multiplier).plus(fact.sum, -factor);
        if (countVariables(rest) > countVariables(argument.rest)) continue;
        if (budget.combinations === reserve) return;
        budget.combinations--;
        const divisor = argument.divisor * multiplier;
        const slacks = fact.values.map((value) => argument.slack.times(multiplier).plus(value, factor));
        const [slack, alternative] = slacks as [Sum<N>, Sum<N>?];
        // Most arguments lead nowhere, and two bounds show that more cheaply than a set.
        const narrows = rest.lo + slack.lo > lo * divisor || rest.hi + slack.hi < hi * divisor;
        const mayHaveGaps = alternative !== undefined || (!rest.isConstant && countVariables(rest) === 0);
        if (narrows || mayHaveGaps) {
          const values = IntegerSet.union(
            slacks.map((each) => valuesOfSum(rest.plus(each)).dividedBy(divisor)),
          );
          yield values;
          [lo, hi] = [max(lo, values.lo), min(hi, values.hi)];
        }
        const used = [...argument.used, fact];
        if (!alternative && used.length < MAX_CHAIN) queue.push({ divisor, rest, slack, used });
      }
    }
  }
}

function countVariables<N>({ parts }: Sum<N>): number {
  return parts.filter(({ atom }) => atom.term !== undefined).length;
}

/** The distinct ways in which `multiplier * sum - factor * other` loses an atom. */
function waysToCancel<N>(sum: Sum<N>, other: Sum<N>): { multiplier: bigint; factor: bigint }[] {
  const ways: { multiplier: bigint; factor: bigint }[] = [];
  for (const pivot of other.parts) {
    const scale = sum.scaleOf(pivot.atom);
    if (scale === 0n || pivot.atom.term === undefined) continue;
    const multiplier = scale % pivot.scale === 0n ? 1n : abs(pivot.scale);
    const factor = (multiplier * scale) / pivot.scale;
    if (!ways.some((way) => way.multiplier === multiplier && way.factor === factor))
      ways.push({ multiplier, factor });
  }
  return ways;
}
