// What the float operations mean, on doubles. For an f32 the caller rounds the result again, which
// is exact for each of them because a double has more than twice the precision.

import { type Width, wrap } from '../internal/width.js';
import type { FloatBinaryOp, FloatComparisonOp, FloatToIntOp, FloatUnaryOp } from './op.js';

/** The result as a double. */
export function applyFloatBinary(op: FloatBinaryOp, a: number, b: number): number {
  switch (op) {
    case 'fadd':
      return a + b;
    case 'fsub':
      return a - b;
    case 'fmul':
      return a * b;
    case 'fdiv':
      return a / b;
    case 'frem':
      return a % b;
    case 'fmin':
      return Math.min(a, b);
    case 'fmax':
      return Math.max(a, b);
    case 'fminnum':
      return Number.isNaN(a) ? b : Number.isNaN(b) ? a : Math.min(a, b);
    case 'fmaxnum':
      return Number.isNaN(a) ? b : Number.isNaN(b) ? a : Math.max(a, b);
  }
}

/** The result as a double. */
export function applyFloatUnary(op: FloatUnaryOp, value: number): number {
  switch (op) {
    case 'fneg':
      return -value;
    case 'fabs':
      return Math.abs(value);
    case 'fsqrt':
      return Math.sqrt(value);
    case 'fceil':
      return Math.ceil(value);
    case 'ffloor':
      return Math.floor(value);
    case 'ftrunc':
      return Math.trunc(value);
    case 'fnearest':
      // Math.round takes a tie upward; halving first takes it to the even neighbour.
      return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
  }
}

/** Whether the comparison holds. */
export function compareFloats(op: FloatComparisonOp, a: number, b: number): boolean {
  switch (op) {
    case 'feq':
      return a === b;
    case 'fne':
      return a !== b;
    case 'flt':
      return a < b;
    case 'fle':
      return a <= b;
  }
}

/** The signed result, or undefined where the conversion traps. */
export function floatToInt(op: FloatToIntOp, width: Width, value: number): bigint | undefined {
  if (op === 'fptoimod') return Number.isFinite(value) ? wrap(width, BigInt(Math.trunc(value))) : 0n;
  const isSigned = op === 'fptosi' || op === 'fptosisat';
  const [least, greatest] = isSigned ? [width.min, width.max] : [0n, width.unsignedMax];
  const whole = Math.trunc(value);
  // JavaScript compares a number with a bigint exactly.
  if (whole >= least && whole <= greatest) return wrap(width, BigInt(whole));
  if (op === 'fptosi' || op === 'fptoui') return undefined;
  return Number.isNaN(value) ? 0n : wrap(width, value < 0 ? least : greatest);
}
