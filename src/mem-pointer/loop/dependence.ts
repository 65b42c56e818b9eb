import { abs, min, mod, powerOfTwoFactor } from '../../internal/integers.js';
import { modularInverse } from '../../internal/number-theory.js';
import type { IntType } from '../../type/int-type.js';
import { Dependence, LoopRefusal } from './answers.js';
import type { Affine } from './recurrence.js';

const MAX_DISTANCES = 256n;

/** An access in a loop. */
export interface MovingAccess<N> extends Affine<N> {
  readonly size: bigint;
}

/** Solves for the iterations at which two accesses meet. `variable` holds its values in every iteration. */
export function dependenceOf<N>(
  p: MovingAccess<N>,
  q: MovingAccess<N>,
  variable: IntType,
  step: bigint,
): Dependence | LoopRefusal {
  // A wrap would take the variable from one end of its width to the other.
  const mayWrap = variable.hi - variable.lo + abs(step) >= variable.width.modulus;
  let modulus = min(p.modulus, q.modulus);
  if (mayWrap && p.scale !== 0n) modulus = min(modulus, powerOfTwoFactor(p.scale) * variable.width.modulus);

  if ((q.scale - p.scale) % modulus !== 0n) return new LoopRefusal('the strides differ');
  const gap = q.invariant.minus(p.invariant);
  if (gap.parts.some(({ scale }) => scale % modulus !== 0n))
    return new LoopRefusal('the invariant parts differ');

  // d iterations later q - p is gap + stride * d, modulo a power of two, and must lie in 1 - q.size .. p.size - 1.
  const stride = mod(p.scale * step, modulus);
  const divisor = stride === 0n ? modulus : powerOfTwoFactor(stride);
  if ((p.size + q.size) / divisor > MAX_DISTANCES)
    return new LoopRefusal('the accesses overlap at too many distances');
  const period = modulus / divisor;
  const inverse = modularInverse(stride / divisor, period);
  const distances = new Set<bigint>();
  const first = 1n - q.size;
  for (let bytes = first + mod(gap.constant - first, divisor); bytes < p.size; bytes += divisor) {
    const distance = mod(((bytes - gap.constant) / divisor) * inverse, period);
    distances.add(2n * distance > period ? distance - period : distance);
  }

  const farthest = mayWrap ? undefined : (variable.hi - variable.lo) / abs(step);
  const isReached = (distance: bigint): boolean => farthest === undefined || abs(distance) <= farthest;
  const reached = [...distances].filter(isReached).sort((a, b) => Number(abs(a) - abs(b) || a - b));
  return new Dependence(
    reached,
    reached.some((distance) => isReached(period - abs(distance))) ? period : undefined,
  );
}
