import type { Graph } from '../graph/graph.js';
import { GraphError } from '../graph/graph-error.js';
import type { IntComparisonOp } from '../graph/op.js';
import { checkInference } from '../inference/check-inference.js';
import type { Term } from '../inference/term.js';
import { truthOfType } from '../inference/transfer/compare.js';
import { transferOperands } from '../inference/transfer/index.js';
import { TypeInference } from '../inference/type-inference.js';
import { checkChoice } from '../internal/arguments.js';
import type { Signedness } from '../internal/kind.js';
import { isIntKind, widthOf } from '../internal/width.js';
import type { IntType } from '../type/int-type.js';
import { rangeOf, withoutUnsignedAtoms } from './forms.js';
import { IntegerSet } from './integer-set.js';
import { LinearForm } from './linear-form.js';
import type { Settled } from './search.js';
import { SumSolver } from './solver.js';

const READINGS = ['signed', 'unsigned'] as const;
const COMPARISONS = ['eq', 'ne', 'slt', 'sle', 'ult', 'ule'] as const;
/** How many comparisons and connectives of one condition are looked at. */
const MAX_CONDITION_DEPTH = 4;

/**
 * Integers as linear forms: the difference and the order of two values, from their forms, their types and
 * the conditions in force.
 *
 * An answer holds wherever all the nodes of the question are evaluated, within one loop iteration.
 */
export class LinearAnalysis<N> {
  private readonly solver: SumSolver<N>;

  /** Pass an inference to share it with other analyses, or a scoped view to use its assumptions. */
  constructor(
    private readonly graph: Graph<N>,
    private readonly inference: TypeInference<N> = new TypeInference(graph),
  ) {
    this.solver = new SumSolver(checkInference(graph, inference));
  }

  /** A form that equals the node modulo 2 to the power of its width. */
  formOf(node: N): LinearForm<N> {
    return new LinearForm(this.graph, this.solver.forms.modular(this.integer(node)));
  }

  /** A form that equals the node over the unbounded integers, or undefined if the node may wrap. */
  exactFormOf(node: N, signedness: Signedness): LinearForm<N> | undefined {
    const { forms } = this.solver;
    const term = this.integer(node);
    const exact = withoutUnsignedAtoms(forms.exact(term, checkChoice(signedness, READINGS, 'signedness')));
    const mayWrap = forms.isLinear(term) && exact?.parts[0]?.atom.term === term;
    return exact === undefined || mayWrap ? undefined : new LinearForm(this.graph, exact);
  }

  /** The values of `a - b`: exact under the given reading of both, or else wrapped to a signed value. */
  difference(a: N, b: N, signedness?: Signedness): IntegerSet {
    const [left, right] = this.integers(a, b);
    if (signedness === undefined) return this.wrappedDifference(left, right);
    return this.exactDifference(left, right, checkChoice(signedness, READINGS, 'signedness'));
  }

  /** Whether a comparison of two integers is always true or always false, or undefined if that is unknown. */
  decide(op: IntComparisonOp, a: N, b: N): boolean | undefined {
    return this.decideTerms(checkChoice(op, COMPARISONS, 'op'), ...this.integers(a, b));
  }

  /** Whether a condition is never zero or always zero, or undefined if that is unknown. */
  truthOf(condition: N): boolean | undefined {
    return this.truthOfTerm(this.integer(condition), MAX_CONDITION_DEPTH);
  }

  /** Whether the exact result of the operation always fits the operands' kind under the reading. */
  cannotWrap(op: 'add' | 'sub' | 'mul', a: N, b: N, signedness: Signedness): boolean {
    checkChoice(op, ['add', 'sub', 'mul'], 'op');
    checkChoice(signedness, READINGS, 'signedness');
    const [left, right] = this.integers(a, b);
    const { min, max, unsignedMax } = widthOf(left.kind);
    const fits = ({ lo, hi }: { lo: bigint; hi: bigint }): boolean =>
      signedness === 'signed' ? lo >= min && hi <= max : lo >= 0n && hi <= unsignedMax;
    const [x, y] = [rangeOf(this.typeOf(left), signedness), rangeOf(this.typeOf(right), signedness)];
    if (op === 'mul') {
      return [x.lo * y.lo, x.lo * y.hi, x.hi * y.lo, x.hi * y.hi].every((corner) =>
        fits({ lo: corner, hi: corner }),
      );
    }
    if (op === 'sub') return fits(this.exactDifference(left, right, signedness, fits));
    const { forms } = this.solver;
    const sum = forms.exact(left, signedness).plus(forms.exact(right, signedness));
    return fits({ lo: x.lo + y.lo, hi: x.hi + y.hi }) || fits(this.solver.valuesOf(sum, { isSettled: fits }));
  }

  private truthOfTerm(condition: Term<N>, depth: number): boolean | undefined {
    const byType = truthOfType(this.typeOf(condition));
    if (byType !== undefined || depth === 0) return byType;
    const { op, inputs } = condition;
    const [a, b] = inputs as [Term<N>, Term<N>];
    const truthOf = (operand: Term<N>): boolean | undefined => this.truthOfTerm(operand, depth - 1);
    switch (op) {
      case 'eq':
      case 'ne': {
        if (a.kind === 'ref') return undefined;
        const flag = this.testedAgainstZero(a, b);
        const isSet = flag && truthOf(flag);
        return isSet === undefined ? this.decideTerms(op, a, b) : isSet === (op === 'ne');
      }
      case 'slt':
      case 'sle':
      case 'ult':
      case 'ule':
        return this.decideTerms(op, a, b);
      case 'eqz':
        return negate(truthOf(a));
      case 'zext':
      case 'sext':
      case 'copy':
        return truthOf(a);
      case 'not':
        return condition.kind === 'i1' ? negate(truthOf(a)) : this.isNonzero(condition);
      case 'pi':
        return this.isNonzero(condition) ?? truthOf(a);
      case 'select': {
        const isFirst = truthOf(a);
        return (
          (isFirst === undefined ? undefined : truthOf(condition.input(isFirst ? 1 : 2))) ??
          this.isNonzero(condition)
        );
      }
      case 'and':
      case 'or':
      case 'xor':
        return this.isBoolean(a) && this.isBoolean(b)
          ? connect(op, truthOf(a), truthOf(b))
          : this.isNonzero(condition);
      default:
        return this.isNonzero(condition);
    }
  }

  /** The flag in a test such as `flag != 0`. */
  private testedAgainstZero(a: Term<N>, b: Term<N>): Term<N> | undefined {
    const [flag, other] = a.op === 'const' ? [b, a] : [a, b];
    return this.isBoolean(flag) && this.typeOf(other).uhi === 0n ? flag : undefined;
  }

  private isNonzero(term: Term<N>): boolean | undefined {
    const { forms } = this.solver;
    return negate(isZero(this.solver.valuesOf(forms.modular(term), { width: forms.widthOf(term) })));
  }

  private decideTerms(op: IntComparisonOp, a: Term<N>, b: Term<N>): boolean | undefined {
    const byTypes = truthOfType(transferOperands(op, 'i1', this.typeOf(a), this.typeOf(b)) as IntType);
    if (byTypes !== undefined) return byTypes;
    if (op === 'eq' || op === 'ne') {
      const isEqual = isZero(this.wrappedDifference(a, b, (values) => isZero(values) !== undefined));
      return op === 'eq' ? isEqual : negate(isEqual);
    }
    const greatest = op === 'slt' || op === 'ult' ? -1n : 0n;
    const verdict = ({ lo, hi }: IntegerSet): boolean | undefined =>
      hi <= greatest ? true : lo > greatest ? false : undefined;
    const reading = op === 'slt' || op === 'sle' ? 'signed' : 'unsigned';
    return verdict(this.exactDifference(a, b, reading, (values) => verdict(values) !== undefined));
  }

  private exactDifference(a: Term<N>, b: Term<N>, reading: Signedness, isSettled?: Settled): IntegerSet {
    const [x, y] = [rangeOf(this.typeOf(a), reading), rangeOf(this.typeOf(b), reading)];
    return this.solver.difference(a, b, reading, {
      given: IntegerSet.of(x.lo - y.hi, x.hi - y.lo),
      isSettled,
    });
  }

  private wrappedDifference(a: Term<N>, b: Term<N>, isSettled?: Settled): IntegerSet {
    const { forms } = this.solver;
    const [x, y] = [this.typeOf(a), this.typeOf(b)];
    const given = IntegerSet.of(x.lo - y.hi, x.hi - y.lo);
    return this.solver.valuesOf(forms.modular(a).minus(forms.modular(b)), {
      width: x.width,
      given,
      isSettled,
    });
  }

  private isBoolean(term: Term<N>): boolean {
    return this.typeOf(term).uhi <= 1n;
  }

  private typeOf(term: Term<N>): IntType {
    return this.inference.intTypeOfTerm(term);
  }

  private integer(node: N): Term<N> {
    const term = this.inference.termOf(node);
    if (isIntKind(term.kind)) return term;
    throw new GraphError(this.graph, node, `expected an integer, got ${term.kind}`);
  }

  private integers(a: N, b: N): [Term<N>, Term<N>] {
    const [left, right] = [this.integer(a), this.integer(b)];
    if (left.kind === right.kind) return [left, right];
    throw new GraphError(this.graph, b, `expected an ${left.kind} like the other operand, got ${right.kind}`);
  }
}

function isZero(values: IntegerSet): boolean | undefined {
  return values.constant === 0n ? true : values.contains(0n) ? undefined : false;
}

function negate(truth: boolean | undefined): boolean | undefined {
  return truth === undefined ? undefined : !truth;
}

function connect(
  op: 'and' | 'or' | 'xor',
  a: boolean | undefined,
  b: boolean | undefined,
): boolean | undefined {
  const dominant = op === 'or';
  if (op !== 'xor' && (a === dominant || b === dominant)) return dominant;
  if (a === undefined || b === undefined) return undefined;
  return op === 'xor' ? a !== b : a;
}
