import { min, mod } from '../../internal/integers.js';
import type { Range } from './range.js';

/** The unbounded integers `least`, `least + step` and so on up to `greatest`. The step is positive. */
export interface Progression extends Range {
  readonly step: bigint;
}

/** The least term, once each is reduced into `base..base + modulus - 1`. */
export function leastResidue({ least, greatest, step }: Progression, base: bigint, modulus: bigint): bigint {
  return base + leastOfSequence(least - base, step, (greatest - least) / step, modulus);
}

/** The greatest term, once each is reduced into `base..base + modulus - 1`. */
export function greatestResidue(
  { least, greatest, step }: Progression,
  base: bigint,
  modulus: bigint,
): bigint {
  const top = base + modulus - 1n;
  return top - leastOfSequence(top - greatest, step, (greatest - least) / step, modulus);
}

/**
 * The least `(start + k * step) mod modulus` for k in `0..steps`.
 *
 * Only the first term and those just after a wrap can be least, and the latter form a sequence of the
 * same sort modulo `step`. As in Euclid's algorithm, the modulus at least halves each time.
 */
function leastOfSequence(start: bigint, step: bigint, steps: bigint, modulus: bigint): bigint {
  const first = mod(start, modulus);
  const stride = mod(step, modulus);
  if (first === 0n) return first;
  const last = first + stride * steps;
  if (last < modulus) return first;
  // A long stride is a short one, read backward.
  if (2n * stride > modulus) return leastOfSequence(last, modulus - stride, steps, modulus);
  const afterWrap = leastOfSequence(first - modulus, -modulus, last / modulus - 1n, stride);
  return min(first, afterWrap);
}
