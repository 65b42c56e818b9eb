import type { Definitions } from './definitions.js';
import { type Atom, Sum } from './sum.js';
import { valuesOfSum } from './sum-values.js';

/**
 * Replaces `s * a - s * b` by the few values that it can take, where `a` and `b` wrap or mask the same
 * variables. Returns undefined if the sum has no such pair among other parts.
 *
 * Both `sext(i + 1)` and `sext(i)` fit 32 bits and they differ by 1 modulo 2^32, so by 1 or 1 - 2^32.
 * Once a pair is part of a longer sum, the range of the whole no longer shows that.
 */
export function pairUp<N>(sum: Sum<N>, definitions: Definitions<N>): Sum<N> | undefined {
  if (sum.parts.length <= 2) return undefined;
  for (const { scale, atom: a } of sum.parts) {
    if (definitions.of(a) === undefined) continue;
    for (const { scale: otherScale, atom: b } of sum.parts) {
      const gap = otherScale === -scale && b !== a ? gapBetween(a, b, definitions) : undefined;
      if (gap === undefined) continue;
      const paired = sum.substitute(a, Sum.of(b).plus(gap));
      return pairUp(paired, definitions) ?? paired;
    }
  }
  return undefined;
}

function gapBetween<N>(a: Atom<N>, b: Atom<N>, definitions: Definitions<N>): Sum<N> | undefined {
  const difference = Sum.of(a).minus(Sum.of(b));
  const flat = definitions.flatten(difference);
  if (flat.parts.some(({ atom }) => atom.term !== undefined)) return undefined;
  const values = valuesOfSum(flat).intersect(valuesOfSum(difference));
  if (values.isEmpty) return undefined;
  const { lo, hi } = values;
  return Sum.slack(lo, hi, lo === hi ? 1n : values.congruence.modulus);
}
