import type { Op } from '../graph/op.js';
import { applyOp, type ComputedOp, type Operand, type Value } from '../graph/semantics.js';
import type { Kind } from '../internal/kind.js';
import { Facts } from './facts.js';
import type { Host } from './host.js';
import { FOLDS } from './rules/folds.js';
import { type Match, matchRules, type TermMaker } from './rules/match.js';
import { RuleSet } from './rules/program.js';
import { SELECT_READINGS } from './rules/selects.js';
import type { Call, Pattern } from './rules/variants.js';
import {
  comparisonIn,
  type Extremum,
  extremumIn,
  extremumOf,
  isFloatOrder,
  twinOf,
} from './terms/extremum.js';
import { canTrap } from './terms/ops.js';
import { Pool } from './terms/pool.js';
import { Term } from './terms/term.js';

const READINGS = /* @__PURE__ */ new RuleSet(() => SELECT_READINGS);
const FOLDINGS = /* @__PURE__ */ new RuleSet(() => FOLDS);
const MAX_NESTING = 8;

/** Makes terms that the host can have: of operations that it supports, and of none that can trap. */
export class Factory implements TermMaker {
  readonly facts: Facts;
  readonly pool: Pool;
  /** The node being replaced. */
  origin: unknown;
  private folds: string[] = [];
  private nesting = 0;

  constructor(private readonly host: Host) {
    this.facts = new Facts(host);
    this.pool = new Pool(this);
  }

  constant(kind: Kind, value: Value): Term {
    return this.adopt(this.pool.constant(kind, value));
  }

  /** A term equal to the operation, folded where that is plain to see. */
  make(op: Op, kind: Kind, inputs: readonly Term[]): Term | undefined {
    const [first, second] = inputs as [Term, Term];
    const extremum = extremumOf(op);
    if (extremum !== undefined) return this.extremum(extremum, first, second);
    const folded = this.evaluate(op, kind, inputs) ?? this.fold(op, kind, inputs);
    if (folded !== undefined || canTrap(op, inputs)) return folded;
    return this.host.supports(op, op === 'select' ? kind : first.kind)
      ? this.intern(op, kind, inputs)
      : undefined;
  }

  /** A min or a max: as itself, as its twin where they agree, or as a select. */
  extremum(extremum: Extremum, a: Term, b: Term): Term | undefined {
    const { host } = this;
    const { kind } = a;
    const inputs = [a, b];
    const folded = a === b ? a : this.evaluate(extremum.op, kind, inputs);
    if (folded !== undefined) return folded;
    if (host.supports(extremum.op, kind)) return this.intern(extremum.op, kind, inputs);
    const twin = extremumIn(twinOf(extremum.order), extremum.isMax);
    if (host.supports(twin.op, kind) && this.facts.ordersAgree(inputs))
      return this.intern(twin.op, kind, inputs);
    if (!host.supports('select', kind)) return undefined;
    return this.select(extremum, a, b, true) ?? this.select(extremum, a, b, false);
  }

  /** The names of the folds made since this was last asked. */
  takeFolds(): readonly string[] {
    const { folds } = this;
    if (folds.length > 0) this.folds = [];
    return folds;
  }

  /** The term with other inputs, of equal value. The host's promises stay with the old node. */
  rebuild({ op, kind }: Term, inputs: readonly Term[]): Term {
    return this.evaluate(op, kind, inputs) ?? this.fold(op, kind, inputs) ?? this.intern(op, kind, inputs);
  }

  // A float select is a min or a max only for some operands, and perhaps only one way round. The rules
  // that read selects know which, so each form is offered to them.
  private select(extremum: Extremum, a: Term, b: Term, isStrict: boolean): Term | undefined {
    const op = comparisonIn(extremum.order, isStrict);
    if (!this.host.supports(op, a.kind)) return undefined;
    return this.selectOn(op, extremum, a, b) ?? this.selectOn(op, extremum, b, a);
  }

  private selectOn(op: Op, extremum: Extremum, low: Term, high: Term): Term | undefined {
    const condition = this.intern(op, this.host.conditionKind, [low, high]);
    const inputs = extremum.isMax ? [condition, high, low] : [condition, low, high];
    const select = this.intern('select', low.kind, inputs);
    if (select.extremum === extremum) return select;
    return select.extremum?.isMax === extremum.isMax && this.facts.ordersAgree([low, high])
      ? select
      : undefined;
  }

  /** Notes the min or max that a select computes, preferring one that the host has. */
  readSelect(select: Term): void {
    matchRules(READINGS, select, this, (match) => {
      const extremum = noteReading(select, match);
      return !isFloatOrder(extremum.order) || this.host.supports(extremum.op, select.kind);
    });
  }

  private evaluate(op: Op, kind: Kind, inputs: readonly Term[]): Term | undefined {
    if (!inputs.every(isConstant)) return undefined;
    const value = applyOp(op as ComputedOp, kind, inputs as readonly Operand[]);
    return value === undefined ? undefined : this.constant(kind, value);
  }

  private fold(op: Op, kind: Kind, inputs: readonly Term[]): Term | undefined {
    // The limit on nesting keeps a long chain of the host's offsets from overflowing the stack.
    if (this.nesting >= MAX_NESTING) return undefined;
    let folded: Term | undefined;
    this.nesting++;
    matchRules(FOLDINGS, new Term(-1, op, kind, inputs), this, (match) => {
      folded = match.replacement();
      if (folded !== undefined) this.folds.push(match.program.name);
      return folded !== undefined;
    });
    this.nesting--;
    return folded;
  }

  private intern(op: Op, kind: Kind, inputs: readonly Term[]): Term {
    return this.adopt(this.pool.operation(op, kind, inputs));
  }

  private adopt(term: Term): Term {
    if (term.holders === 0) term.origin = this.origin;
    return term;
  }
}

function noteReading(select: Term, match: Match): Extremum {
  const { head, operands } = match.program.replacement as Call;
  select.left = match.termOf(operands[0] as Pattern);
  select.right = match.termOf(operands[1] as Pattern);
  select.extremum = extremumOf(head) as Extremum;
  return select.extremum;
}

function isConstant(term: Term): boolean {
  return term.op === 'const';
}
