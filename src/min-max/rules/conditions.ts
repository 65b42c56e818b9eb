import type { Op } from '../../graph/op.js';
import type { Signedness } from '../../internal/kind.js';
import { toUnsigned, widthOf } from '../../internal/width.js';
import type { Facts } from '../facts.js';
import { isFloatOrder, type Order } from '../terms/extremum.js';
import type { Term } from '../terms/term.js';
import type { Call, Pattern } from './variants.js';

/** A pattern that has matched, as its side conditions see it. */
export interface Binding {
  readonly facts: Facts;
  readonly order: Order;
  /** The term at which the rule applies. */
  readonly root: Term;
  /** The term that a variable, an integer or an operation on constants stands for. */
  termOf(pattern: Pattern): Term;
  /** Whether the host has promised that this part of the match does not wrap. */
  isPromisedExact(op: Op, a: Term, b: Term): boolean;
}

/** Whether a side condition is proved. docs/min-max.md says what each one means. */
export function holds({ head, operands }: Call, binding: Binding): boolean {
  const first = operands[0] as Pattern;
  if (head === 'exact') return wrapsOf(first as Call, binding) === 0n;
  if (head === 'wrapAlike') {
    const wraps = wrapsOf(first as Call, binding);
    return wraps !== undefined && wraps === wrapsOf(operands[1] as Call, binding);
  }
  const term = binding.termOf(first);
  if (operands.length === 1) return holdsOf(head, term, binding);
  return holdsBetween(head, term, binding.termOf(operands[1] as Pattern), binding);
}

function holdsOf(predicate: string, term: Term, { facts, order, root }: Binding): boolean {
  switch (predicate) {
    case 'notNaN':
      return !facts.mayBeMarked(term);
    case 'isNaN':
    case 'negative':
      return !facts.mayBeUnmarked(term);
    case 'nonNegative':
      return order === 'unsigned' || !facts.mayBeMarked(term);
    case 'safeDivisor':
      return term.value !== 0n && term.value !== -1n;
    case 'singleBit':
      return isPowerOfTwo(toUnsigned(widthOf(term.kind), term.value as bigint));
    case 'highMask':
      return isPowerOfTwo(-(term.value as bigint));
    case 'fits': {
      const { min, max, unsignedMax } = widthOf(root.kind);
      const { lo, hi } = facts.range(order as Signedness, term);
      return order === 'signed' ? lo >= min && hi <= max : hi <= unsignedMax;
    }
    default:
      throw new TypeError(`unknown side condition ${predicate}`);
  }
}

function holdsBetween(predicate: string, a: Term, b: Term, { facts, order }: Binding): boolean {
  switch (predicate) {
    case 'atMost':
      return facts.isAtMost(order, a, b);
    case 'below':
      return facts.isBelow(order, a, b);
    case 'equal':
      return a === b;
    case 'adjacent':
      return facts.range(order as Signedness, a).hi + 1n === facts.range(order as Signedness, b).hi;
    case 'zerosAtMost':
      return !isFloatOrder(order) || !facts.floatType(b).mayBeNegativeZero || !facts.floatType(a).contains(0);
    default:
      throw new TypeError(`unknown side condition ${predicate}`);
  }
}

function wrapsOf({ head, operands }: Call, binding: Binding): bigint | undefined {
  const [a, b] = operands.map((operand) => binding.termOf(operand)) as [Term, Term];
  if (binding.isPromisedExact(head as Op, a, b)) return 0n;
  return binding.facts.wrapsOf(binding.order as Signedness, head as Op, a, b);
}

function isPowerOfTwo(value: bigint): boolean {
  return value > 0n && (value & (value - 1n)) === 0n;
}
