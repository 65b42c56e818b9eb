import type { Op } from '../../graph/op.js';
import { isComparison } from '../../inference/refine-comparison.js';
import type { Signedness } from '../../internal/kind.js';
import { extremumOf } from './extremum.js';
import type { Term } from './term.js';

const COMMUTATIVE: readonly Op[] = ['add', 'mul', 'and', 'or', 'xor', 'eq', 'ne'];

/** Whether the two operands may change places. */
export function isCommutative(op: Op): boolean {
  return extremumOf(op) !== undefined || COMMUTATIVE.includes(op);
}

/** The order by which an operation compares integers, if it is such a comparison. */
export function orderOfComparison(op: Op): Signedness | undefined {
  if (op === 'slt' || op === 'sle') return 'signed';
  return op === 'ult' || op === 'ule' ? 'unsigned' : undefined;
}

/** Whether the operation may have no result. Only a constant divisor other than 0 and -1 is trusted. */
export function canTrap(op: Op, inputs: readonly Term[]): boolean {
  if (op === 'fptosi' || op === 'fptoui') return true;
  if (op !== 'sdiv' && op !== 'udiv' && op !== 'srem' && op !== 'urem') return false;
  const divisor = inputs[1]?.value;
  return divisor === undefined || divisor === 0n || divisor === -1n;
}

/** The operands of a select, with the condition stripped of negations and of tests against zero. */
export interface Choice {
  readonly condition: Term;
  readonly ifTrue: Term;
  readonly ifFalse: Term;
}

const MAX_WRAPPERS = 8;

/** What a select chooses between, and on what. */
export function choiceOf(select: Term): Choice {
  let [condition, ifTrue, ifFalse] = select.inputs as [Term, Term, Term];
  for (let count = 0; count < MAX_WRAPPERS; count++) {
    const inner = unwrapCondition(condition);
    if (inner === undefined) break;
    const { op } = condition;
    if (op !== 'ne' && op !== 'zext' && op !== 'sext') [ifTrue, ifFalse] = [ifFalse, ifTrue];
    condition = inner;
  }
  return { condition, ifTrue, ifFalse };
}

/** The condition that this one repeats or negates. */
function unwrapCondition({ op, kind, left, right }: Term): Term | undefined {
  if (op === 'eqz' || op === 'zext' || op === 'sext' || (op === 'not' && kind === 'i1')) return left;
  if (op !== 'eq' && op !== 'ne' && op !== 'xor') return undefined;
  const [inner, constant] = left.op === 'const' ? [right, left] : [left, right];
  if (op !== 'xor') return constant.value === 0n ? inner : undefined;
  const isZeroOrOne = isComparison(inner.op) || inner.op === 'eqz';
  return isZeroOrOne && constant.value === (kind === 'i1' ? -1n : 1n) ? inner : undefined;
}

/** The value under the pi nodes of a select's arm, stopping early at one of the wanted terms. */
export function unguard(arm: Term, wanted: readonly Term[]): Term {
  let value = arm;
  for (let count = 0; count < MAX_WRAPPERS && value.op === 'pi' && !wanted.includes(value); count++) {
    value = value.left;
  }
  return value;
}

/** The `x` of `x + c` or `x - c`, and otherwise the term itself. */
export function baseOf(term: Term): Term {
  if (term.op !== 'add' && term.op !== 'sub') return term;
  if (term.right.op === 'const') return term.left;
  return term.op === 'add' && term.left.op === 'const' ? term.right : term;
}

/** What the term adds to its base, modulo the width. */
export function offsetOf(term: Term): bigint {
  const base = baseOf(term);
  if (base === term) return 0n;
  const constant = (base === term.left ? term.right : term.left).value as bigint;
  return term.op === 'sub' ? -constant : constant;
}
