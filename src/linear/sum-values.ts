import { abs, compare } from '../internal/integers.js';
import { gcd } from '../internal/number-theory.js';
import { IntegerSet } from './integer-set.js';
import type { Band } from './segment.js';
import type { Sum } from './sum.js';

/** One part of a sum adds 0, `step`, ... up to `span` to the sum's least value. */
interface Stride {
  readonly step: bigint;
  readonly span: bigint;
}

const MAX_ENUMERATED_STRIDES = 2;

/** The values of a sum whose atoms vary independently. */
export function valuesOfSum<N>(sum: Sum<N>): IntegerSet {
  const strides = sum.parts.map(({ scale, atom }) => {
    const factor = abs(scale);
    return { step: factor * atom.step, span: factor * (atom.hi - atom.lo) };
  });
  if (strides.length > 1) strides.sort((a, b) => compare(b.step, a.step));
  return valuesOfStrides(sum.lo, strides, MAX_ENUMERATED_STRIDES);
}

function valuesOfStrides(lo: bigint, strides: readonly Stride[], enumerable: number): IntegerSet {
  const [first, second] = strides;
  // A possible wrap adds one of two or three far-apart values. Taking each alone keeps a modulus such
  // as 10, of which the common divisor with 2^32 would leave only 2.
  if (enumerable > 0 && first && second && first.span <= 2n * first.step && !isMultipleOfTheRest(strides)) {
    const cases: IntegerSet[] = [];
    for (let added = 0n; added <= first.span; added += first.step) {
      cases.push(valuesOfStrides(lo + added, strides.slice(1), enumerable - 1));
    }
    return IntegerSet.union(cases);
  }
  const total = strides.reduce((sum, { span }) => sum + span, 0n);
  return IntegerSet.of(lo, lo + total, bandsOf(lo, total, strides));
}

/** Whether the coarsest step is a multiple of all the others. */
function isMultipleOfTheRest([first, ...rest]: readonly Stride[]): boolean {
  return rest.every(({ step }) => (first as Stride).step % step === 0n);
}

// The coarse strides vanish modulo their common divisor, which leaves only what the fine ones can add:
// 100 * row + column, with column in 0..49, lies in 0..49 modulo 100.
function bandsOf(lo: bigint, total: bigint, strides: readonly Stride[]): Band[] {
  const bands: Band[] = [];
  let modulus = 0n;
  let fineSpan = total;
  for (const { step, span } of strides) {
    modulus = modulus === 0n ? step : gcd(modulus, step);
    if (modulus === 1n) break;
    fineSpan -= span;
    if (fineSpan >= modulus - 1n) continue;
    if (bands.at(-1)?.modulus === modulus) bands.pop();
    bands.push({ modulus, start: lo, span: fineSpan });
  }
  return bands;
}
