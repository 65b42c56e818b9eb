import type { Op } from '../../graph/op.js';
import { type Extremum, extremumOf } from '../terms/extremum.js';
import { isCommutative } from '../terms/ops.js';
import type { PatternRule } from './rule.js';
import { isConstantVariable, type Pattern, type Variant, variantsOf } from './variants.js';

/** The test of one part of a pattern. The term that it tests is in the slot of the same index. */
export interface Step {
  /** The operation that the term must have: `const` for an integer or a constant variable. */
  readonly op: Op | undefined;
  readonly extremum: Extremum | undefined;
  readonly isCommutative: boolean;
  /** The integer that the term must be. */
  readonly literal: bigint | undefined;
  /** The slot in which this variable first occurs, or -1 if that is here or this is no variable. */
  readonly sameAs: number;
  /** The slot of the first operand, which those of the others follow. */
  readonly firstOperand: number;
}

/** A variant, with its pattern laid out breadth first, so that a mismatch shows early. */
export interface Program extends Variant {
  readonly steps: readonly Step[];
  /** The slot of each variable. */
  readonly slots: ReadonlyMap<string, number>;
}

/** Rules, by the operations at the top of their patterns. They are compiled and indexed on first use. */
export class RuleSet {
  private programs: readonly Program[] | undefined;
  private readonly index = new Map<Op, Map<Op, Map<Op, readonly Program[]>>>();

  constructor(private readonly declare: () => readonly PatternRule[]) {}

  /** The rules that may match an operation whose first two operands have these operations. */
  candidates(op: Op, left: Op, right: Op): readonly Program[] {
    return this.index.get(op)?.get(left)?.get(right) ?? this.addToIndex(op, left, right);
  }

  private addToIndex(op: Op, left: Op, right: Op): readonly Program[] {
    this.programs ??= this.declare().flatMap(variantsOf).map(compile);
    const programs = this.programs.filter((program) => mayMatch(program, op, left, right));
    const byLeft = this.index.get(op) ?? new Map<Op, Map<Op, readonly Program[]>>();
    const byRight = byLeft.get(left) ?? new Map<Op, readonly Program[]>();
    this.index.set(op, byLeft.set(left, byRight.set(right, programs)));
    return programs;
  }
}

/** Of a select, only the condition is looked at. */
function mayMatch({ pattern, steps }: Program, op: Op, left: Op, right: Op): boolean {
  const [root, first, second] = steps as [Step, Step, Step];
  // The twin order can offer more only where both operands apply one map, as for `smin` of two `lshr`.
  const isMapped = left === right && first.op === left && first.extremum === undefined;
  if (pattern.head !== op && !(isMapped && admits(root, op))) return false;
  if (op === 'select' || pattern.operands.length === 1) return admits(first, left);
  if (admits(first, left) && admits(second, right)) return true;
  return isCommutative(op) && admits(first, right) && admits(second, left);
}

function admits({ op: wanted, extremum }: Step, op: Op): boolean {
  return extremum ? extremum.isMax === extremumOf(op)?.isMax : wanted === undefined || wanted === op;
}

function compile(variant: Variant): Program {
  const slots = new Map<string, number>();
  const steps: Step[] = [];
  const queue: Pattern[] = [variant.pattern];
  for (const part of queue) {
    const isVariable = typeof part === 'string';
    const op = opOf(part);
    steps.push({
      op,
      extremum: op && extremumOf(op),
      isCommutative: op !== undefined && isCommutative(op),
      literal: typeof part === 'bigint' ? part : undefined,
      sameAs: isVariable ? (slots.get(part) ?? -1) : -1,
      firstOperand: queue.length,
    });
    if (isVariable && !slots.has(part)) slots.set(part, steps.length - 1);
    if (typeof part === 'object') queue.push(...part.operands);
  }
  return { ...variant, steps, slots };
}

function opOf(part: Pattern): Op | undefined {
  if (typeof part === 'object') return part.head as Op;
  return typeof part === 'bigint' || isConstantVariable(part) ? 'const' : undefined;
}
