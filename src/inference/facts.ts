import { widthOf } from '../internal/width.js';
import { IntType } from '../type/int-type.js';
import { EMPTY, type Type } from '../type/type.js';
import { isComparison, refineOperands } from './refine-comparison.js';
import { refineOperand } from './refine-operand.js';
import type { Term, TypeSource } from './term.js';
import { truthOfType } from './transfer/compare.js';

/** How many arithmetic operations in a row a fact is carried back through. */
const DEPTH = 8;

/** A list of refined types, latest first. Nothing is added after an empty one. */
export type Facts<N> =
  { readonly term: Term<N>; readonly type: Type; readonly earlier: Facts<N> } | undefined;

/** What follows, for at most `budget` terms, if a condition holds or fails. */
export function factsImplied<N>(
  condition: Term<N>,
  holds: boolean,
  typeOf: TypeSource<N>,
  budget: number,
): Facts<N> {
  return new Refiner(typeOf, budget).assume(undefined, condition, holds);
}

/** The narrowest type that the facts give a term. */
export function factAbout<N>(facts: Facts<N>, term: Term<N>): Type | undefined {
  for (let fact = facts; fact !== undefined; fact = fact.earlier) if (fact.term === term) return fact.type;
  return undefined;
}

/** Whether the facts cannot all hold. */
export function isContradiction<N>(facts: Facts<N>): boolean {
  return facts?.type === EMPTY;
}

/** Whether a condition of this type is true, if the type decides it. */
export function truthIn(type: Type): boolean | undefined {
  return type instanceof IntType ? truthOfType(type) : undefined;
}

/**
 * Carries what is known of a result back to its operands.
 *
 * It visits only terms that have a value whenever the condition has one: an arm of a select only under
 * the condition that chooses it, and never the inputs of a phi.
 */
class Refiner<N> {
  private depth = 0;

  constructor(
    private readonly baseTypeOf: TypeSource<N>,
    private budget: number,
  ) {}

  assume(facts: Facts<N>, condition: Term<N>, holds: boolean): Facts<N> {
    const width = widthOf(condition.kind);
    const nonZero = width.bits === 1 ? IntType.single(width, -1n) : IntType.unsignedInterval(width, 1n, -1n);
    return this.narrow(facts, condition, holds ? nonZero : IntType.single(width, 0n));
  }

  private typeOf(facts: Facts<N>, term: Term<N>): Type {
    return factAbout(facts, term) ?? this.baseTypeOf(term);
  }

  private narrow(facts: Facts<N>, term: Term<N>, limit: Type): Facts<N> {
    if (this.budget === 0 || isContradiction(facts)) return facts;
    const before = this.typeOf(facts, term);
    const type = before.join(limit);
    if (type.isEmpty) return { term, type, earlier: facts };
    if (type.equals(before)) return facts;
    this.budget--;
    return this.narrowInputs({ term, type, earlier: facts }, term, type);
  }

  private narrowInputs(facts: Facts<N>, term: Term<N>, result: Type): Facts<N> {
    const { op } = term;
    if (op === 'opaque' || op === 'const' || op === 'phi') return facts;
    if (op === 'pi' || op === 'copy') return this.narrow(facts, term.input(0), result);
    if (op === 'select') {
      const ifTrue = this.narrow(this.assume(facts, term.input(0), true), term.input(1), result);
      const ifFalse = this.narrow(this.assume(facts, term.input(0), false), term.input(2), result);
      return either(facts, ifTrue, ifFalse);
    }
    const truth = truthIn(result);
    if (op === 'eqz') return truth === undefined ? facts : this.assume(facts, term.input(0), !truth);
    if (isComparison(op) && truth !== undefined) {
      const left = term.input(0);
      const right = term.input(1);
      const types = refineOperands(
        op,
        this.typeOf(facts, left),
        this.typeOf(facts, right),
        truth,
        left === right,
      );
      return this.narrow(this.narrow(facts, left, types[0]), right, types[1]);
    }
    // A long chain of `and` or `or` is one condition, so only the budget limits it.
    const step = op === 'and' || op === 'or' ? 0 : 1;
    if (this.depth + step > DEPTH) return facts;
    this.depth += step;
    const narrowed = this.narrowEachOperand(facts, term, result);
    this.depth -= step;
    return truth === undefined ? narrowed : this.splitCases(narrowed, term, truth);
  }

  private narrowEachOperand(facts: Facts<N>, term: Term<N>, result: Type): Facts<N> {
    let narrowed = facts;
    for (const [index, input] of term.inputs.entries()) {
      if (input.op === 'const' || isContradiction(narrowed)) continue;
      const types = term.inputs.map((operand) => this.typeOf(narrowed, operand));
      narrowed = this.narrow(narrowed, input, refineOperand(term, result, types, index));
    }
    return narrowed;
  }

  /** A true `or` has a true operand. A false `and` has a false one only if both are 0 or 1. */
  private splitCases(facts: Facts<N>, term: Term<N>, truth: boolean): Facts<N> {
    if (term.op !== (truth ? 'or' : 'and')) return facts;
    if (!truth && !term.inputs.every((input) => isBoolean(this.typeOf(facts, input)))) return facts;
    return either(facts, this.assume(facts, term.input(0), truth), this.assume(facts, term.input(1), truth));
  }
}

/** Whether every value is 0 or 1. */
export function isBoolean(type: Type): boolean {
  return type instanceof IntType && type.uhi <= 1n;
}

/** What holds in both of two cases, each of which extends the common facts. */
function either<N>(common: Facts<N>, first: Facts<N>, second: Facts<N>): Facts<N> {
  if (isContradiction(first)) return second;
  if (isContradiction(second)) return first;
  let merged = common;
  for (let fact = first; fact !== undefined && fact !== common; fact = fact.earlier) {
    const { term, type } = fact;
    const other = factAbout(second, term);
    const isLatest = factAbout(first, term) === type;
    if (other !== undefined && isLatest) merged = { term, type: type.meet(other), earlier: merged };
  }
  return merged;
}
