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

/** Rules by the operation at the root of their patterns. They are compiled on first use. */
export class RuleSet {
  private byOp: Map<string, Program[]> | undefined;

  constructor(private readonly declare: () => readonly PatternRule[]) {}

  programsFor(op: Op): readonly Program[] | undefined {
    this.byOp ??= groupByRoot(this.declare().flatMap(variantsOf).map(compile));
    return this.byOp.get(op);
  }
}

function groupByRoot(programs: readonly Program[]): Map<string, Program[]> {
  const groups = new Map<string, Program[]>();
  for (const program of programs) {
    const { head } = program.pattern;
    groups.set(head, [...(groups.get(head) ?? []), program]);
  }
  return groups;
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
