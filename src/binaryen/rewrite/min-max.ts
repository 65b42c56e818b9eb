import type { Op } from '../../graph/op.js';
import type { TypeInference } from '../../inference/index.js';
import { isFloatKind } from '../../internal/kind.js';
import { MinMaxSimplifier } from '../../min-max/index.js';
import type { Analysis } from '../analysis/analyze.js';
import type { Value } from '../analysis/values.js';
import type { Instruction } from '../ir/instruction.js';
import { isComparison } from '../ir/operators.js';
import { Emitter } from './emitter.js';
import { Site } from './site.js';
import type { Truths } from './truths.js';

/** How many operations of a term the simplifier reads. */
const MAX_NODES = 24;
const ORDERS: ReadonlySet<Op> = new Set(['slt', 'sle', 'ult', 'ule', 'flt', 'fle']);

/** Simplifies min/max terms, which WebAssembly spells as selects for integers. */
export class MinMaxTerms {
  constructor(
    private readonly analysis: Analysis,
    private readonly inference: TypeInference<Value>,
    private readonly truths: Truths,
  ) {}

  /** The replacement for an instruction that is a min or a max, or that compares or adds some. */
  simplify(instruction: Instruction): Instruction | undefined {
    const value = instruction.notes?.value;
    if (value === undefined || !isCandidate(instruction, value) || this.isPlainlyMinimal(value))
      return undefined;
    const site = new Site(this.analysis, [instruction]);
    const simplifier = new MinMaxSimplifier(this.analysis.values, this.inference, {
      maxNodes: MAX_NODES,
      hasOtherUsers: (node: Value): boolean => !site.computes(node.plain),
    });
    const simpler = simplifier.simplify(value);
    if (simpler.plain === value.plain || !this.keepsNaNs(value, simpler)) return undefined;
    return new Emitter(site).emitValue(simpler);
  }

  /** Whether it is one integer min or max of unrelated operands, as most are. This spares the simplifier. */
  private isPlainlyMinimal(value: Value): boolean {
    if (value.op !== 'select' || isFloatKind(value.kind)) return false;
    const { op, inputs } = value.input(0).inner;
    const [a, b] = inputs as [Value, Value];
    if (!ORDERS.has(op) || isFloatKind(a.kind)) return false;
    if (holdsMinMax(a) || holdsMinMax(b) || holdsMinMax(value.input(1)) || holdsMinMax(value.input(2)))
      return false;
    return !this.truths.areOrdered(a, b, op.startsWith('u') ? 'ule' : 'sle');
  }

  /** The library takes all NaNs as one, but a min or a max quiets a signalling NaN and a select does not. */
  private keepsNaNs(value: Value, simpler: Value): boolean {
    if (!isFloatKind(value.kind) || (isFloatMinMax(value) && isFloatMinMax(simpler))) return true;
    return !this.inference.floatTypeOf(value).contains(Number.NaN);
  }
}

function isCandidate({ opcode, children }: Instruction, value: Value): boolean {
  if (opcode !== 'select' && opcode !== 'operator') return false;
  if (isMinMax(value)) return true;
  return (
    (isComparison(value.op) || value.op === 'add' || value.op === 'sub') &&
    value.inputs.some(isMinMax) &&
    children.some(spellsMinMax)
  );
}

function spellsMinMax(instruction: Instruction): boolean {
  const { opcode, operator } = instruction.opcode === 'local.set' ? instruction.child(0) : instruction;
  return opcode === 'select' || operator?.op === 'fmin' || operator?.op === 'fmax';
}

/** Whether it may be a min or a max: a select by order that can choose one of the values that it compares. */
function isMinMax({ plain }: Value): boolean {
  if (plain.op !== 'select') return isFloatMinMax(plain);
  const [condition, ...arms] = plain.inputs as [Value, Value, Value];
  const { op, inputs } = condition.op === 'eqz' ? condition.input(0) : condition;
  return ORDERS.has(op) && inputs.some((operand) => arms.includes(operand));
}

/** Whether it is a min or a max, or one operation on one. */
function holdsMinMax({ plain }: Value): boolean {
  return isMinMax(plain) || (plain.op !== 'phi' && plain.inputs.some(isMinMax));
}

function isFloatMinMax({ plain: { op } }: Value): boolean {
  return op === 'fmin' || op === 'fmax';
}
