/** Turns the rules' own declarations into expressions, for proofs and for trials. */
import {
  type Expression,
  type ExpressionGraph,
  type Kind,
  minMaxRules,
  type Op,
  type PatternRule,
} from 'latticework';
import type { Pattern, Variant } from '../../src/min-max/rules/variants.js';
import { fitToKind } from '../support/values.js';

export { isConstantVariable, type Variant, variantsOf } from '../../src/min-max/rules/variants.js';

export const patternRules = () => minMaxRules().filter((rule): rule is PatternRule => 'pattern' in rule);

/** The kind at which a rule is tried, and the one that its extensions start from and its truncations give. */
export interface Kinds {
  wide: Kind;
  narrow: Kind;
}

export function kindsFor({ order }: Variant, bits: number): Kinds {
  if (order === 'signed' || order === 'unsigned')
    return { wide: `i${bits}` as Kind, narrow: `i${Math.ceil(bits / 2)}` as Kind };
  return bits === 64 ? { wide: 'f64', narrow: 'f64' } : { wide: 'f32', narrow: 'f32' };
}

const isExtension = (head: string) => head === 'sext' || head === 'zext';
const isComparison = (head: string) => /^([suf]l[te]|eq|ne)$/.test(head);

export function changesWidth(pattern: Pattern): boolean {
  if (typeof pattern !== 'object') return false;
  return isExtension(pattern.head) || pattern.head === 'trunc' || pattern.operands.some(changesWidth);
}

function isExtended(name: string, pattern: Pattern): boolean {
  if (typeof pattern !== 'object') return false;
  return pattern.operands.some(
    (part) => (isExtension(pattern.head) && part === name) || isExtended(name, part),
  );
}

/** A variant in a graph, with each of its variables made once by `makeVariable`. */
export class RuleInstance {
  readonly original: Expression;
  private readonly variables = new Map<string, Expression>();

  constructor(
    private readonly graph: ExpressionGraph,
    private readonly variant: Variant,
    readonly kinds: Kinds,
    private readonly makeVariable: (name: string, kind: Kind) => Expression,
  ) {
    this.original = this.build(variant.pattern, kinds.wide);
  }

  get replacement(): Expression {
    return this.build(this.variant.replacement, this.original.kind);
  }

  /** Integers take the kind of their siblings. */
  buildAll(patterns: readonly Pattern[]): Expression[] {
    const sibling = patterns.find((pattern) => typeof pattern !== 'bigint') as Pattern;
    const { kind } = this.build(sibling, this.kinds.wide);
    return patterns.map((pattern) => this.build(pattern, kind));
  }

  private build(pattern: Pattern, literalKind: Kind): Expression {
    const { graph, kinds } = this;
    if (typeof pattern === 'bigint') return graph.makeConstant(literalKind, fitToKind(literalKind, pattern));
    if (typeof pattern === 'string') return this.variable(pattern);
    const op = pattern.head as Op;
    if (op === 'select') {
      const [condition, ...rest] = pattern.operands;
      const arms = this.buildAll(rest);
      return graph.make(op, (arms[0] as Expression).kind, [this.build(condition as Pattern, 'i1'), ...arms]);
    }
    const inputs = this.buildAll(pattern.operands);
    if (isComparison(op)) return graph.make(op, 'i1', inputs);
    if (isExtension(op)) return graph.make(op, kinds.wide, inputs);
    return graph.make(op, op === 'trunc' ? kinds.narrow : (inputs[0] as Expression).kind, inputs);
  }

  private variable(name: string): Expression {
    const kind =
      name === 'p' ? 'i2' : isExtended(name, this.variant.pattern) ? this.kinds.narrow : this.kinds.wide;
    const variable = this.variables.get(name) ?? this.makeVariable(name, kind);
    this.variables.set(name, variable);
    return variable;
  }
}
