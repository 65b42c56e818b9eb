// A promise not to wrap rules out the evaluations that would. The others give the exact result.

import type { NoWrap } from '../../graph/graph.js';
import type { IntType } from '../../type/int-type.js';
import { EMPTY } from '../../type/type.js';
import { add, subtract } from './add.js';
import { arc } from './arc.js';
import { type IntResult, overHalfPairs } from './halves.js';
import { multiply } from './multiply.js';
import {
  clip,
  differenceRange,
  magnitudeRange,
  productRange,
  type Range,
  signedRange,
  sumRange,
  unsignedRange,
} from './range.js';

const EXACT_RANGE = { add: sumRange, sub: differenceRange, mul: productRange };

/** A sum, difference or product that is promised not to wrap. */
export function withoutWrapping(
  op: 'add' | 'sub' | 'mul',
  a: IntType,
  b: IntType,
  noWrap: NoWrap,
): IntResult {
  const { min, max, unsignedMax } = a.width;
  const exact = EXACT_RANGE[op];
  return overHalfPairs(a, b, (x, y) => {
    let result = op === 'add' ? add(x, y) : op === 'sub' ? subtract(x, y) : multiplyFitting(x, y, noWrap);
    if (noWrap !== 'unsigned') {
      result = within(result, clip(exact(signedRange(x), signedRange(y)), min, max));
    }
    if (noWrap !== 'signed') {
      result = within(result, clip(exact(unsignedRange(x), unsignedRange(y)), 0n, unsignedMax));
    }
    return result;
  });
}

function multiplyFitting(a: IntType, b: IntType, noWrap: NoWrap): IntResult {
  const x = fittingFactors(a, b, noWrap);
  const y = fittingFactors(b, a, noWrap);
  return x.kind === 'empty' || y.kind === 'empty' ? EMPTY : multiply(x, y);
}

/** A half without the members that overflow even with the smallest member of the other. */
function fittingFactors(x: IntType, other: IntType, noWrap: NoWrap): IntResult {
  const { min, unsignedMax } = x.width;
  const smallest = noWrap === 'signed' ? magnitudeRange(other).least : other.ulo;
  if (smallest <= 1n) return x;
  const limit = (noWrap === 'signed' ? -min : unsignedMax) / smallest;
  return within(x, { least: noWrap === 'signed' ? -limit : 0n, greatest: limit });
}

/** The members in a range that fits the width under one reading. */
function within(type: IntResult, { least, greatest }: Range): IntResult {
  return type.kind === 'empty' || least > greatest ? EMPTY : type.join(arc(type.width, least, greatest));
}
