import type { TypeInference } from '../../inference/index.js';
import { isFloatKind } from '../../internal/kind.js';
import { MinMaxSimplifier } from '../../min-max/index.js';
import type { Analysis } from '../analysis/analyze.js';
import type { Value } from '../analysis/values.js';
import type { Instruction } from '../ir/instruction.js';
import { isComparison } from '../ir/operators.js';
import { Emitter } from './emitter.js';
import { Site } from './site.js';

/** How many operations of a term the simplifier reads. */
const MAX_NODES = 48;

/** Simplifies min/max terms, which WebAssembly spells as selects for integers. */
export class MinMaxTerms {
  constructor(
    private readonly analysis: Analysis,
    private readonly inference: TypeInference<Value>,
  ) {}

  /** The replacement for an instruction that is a min or a max, or that compares or adds some. */
  simplify(instruction: Instruction): Instruction | undefined {
    const value = instruction.notes?.value;
    if (value === undefined || !isCandidate(instruction, value)) return undefined;
    const site = new Site(this.analysis, [instruction]);
    const simplifier = new MinMaxSimplifier(this.analysis.values, this.inference, {
      maxNodes: MAX_NODES,
      hasOtherUsers: (node: Value): boolean => !site.computes(node.plain),
    });
    const simpler = simplifier.simplify(value);
    if (simpler.plain === value.plain || !this.keepsNaNs(value, simpler)) return undefined;
    return new Emitter(site).emitValue(simpler);
  }

  /** The library takes all NaNs as one, but a min or a max quiets a signalling NaN and a select does not. */
  private keepsNaNs(value: Value, simpler: Value): boolean {
    if (!isFloatKind(value.kind) || (isFloatMinMax(value) && isFloatMinMax(simpler))) return true;
    return !this.inference.floatTypeOf(value).contains(Number.NaN);
  }
}

function isCandidate({ opcode }: Instruction, value: Value): boolean {
  if (opcode !== 'select' && opcode !== 'operator') return false;
  if (isMinMax(value)) return true;
  return (isComparison(value.op) || value.op === 'add' || value.op === 'sub') && value.inputs.some(isMinMax);
}

/** Whether it may be a min or a max. The simplifier decides. */
function isMinMax({ plain }: Value): boolean {
  return plain.op === 'select' ? isComparison(plain.input(0).op) : isFloatMinMax(plain);
}

function isFloatMinMax({ plain: { op } }: Value): boolean {
  return op === 'fmin' || op === 'fmax';
}
