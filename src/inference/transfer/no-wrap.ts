// A promise not to wrap rules out the evaluations that would. The others give the exact result.

import type { NoWrap } from '../../graph/graph.js';
import type { Signedness } from '../../internal/kind.js';
import type { IntType } from '../../type/int-type.js';
import { EMPTY } from '../../type/type.js';
import { add, subtract } from './add.js';
import { arc, type IntResult, overHalfPairs } from './halves.js';
import { multiply } from './multiply.js';

const OPERATIONS = {
  add: { wrapping: add, exact: (a: bigint, b: bigint): bigint => a + b },
  sub: { wrapping: subtract, exact: (a: bigint, b: bigint): bigint => a - b },
  mul: { wrapping: multiply, exact: (a: bigint, b: bigint): bigint => a * b },
};

type ArithmeticOp = keyof typeof OPERATIONS;

/** A sum, difference or product that is promised not to wrap. */
export function withoutWrapping(op: ArithmeticOp, a: IntType, b: IntType, noWrap: NoWrap): IntResult {
  return overHalfPairs(a, b, (x, y) => {
    let result = OPERATIONS[op].wrapping(x, y);
    if (noWrap !== 'unsigned') result = intersection(result, fittingResults(op, x, y, 'signed'));
    if (noWrap !== 'signed') result = intersection(result, fittingResults(op, x, y, 'unsigned'));
    return result;
  });
}

function intersection(a: IntResult, b: IntResult): IntResult {
  return a.kind === 'empty' ? a : a.join(b);
}

/** The range of the exact results that fit. On halves each operation is extreme at the corners. */
function fittingResults(op: ArithmeticOp, x: IntType, y: IntType, signedness: Signedness): IntResult {
  const { width } = x;
  const { exact } = OPERATIONS[op];
  const isSigned = signedness === 'signed';
  const [xLo, xHi, yLo, yHi] = isSigned ? [x.lo, x.hi, y.lo, y.hi] : [x.ulo, x.uhi, y.ulo, y.uhi];
  const corners = [exact(xLo, yLo), exact(xLo, yHi), exact(xHi, yLo), exact(xHi, yHi)];
  const least = greater(corners.reduce(lesser), isSigned ? width.min : 0n);
  const greatest = lesser(corners.reduce(greater), isSigned ? width.max : width.unsignedMax);
  return least > greatest ? EMPTY : arc(width, least, greatest);
}

// These see values beyond 64 bits, which `smin` and `smax` must not.
function lesser(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}

function greater(a: bigint, b: bigint): bigint {
  return a < b ? b : a;
}
