import type { Op } from '../../graph/op.js';
import { signatureProblem } from '../../graph/signature.js';
import { isComparison } from '../../inference/refine-comparison.js';
import type { Kind } from '../../internal/kind.js';
import { widthOf, wrap } from '../../internal/width.js';
import type { Facts } from '../facts.js';
import { type Extremum, type Order, twinOf } from '../terms/extremum.js';
import { choiceOf, unguard } from '../terms/ops.js';
import type { Term } from '../terms/term.js';
import { type Binding, holds } from './conditions.js';
import type { Program, RuleSet, Step } from './program.js';
import type { Pattern } from './variants.js';

/** Room for the parts of most patterns, so that the array need not grow. */
const USUAL_SLOTS = 12;

/** What the matcher needs of the factory. */
export interface TermMaker {
  readonly facts: Facts;
  constant(kind: Kind, value: bigint): Term;
  make(op: Op, kind: Kind, inputs: readonly Term[]): Term | undefined;
}

/** Takes or refuses a match whose side conditions hold. */
export type OnMatch = (match: Match) => boolean;

/** Tries the rules at a term, in order and in every commuted form, until a match is taken. */
export function matchRules(rules: RuleSet, term: Term, maker: TermMaker, onMatch: OnMatch): boolean {
  const { op, extremum, left, right } = term;
  if (extremum !== undefined || op !== 'select') {
    const programs = rules.candidates(headOf(term), headOf(left), headOf(right));
    if (programs.length > 0 && new Match(term, maker, onMatch).tryAll(programs)) return true;
  }
  if (op !== 'select') return false;
  const programs = rules.candidates(op, choiceOf(term).condition.op, op);
  return programs.length > 0 && new Match(term, maker, onMatch).tryAll(programs);
}

function headOf({ op, extremum }: Term): Op {
  return extremum === undefined ? op : extremum.op;
}

/** Matches rules at one term, and holds the current match. */
export class Match implements Binding {
  readonly facts: Facts;
  /** The rule being tried. */
  program!: Program;
  private readonly slots: Term[];

  constructor(
    readonly root: Term,
    private readonly maker: TermMaker,
    private readonly onMatch: OnMatch,
  ) {
    this.facts = maker.facts;
    this.slots = new Array<Term>(USUAL_SLOTS);
    this.slots[0] = root;
  }

  get order(): Order {
    return this.program.order;
  }

  tryAll(programs: readonly Program[]): boolean {
    for (const program of programs) {
      this.program = program;
      if (this.matchFrom(0)) return true;
    }
    return false;
  }

  /** The replacement, unless the host cannot have it. */
  replacement(): Term | undefined {
    const { replacement } = this.program;
    const term =
      typeof replacement === 'bigint' ? this.integer(replacement, this.root.kind) : this.build(replacement);
    return term?.kind === this.root.kind ? term : undefined;
  }

  termOf(pattern: Pattern): Term {
    // Side conditions apply operations only to constants, and those always fold.
    return this.build(pattern) as Term;
  }

  isPromisedExact(op: Op, a: Term, b: Term): boolean {
    return this.slots.slice(0, this.program.steps.length).some((term) => {
      if (term.op !== op || (term.noWrap !== this.order && term.noWrap !== 'both')) return false;
      const commutes = op === 'add' || op === 'mul';
      return (term.left === a && term.right === b) || (commutes && term.left === b && term.right === a);
    });
  }

  private matchFrom(index: number): boolean {
    const { slots } = this;
    const { steps, conditions } = this.program;
    if (index === steps.length) return conditions.every((call) => holds(call, this)) && this.onMatch(this);
    const step = steps[index] as Step;
    const term = slots[index] as Term;
    if (!this.passes(step, term)) return false;
    if (step.op === undefined || step.op === 'const') return this.matchFrom(index + 1);
    const first = step.firstOperand;
    if (step.op === 'select') {
      this.openSelect(term, first);
      return this.matchFrom(index + 1);
    }
    slots[first] = term.left;
    slots[first + 1] = term.right;
    if (this.matchFrom(index + 1)) return true;
    if (!step.isCommutative) return false;
    slots[first] = term.right;
    slots[first + 1] = term.left;
    return this.matchFrom(index + 1);
  }

  private passes({ op, extremum, literal, sameAs }: Step, term: Term): boolean {
    if (sameAs >= 0) return term === this.slots[sameAs];
    if (extremum !== undefined) return this.computes(term, extremum);
    if (op === undefined) return true;
    if (literal === undefined) return term.op === op;
    return typeof term.value === 'bigint' && term.value === wrap(widthOf(term.kind), literal);
  }

  /** On operands of one class, such as two non-negative integers, an operation also counts as its twin. */
  private computes(term: Term, wanted: Extremum): boolean {
    const { extremum } = term;
    if (extremum === wanted) return true;
    if (extremum?.isMax !== wanted.isMax || extremum.order !== twinOf(wanted.order)) return false;
    return this.facts.ordersAgree([term.left, term.right]);
  }

  // A pattern that looks into the condition sees it without negations, and the arms without their pi
  // nodes. Such rules keep only what the condition, or both arms, need anyway.
  private openSelect(select: Term, first: number): void {
    const { slots } = this;
    if (this.program.steps[first]?.op === undefined) {
      for (const [index, input] of select.inputs.entries()) slots[first + index] = input;
      return;
    }
    const { condition, ifTrue, ifFalse } = choiceOf(select);
    slots[first] = condition;
    slots[first + 1] = unguard(ifTrue, condition.inputs);
    slots[first + 2] = unguard(ifFalse, condition.inputs);
  }

  private build(pattern: Pattern): Term | undefined {
    const { root } = this;
    if (typeof pattern === 'string') return this.slots[this.program.slots.get(pattern) as number];
    if (typeof pattern === 'bigint')
      return this.integer(pattern, isComparison(root.op) ? root.left.kind : root.kind);
    const inputs: Term[] = [];
    for (const operand of pattern.operands) {
      const input = this.build(operand);
      if (input === undefined) return undefined;
      inputs.push(input);
    }
    const op = pattern.head as Op;
    const hasOwnKind =
      isComparison(op) || op === 'sext' || op === 'zext' || op === 'trunc' || op === 'select';
    const kind = hasOwnKind ? root.kind : (inputs[0] as Term).kind;
    // Two extensions may match although they start from different kinds.
    return signatureProblem(op, kind, inputs) === undefined ? this.maker.make(op, kind, inputs) : undefined;
  }

  private integer(value: bigint, kind: Kind): Term {
    return this.maker.constant(kind, wrap(widthOf(kind), value));
  }
}
