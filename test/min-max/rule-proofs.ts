/** Proves rules with Z3. The meaning of each side condition is stated here afresh, in SMT-LIB. */
import { type Expression, ExpressionGraph } from 'latticework';
import type { Call } from '../../src/min-max/rules/variants.js';
import type { SmtScript } from '../support/smt.js';
import { isFloatKind, widthOf } from '../support/values.js';
import { prove } from '../support/z3.js';
import { kindsFor, RuleInstance, type Variant } from './rule-instances.js';

/** The width to fall back on. For floats it means the values of `isSmallFloat`. */
export const SMALL_WIDTH = 4;

/** Whether the variant holds for all values of this many bits that meet its side conditions. */
export async function proveVariant(variant: Variant, bits: number, timeoutMs: number) {
  const graph = new ExpressionGraph();
  const instance = new RuleInstance(graph, variant, kindsFor(variant, bits), (name, kind) =>
    graph.declare(name, kind),
  );
  const { original, replacement } = instance;
  const claim = (smt: SmtScript<Expression>) => {
    const conditions = new Conditions(smt, instance, variant.order === 'signed');
    for (const condition of variant.conditions) smt.assume(conditions.encode(condition));
    for (const [{ kind }, name] of smt.variables) {
      if (bits === SMALL_WIDTH && isFloatKind(kind)) smt.assume(isSmallFloat(name));
    }
    return `(and ${smt.hasValue(replacement)} (= ${smt.value(original)} ${smt.value(replacement)}))`;
  };
  return (await prove(graph, [original], claim, { timeoutMs })).status;
}

/** The 64 patterns of an f32 with two bits of fraction and three of exponent: zeros, infinities and NaN too. */
function isSmallFloat(bits: string): string {
  const middle = `((_ extract 29 24) ${bits})`;
  return `(and (= ((_ extract 20 0) ${bits}) (_ bv0 21)) (= ${middle} ((_ rotate_left 1) ${middle})))`;
}

class Conditions {
  constructor(
    private readonly smt: SmtScript<Expression>,
    private readonly instance: RuleInstance,
    private readonly isSigned: boolean,
  ) {}

  encode({ head, operands }: Call): string {
    const [first, second = first] = this.instance.buildAll(operands) as [Expression, Expression?];
    const text = isFloatKind(first.kind)
      ? this.ofFloats(head, first, second)
      : this.ofIntegers(head, first, second);
    if (text === undefined) throw new Error(`the side condition ${head} has no meaning for an ${first.kind}`);
    return text;
  }

  private ofFloats(head: string, first: Expression, second: Expression): string | undefined {
    const [a, b] = [this.smt.value(first), this.smt.value(second)];
    const zerosAtMost = `(not (and (fp.isZero ${a}) (fp.isPositive ${a}) (fp.isZero ${b}) (fp.isNegative ${b})))`;
    return {
      isNaN: `(fp.isNaN ${a})`,
      notNaN: `(not (fp.isNaN ${a}))`,
      atMost: `(and (not (fp.gt ${a} ${b})) ${zerosAtMost})`,
      below: `(not (fp.geq ${a} ${b}))`,
      zerosAtMost,
    }[head];
  }

  private ofIntegers(head: string, first: Expression, second: Expression): string | undefined {
    if (head === 'exact') return `(= ${this.wraps(first)} (_ bv0 ${this.extraBits(first)}))`;
    if (head === 'wrapAlike') return `(= ${this.wraps(first)} ${this.wraps(second)})`;
    const [a, b] = [this.smt.value(first), this.smt.value(second)];
    const [zero, one, minusOne] = [0n, 1n, -1n].map((value) => this.smt.literalLike(first, value));
    const sign = this.isSigned ? 's' : 'u';
    const isPowerOfTwo = (x: string) =>
      `(and (distinct ${x} ${zero}) (= (bvand ${x} (bvsub ${x} ${one})) ${zero}))`;
    const narrowBits = widthOf(this.instance.kinds.narrow);
    return {
      atMost: `(bv${sign}le ${a} ${b})`,
      below: `(bv${sign}lt ${a} ${b})`,
      adjacent: `(and (bv${sign}lt ${a} ${b}) (= (bvadd ${a} ${one}) ${b}))`,
      equal: `(= ${a} ${b})`,
      zerosAtMost: 'true',
      negative: `(bv${sign}lt ${a} ${zero})`,
      nonNegative: `(bv${sign}ge ${a} ${zero})`,
      safeDivisor: `(distinct ${a} ${zero} ${minusOne})`,
      singleBit: isPowerOfTwo(a),
      highMask: isPowerOfTwo(`(bvneg ${a})`),
      fits: `(= ${a} ${this.extend(`((_ extract ${narrowBits - 1} 0) ${a})`, widthOf(first.kind) - narrowBits)})`,
    }[head];
  }

  /** The bits that the exact result of an operation may need beyond its kind. */
  private extraBits({ op, kind }: Expression): number {
    return op === 'add' || op === 'sub' ? 2 : widthOf(kind);
  }

  /** The exact result less the wrapped one, in multiples of the modulus. */
  private wraps(operation: Expression): string {
    const [bits, extra] = [widthOf(operation.kind), this.extraBits(operation)];
    const [a, b] = operation.inputs.map((input) => this.smt.value(input)) as [string, string];
    const count = `((_ zero_extend ${extra}) (bvurem ${b} (_ bv${bits} ${bits})))`;
    const exact = `(bv${operation.op} ${this.extend(a, extra)} ${operation.op === 'shl' ? count : this.extend(b, extra)})`;
    return `((_ extract ${bits + extra - 1} ${bits}) (bvsub ${exact} ${this.extend(this.smt.value(operation), extra)}))`;
  }

  private extend(value: string, bits: number): string {
    return `((_ ${this.isSigned ? 'sign' : 'zero'}_extend ${bits}) ${value})`;
  }
}
