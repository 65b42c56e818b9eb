// Values in and around a type. They only steer the search, so it does no harm that they rest on the
// types under test.

import { roundTo } from '../internal/float.js';
import { wrap } from '../internal/width.js';
import type { FloatType } from '../type/float-type.js';
import { IntType } from '../type/int-type.js';

/** The value if it is a member, and otherwise a member that depends on it. */
export function intMember(type: IntType, value: bigint): bigint {
  const { kind, lo, hi } = type;
  const count = hi - lo + 1n;
  const inRange = lo + ((((value - lo) % count) + count) % count);
  const rest = type.join(IntType.range(kind, inRange, hi));
  return rest.kind === 'empty' ? hi : rest.lo;
}

/** The four bounds, as signed values. */
export function intBounds(type: IntType): bigint[] {
  return [type.lo, type.hi, wrap(type.width, type.ulo), wrap(type.width, type.uhi)];
}

/** The value if it is a member, and otherwise a member that depends on it. */
export function floatMember(type: FloatType, value: number): number {
  const { kind, lo, hi, least } = type;
  const between = lo + (hi - lo) * Math.abs(Math.sin(value));
  const candidates = [value, Math.trunc(value), between, Math.trunc(between), least];
  return candidates.map((one) => roundTo(kind, one)).find((one) => type.contains(one)) ?? Number.NaN;
}

/** The ends of the interval, and the values that have flags of their own. Not all are members. */
export function floatBounds(type: FloatType): number[] {
  return [type.lo, type.hi, 0, -0, Number.NaN];
}
