import type { Op } from '../../graph/op.js';

/**
 * What a min/max pair goes by: `signed` (`smin`, `smax`), `unsigned` (`umin`, `umax`), `propagating`
 * (`fmin`, `fmax`, where a NaN wins) or `ignoring` (`fminnum`, `fmaxnum`, where a NaN loses).
 */
export type Order = 'signed' | 'unsigned' | 'propagating' | 'ignoring';

/**
 * One of the eight min/max operations.
 *
 * Call the negative integers, and NaN, marked. Each operation then chooses in the same way: between a
 * marked and an unmarked operand by its preference, and between two of one class by their size.
 */
export interface Extremum {
  readonly op: Op;
  readonly order: Order;
  readonly isMax: boolean;
  readonly prefersMarked: boolean;
}

const SMIN: Extremum = { op: 'smin', order: 'signed', isMax: false, prefersMarked: true };
const SMAX: Extremum = { op: 'smax', order: 'signed', isMax: true, prefersMarked: false };
const UMIN: Extremum = { op: 'umin', order: 'unsigned', isMax: false, prefersMarked: false };
const UMAX: Extremum = { op: 'umax', order: 'unsigned', isMax: true, prefersMarked: true };
const FMIN: Extremum = { op: 'fmin', order: 'propagating', isMax: false, prefersMarked: true };
const FMAX: Extremum = { op: 'fmax', order: 'propagating', isMax: true, prefersMarked: true };
const FMINNUM: Extremum = { op: 'fminnum', order: 'ignoring', isMax: false, prefersMarked: false };
const FMAXNUM: Extremum = { op: 'fmaxnum', order: 'ignoring', isMax: true, prefersMarked: false };

/** The min or the max of an order. */
export function extremumIn(order: Order, isMax: boolean): Extremum {
  switch (order) {
    case 'signed':
      return isMax ? SMAX : SMIN;
    case 'unsigned':
      return isMax ? UMAX : UMIN;
    case 'propagating':
      return isMax ? FMAX : FMIN;
    case 'ignoring':
      return isMax ? FMAXNUM : FMINNUM;
  }
}

const BY_OP: ReadonlyMap<string, Extremum> = /* @__PURE__ */ new Map([
  ['smin', SMIN],
  ['smax', SMAX],
  ['umin', UMIN],
  ['umax', UMAX],
  ['fmin', FMIN],
  ['fmax', FMAX],
  ['fminnum', FMINNUM],
  ['fmaxnum', FMAXNUM],
]);

/** The description of an operation, if it is a min or a max. */
export function extremumOf(op: string): Extremum | undefined {
  return BY_OP.get(op);
}

/** Whether this is an order of floats. */
export function isFloatOrder(order: Order): order is 'propagating' | 'ignoring' {
  return order === 'propagating' || order === 'ignoring';
}

/** The other order of the same kinds. The two agree on values of one class. */
export function twinOf(order: Order): Order {
  if (isFloatOrder(order)) return order === 'ignoring' ? 'propagating' : 'ignoring';
  return order === 'signed' ? 'unsigned' : 'signed';
}

/** The "less than" or the "at most" of an order. */
export function comparisonIn(order: Order, isStrict: boolean): Op {
  if (order === 'signed') return isStrict ? 'slt' : 'sle';
  if (order === 'unsigned') return isStrict ? 'ult' : 'ule';
  return isStrict ? 'flt' : 'fle';
}
