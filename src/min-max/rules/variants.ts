import type { Op } from '../../graph/op.js';
import { OPS } from '../../graph/signature.js';
import { comparisonIn, extremumIn, extremumOf, type Order } from '../terms/extremum.js';
import type { PatternRule } from './rule.js';

/** A variable, an integer, or a head (an operation or a predicate) with its operands. */
export type Pattern = string | bigint | Call;

/** An operation or a predicate with its operands. */
export interface Call {
  readonly head: string;
  readonly operands: readonly Pattern[];
}

/** A rule for one order, one way up, with only real operations in it. */
export interface Variant {
  readonly name: string;
  readonly order: Order;
  readonly pattern: Call;
  readonly replacement: Pattern;
  readonly conditions: readonly Call[];
}

/** The heads whose two operands change places when the order is turned upside down. */
const ORDERED_HEADS: readonly string[] = ['lt', 'le', 'atMost', 'below', 'zerosAtMost', 'adjacent'];

/** Every form that a declaration stands for. */
export function variantsOf(rule: PatternRule): Variant[] {
  const variants: Variant[] = [];
  for (const order of rule.orders) {
    for (const operator of rule.operators ?? ['op']) {
      for (const isDual of rule.hasDual === false ? [false] : [false, true]) {
        const read = (text: string): Pattern => specialise(parse(text), order, operator, isDual);
        const conditions = [...(rule.when ?? []), ...(rule.whenIn?.[order] ?? [])];
        variants.push({
          name: rule.name,
          order,
          pattern: read(rule.pattern) as Call,
          replacement: read(rule.replacement),
          conditions: conditions.map(read) as Call[],
        });
      }
    }
  }
  return variants;
}

/** Whether the variable matches only constants. */
export function isConstantVariable(name: string): boolean {
  return name === 'c' || name === 'd' || name === 'k';
}

function parse(text: string): Pattern {
  const tokens = (text.match(/[()]|[^\s()]+/g) ?? []).reverse();
  const next = (): Pattern => {
    const token = tokens.pop() as string;
    if (token !== '(') return /\d/.test(token) ? BigInt(token) : token;
    const head = tokens.pop() as string;
    const operands: Pattern[] = [];
    while (tokens.at(-1) !== ')') operands.push(next());
    tokens.pop();
    return { head, operands };
  };
  return next();
}

function specialise(pattern: Pattern, order: Order, operator: string, isDual: boolean): Pattern {
  if (typeof pattern !== 'object') return pattern;
  const head = pattern.head === 'op' ? operator : pattern.head;
  const operands = pattern.operands.map((operand) => specialise(operand, order, operator, isDual));
  if (isDual && ORDERED_HEADS.includes(head)) operands.reverse();
  return { head: resolve(head, order, isDual) ?? intern(head), operands };
}

function resolve(head: string, order: Order, isDual: boolean): Op | undefined {
  const isSigned = order === 'signed';
  switch (head) {
    case 'min':
    case 'max':
      return extremumIn(order, (head === 'max') !== isDual).op;
    case 'lt':
    case 'le':
      return comparisonIn(order, head === 'lt');
    case 'ext':
      return isSigned ? 'sext' : 'zext';
    case 'div':
      return isSigned ? 'sdiv' : 'udiv';
    case 'shr':
      return isSigned ? 'ashr' : 'lshr';
    default: {
      const fixed = extremumOf(head);
      return fixed && extremumIn(fixed.order, fixed.isMax !== isDual).op;
    }
  }
}

/** The literal of the same text: V8 compares those by address, and parsed strings letter by letter. */
function intern(head: string): string {
  return OPS.find((op) => op === head) ?? head;
}
