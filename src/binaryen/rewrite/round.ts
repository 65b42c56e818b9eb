import { TypeInference } from '../../inference/index.js';
import { MemPointerParser } from '../../mem-pointer/index.js';
import type { Analysis } from '../analysis/analyze.js';
import type { Instruction, Visitor } from '../ir/instruction.js';
import type { OptimizeRule, RuleCounts } from '../report.js';
import { effectsOf, sequence } from './code.js';
import { Decisions } from './decisions.js';
import { Merges } from './merges.js';
import { MinMaxTerms } from './min-max.js';
import { Truths } from './truths.js';

/**
 * One pass of all rewrites over a function, outer instructions first.
 *
 * The analysis stays true throughout, because a rewrite changes the value of no instruction that remains,
 * removes only definitions that nothing else reads, and adds reads only of definitions that have some.
 */
export class Round implements Visitor {
  /** Whether it made a change that may lead to others. A wide store does not. */
  invitesAnother = false;
  private readonly decisions: Decisions;
  private readonly minMax: MinMaxTerms;
  private readonly merges: Merges | undefined;

  constructor(
    private readonly analysis: Analysis,
    private readonly counts: RuleCounts,
    private readonly isFirst: boolean,
  ) {
    const { values, body } = analysis;
    const { memory } = body.host;
    const inference = new TypeInference(values);
    const truths = new Truths(values, inference);
    this.decisions = new Decisions(analysis, truths);
    this.minMax = new MinMaxTerms(analysis, inference, truths);
    this.merges = memory && new Merges(analysis, memory, new MemPointerParser(values, inference));
  }

  enter(instruction: Instruction): boolean {
    const { notes, opcode } = instruction;
    if (notes === undefined) return !this.analysis.unreached.has(instruction);
    if (opcode === 'block' && this.isDue(instruction))
      this.count('merge-stores', this.merges?.mergeStores(instruction) ?? 0);
    return true;
  }

  beforeChild(parent: Instruction, position: number): void {
    for (let code = this.rewrite(parent.child(position)); code !== undefined; code = this.rewrite(code)) {
      parent.setChild(position, code);
    }
  }

  /** After the first round, only new and changed code is tried again. */
  private isDue({ notes }: Instruction): boolean {
    return this.isFirst || notes?.changed === true;
  }

  private rewrite(instruction: Instruction): Instruction | undefined {
    const { opcode, notes } = instruction;
    const { decisions, minMax, merges } = this;
    if (notes === undefined) return undefined;
    if (opcode === 'local.set') return this.credit('dead-set', this.removeDeadSet(instruction));
    if (!this.isDue(instruction)) return undefined;
    if (opcode === 'if') return this.credit('decided-branch', decisions.foldIf(instruction));
    if (notes.after === undefined) return undefined;
    if (opcode === 'br_if') return this.credit('decided-branch', decisions.foldBranch(instruction));
    if (opcode === 'select') {
      return (
        this.credit('min-max', minMax.simplify(instruction)) ??
        this.credit('decided-select', decisions.foldSelect(instruction))
      );
    }
    if (opcode !== 'operator') return undefined;
    return (
      this.credit('decided-comparison', decisions.foldComparison(instruction)) ??
      this.credit('min-max', minMax.simplify(instruction)) ??
      this.credit('merge-loads', merges?.mergeLoads(instruction))
    );
  }

  /** Tidies up after our own rewrites, so it leaves a function alone until one has applied. */
  private removeDeadSet(set: Instruction): Instruction | undefined {
    const { body, flow } = this.analysis;
    const definition = set.notes?.definition;
    if (definition === undefined || definition.reads > 0 || definition.escapes || flow.hidesReads)
      return undefined;
    if (definition.value.kind === 'other' || Object.keys(this.counts).length === 0) return undefined;
    definition.removed = true;
    const { none } = body.host.api;
    return set.type === none ? sequence(effectsOf(body.host, set.child(0)), none) : set.child(0);
  }

  private credit(rule: OptimizeRule, code: Instruction | undefined): Instruction | undefined {
    if (code !== undefined) this.count(rule, 1);
    return code;
  }

  private count(rule: OptimizeRule, times: number): void {
    if (times === 0) return;
    this.counts[rule] = (this.counts[rule] ?? 0) + times;
    this.invitesAnother ||= rule !== 'merge-stores';
  }
}
