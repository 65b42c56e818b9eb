import { EMPTY, type Type } from '../type/type.js';
import { factAbout, factsImplied, isContradiction } from './facts.js';
import { fullType } from './full-type.js';
import { sameOperandType } from './same-operand.js';
import type { Term, TypeSource } from './term.js';
import { inBoth } from './transfer/any-kinds.js';
import { transferOperands, transferUnchecked } from './transfer/index.js';

/** How many terms a pi or a select may refine from its condition, and may then type again. */
const FACTS_PER_GUARD = 24;
const RETYPED_PER_GUARD = 16;

/** The type of a term, given those of the terms below it. */
export function computeType<N>(term: Term<N>, typeOf: TypeSource<N>): Type {
  const { op, declared } = term;
  let type: Type;
  if (op === 'pi') {
    type = typeWhere(term.input(0), term.input(1), true, typeOf);
  } else if (op === 'select') {
    const ifTrue = typeWhere(term.input(1), term.input(0), true, typeOf);
    const ifFalse = typeWhere(term.input(2), term.input(0), false, typeOf);
    type = transferUnchecked('phi', term.kind, [ifTrue, ifFalse]);
  } else {
    type = resultType(term, typeOf);
  }
  return declared === undefined || declared === type ? type : inBoth(declared, type);
}

/** Whether the term applies a condition, and so looks below its inputs. */
export function isGuard<N>(term: Term<N>): boolean {
  return term.op === 'pi' || term.op === 'select';
}

/** What the operation gives on the types of its operands, with no regard to conditions. */
function resultType<N>(term: Term<N>, typeOf: TypeSource<N>): Type {
  const { op, kind, inputs } = term;
  if (op === 'const' || op === 'opaque') return term.declared ?? fullType(kind);
  if (op === 'phi' || op === 'select') return transferUnchecked(op, kind, inputs.map(typeOf));
  const first = typeOf(term.input(0));
  if (op === 'pi') return first;
  if (inputs.length === 1) return transferOperands(op, kind, first, first);
  const type = transferOperands(op, kind, first, typeOf(term.input(1)), term.noWrap);
  return term.input(0) === term.input(1) ? type.join(sameOperandType(op, kind, first)) : type;
}

/** The type of a value where a condition holds, or fails. */
function typeWhere<N>(value: Term<N>, condition: Term<N>, holds: boolean, typeOf: TypeSource<N>): Type {
  const facts = factsImplied(condition, holds, typeOf, FACTS_PER_GUARD);
  if (facts === undefined) return typeOf(value);
  if (isContradiction(facts)) return EMPTY;
  return typeGiven(value, (term) => factAbout(facts, term), typeOf, RETYPED_PER_GUARD);
}

/**
 * The type of a term, given facts about it or about terms below it.
 *
 * It types at most `budget` operations again. Each divides the rest evenly among its operands, so the
 * answer depends on the term alone and sharing cannot multiply the work. It stops at a phi, whose inputs
 * may be values of an earlier iteration, of which the facts say nothing.
 */
export function typeGiven<N>(
  term: Term<N>,
  factOf: (term: Term<N>) => Type | undefined,
  typeOf: TypeSource<N>,
  budget: number,
): Type {
  const type = factOf(term) ?? typeOf(term);
  if (budget < 1 || !isOperation(term)) return type;
  const operands = term.op === 'pi' ? [term.input(0)] : term.inputs;
  let operations = 0;
  for (const operand of operands) if (isOperation(operand)) operations++;
  const share = Math.floor((budget - 1) / Math.max(operations, 1));
  const types = operands.map((operand) => typeGiven(operand, factOf, typeOf, share));
  if (operands.every((operand, index) => types[index] === typeOf(operand))) return type;
  return inBoth(
    type,
    resultType(term, (operand) => types[operands.indexOf(operand)] as Type),
  );
}

function isOperation<N>(term: Term<N>): boolean {
  return term.inputs.length > 0 && term.op !== 'phi';
}
