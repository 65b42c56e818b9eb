import type { Analysis } from '../analysis/analyze.js';
import { valueAt } from '../analysis/evaluator.js';
import type { State } from '../analysis/state.js';
import type { Value } from '../analysis/values.js';
import { Instruction } from '../ir/instruction.js';
import { isComparison } from '../ir/operators.js';
import { effectsOf, isSmaller, sequence } from './code.js';
import { Emitter } from './emitter.js';
import { Site } from './site.js';
import type { Truths } from './truths.js';

/** Folds the comparisons, selects and branches whose outcome is known. Each method returns the replacement. */
export class Decisions {
  private readonly answers = new Map<Value, boolean | undefined>();

  constructor(
    private readonly analysis: Analysis,
    private readonly truths: Truths,
  ) {}

  foldComparison(comparison: Instruction): Instruction | undefined {
    if (comparison.operator === undefined || !isComparison(comparison.operator.op)) return undefined;
    const truth = this.truthOf(comparison);
    if (truth === undefined) return undefined;
    return this.emit(comparison, this.analysis.values.makeConstant('i32', Number(truth)));
  }

  foldSelect(select: Instruction): Instruction | undefined {
    const truth = this.truthOf(select.child(2));
    if (truth === undefined) return undefined;
    return this.emit(select, valueAt(select.notes?.after as State, select.child(truth ? 0 : 1)));
  }

  foldIf(conditional: Instruction): Instruction | undefined {
    const condition = conditional.child(0);
    const truth = this.truthOf(condition);
    if (truth === undefined) return undefined;
    return this.keep(conditional, condition, conditional.children[truth ? 1 : 2]);
  }

  foldBranch(branch: Instruction): Instruction | undefined {
    const { api } = this.analysis.body.host;
    const condition = branch.child(-1);
    const carried = branch.children.slice(0, -1);
    const truth = this.truthOf(condition);
    if (truth === undefined) return undefined;
    // The carried value is evaluated first, so the condition's effects would have to go after it.
    if (carried.length > 0 && effectsOf(this.analysis.body.host, condition).length > 0) return undefined;
    if (!truth) return this.keep(branch, condition, carried[0]);
    const jump = new Instruction('br', api.unreachable, carried);
    jump.targets = branch.targets;
    return this.keep(branch, condition, jump);
  }

  private truthOf(condition: Instruction): boolean | undefined {
    const state = condition.notes?.after;
    if (state === undefined) return undefined;
    const value = valueAt(state, condition);
    if (!this.answers.has(value)) this.answers.set(value, this.truths.of(value));
    return this.answers.get(value);
  }

  private emit(old: Instruction, value: Value): Instruction | undefined {
    return new Emitter(new Site(this.analysis, [old])).emitValue(value);
  }

  /** The effects of a condition, and then what it chose. */
  private keep(
    old: Instruction,
    condition: Instruction,
    chosen: Instruction | undefined,
  ): Instruction | undefined {
    const { host } = this.analysis.body;
    const code = sequence([...effectsOf(host, condition), ...(chosen ? [chosen] : [])], old.type);
    return isSmaller(host, [code], [old]) ? code : undefined;
  }
}
