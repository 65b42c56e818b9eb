import type { Op } from '../../graph/op.js';
import type { TypeInference } from '../../inference/index.js';
import { LinearAnalysis } from '../../linear/index.js';
import type { Value, Values } from '../analysis/values.js';
import { isComparison } from '../ir/operators.js';

/** How far under two operands a common part is looked for. */
const SHARING_DEPTH = 2;
/** How many parts of an operand, and how many branches on each, are looked at. */
const MAX_RELATIVES = 32;
const MAX_PIS = 8;

/** Decides conditions. Nearly all are undecidable, so the costly linear analysis gets only those with a chance. */
export class Truths {
  private readonly linear: LinearAnalysis<Value>;

  constructor(
    values: Values,
    private readonly inference: TypeInference<Value>,
  ) {
    this.linear = new LinearAnalysis(values, inference);
  }

  of(condition: Value): boolean | undefined {
    if (isFree(condition)) return undefined;
    return (
      this.inference.truthOf(condition) ??
      (isRelational(condition) ? this.linear.truthOf(condition) : undefined)
    );
  }

  /** Whether one of two integers is known to be at most the other. */
  areOrdered(a: Value, b: Value, op: 'sle' | 'ule'): boolean {
    if (mayBeRelated(a, b))
      return this.linear.decide(op, a, b) === true || this.linear.decide(op, b, a) === true;
    const [first, second] = [this.inference.intTypeOf(a), this.inference.intTypeOf(b)];
    if (op === 'sle') return first.hi <= second.lo || second.hi <= first.lo;
    return first.uhi <= second.ulo || second.uhi <= first.ulo;
  }
}

/** Whether it tests a value of which nothing at all is known, for zero or against another. */
function isFree(condition: Value): boolean {
  const { op, inputs } = condition;
  if (op === 'eqz') return isUnknown(condition.input(0));
  if (op === 'eq' || op === 'ne') return inputs.some(isUnknown) && inputs[0] !== inputs[1];
  return isUnknown(condition);
}

function isUnknown({ op, type }: Value): boolean {
  return op === 'opaque' && type === undefined;
}

/** The comparisons under an `and` or an `or` get their own turns. */
function isRelational(condition: Value): boolean {
  const { op, inputs } = condition.inner;
  const [a, b] = inputs as [Value, Value?];
  if (op === 'eqz') return a.plain.op !== 'eqz' && isRelational(a);
  if (b === undefined || !isComparison(op)) return false;
  return mayBeRelated(a, b, op === 'eq' || op === 'ne' ? 0 : SHARING_DEPTH);
}

/** Whether two values have a common part down to some depth, or branches have compared such parts. */
function mayBeRelated(a: Value, b: Value, depth: number = SHARING_DEPTH): boolean {
  if (a.op === 'const' || b.op === 'const') return false;
  const [first, second] = [new Relatives(a, depth), new Relatives(b, depth)];
  return first.parts.some((part) => second.parts.includes(part));
}

/** The plain values that one is made of, and those that branches have compared them with. */
class Relatives {
  readonly parts: Value[] = [];

  constructor(value: Value, depth: number) {
    this.add(value, depth);
  }

  private add(value: Value, depth: number): void {
    if (value.op === 'const' || this.parts.length >= MAX_RELATIVES) return;
    this.parts.push(value.plain);
    let inner = value;
    for (let count = 0; inner.op === 'pi' && count < MAX_PIS; count++, inner = inner.input(0)) {
      this.addCompared(inner.input(1), SHARING_DEPTH);
    }
    if (depth === 0 || !staysNearOperands(inner)) return;
    for (const input of inner.inputs) this.add(input, inner.op === 'phi' ? 0 : depth - 1);
  }

  private addCompared(condition: Value, depth: number): void {
    const { op, inputs } = condition.plain;
    if (isLogic(op) && depth > 0) for (const input of inputs) this.addCompared(input, depth - 1);
    else if (isComparison(op) && inputs.every((input) => input.op !== 'const')) this.parts.push(...inputs);
  }
}

/** Whether an operation tends to have a known order with its operands. A phi of two may be a loop's counter. */
function staysNearOperands({ op, inputs }: Value): boolean {
  if (op === 'phi') return inputs.length <= 2;
  if (op === 'pi') return false;
  return (
    op === 'select' ||
    op === 'urem' ||
    op === 'and' ||
    inputs.length === 1 ||
    inputs.some((input) => input.op === 'const')
  );
}

function isLogic(op: Op): boolean {
  return op === 'eqz' || op === 'and' || op === 'or';
}
