import type { Graph, Type } from 'latticework';
import { allOf, encodeOp, fromBits, inType, isNonZero, literal, type SmtTerm, sortOf } from './smt-ops.js';
import { isVariable, operandsOf, postOrder } from './terms.js';
import { widthOf } from './values.js';

/**
 * Terms of any graph as an SMT-LIB script. Each method adds what it needs to the script and returns text
 * for use in a claim. Nodes are named by number, so none of the host's text reaches the solver.
 */
export class SmtScript<N> {
  /** The bit vector that stands for each opaque node or phi. */
  readonly variables = new Map<N, string>();
  private readonly terms = new Map<N, SmtTerm & { hasValue: string }>();
  private readonly commands: string[] = [];

  constructor(private readonly graph: Graph<N>) {}

  /** The node's value, which means something only where `hasValue` holds. */
  value(node: N): string {
    return this.term(node).text;
  }

  /** Whether the node has a value: pi conditions, no-wrap flags and declared types hold, and nothing traps. */
  hasValue(node: N): string {
    return this.term(node).hasValue;
  }

  /** Whether the node is not zero. */
  isTrue(node: N): string {
    return isNonZero(this.term(node));
  }

  isIn(node: N, type: Type): string {
    return inType(type, this.value(node));
  }

  /** A constant of the node's kind. */
  literalLike(node: N, value: bigint | number): string {
    return literal(this.graph.kind(node), value);
  }

  assume(condition: string): void {
    this.commands.push(`(assert ${condition})`);
  }

  toString(): string {
    return this.commands.join('\n');
  }

  private term(node: N): SmtTerm & { hasValue: string } {
    for (const missing of postOrder(this.graph, [node], this.terms)) this.define(missing);
    return this.terms.get(node) as SmtTerm & { hasValue: string };
  }

  private define(node: N): void {
    const [text, kind] = [`t${this.terms.size}`, this.graph.kind(node)];
    const { value, needs } = this.encode(node);
    this.commands.push(`(define-fun ${text} () ${sortOf(kind)} ${value})`);
    const declared = inType(this.graph.type?.(node), text);
    // A variable has its type even where only a replacement reads it.
    if (isVariable(this.graph, node)) this.assume(declared);
    else needs.push(declared);
    this.commands.push(`(define-fun ${text}.ok () Bool ${allOf(needs)})`);
    this.terms.set(node, { text, kind, isConstant: this.graph.op(node) === 'const', hasValue: `${text}.ok` });
  }

  private encode(node: N): { value: string; needs: string[] } {
    const { graph } = this;
    const [op, kind] = [graph.op(node), graph.kind(node)];
    if (op === 'const') return { value: literal(kind, graph.constant(node)), needs: [] };
    if (isVariable(graph, node)) {
      const name = `v${this.variables.size}`;
      this.variables.set(node, name);
      this.commands.push(`(declare-const ${name} (_ BitVec ${widthOf(kind)}))`);
      return { value: fromBits(kind, name), needs: [] };
    }
    const operands = operandsOf(graph, node).map((operand) => this.term(operand));
    const { value, requires = 'true' } = encodeOp(op, kind, operands, graph.noWrap?.(node));
    const needs = operands.map(({ hasValue }) => hasValue);
    if (op !== 'select') return { value, needs: [...needs, requires] };
    const [ofCondition, ...ofArms] = needs;
    return {
      value,
      needs: [`${ofCondition} (ite ${isNonZero(operands[0] as SmtTerm)} ${ofArms.join(' ')})`],
    };
  }
}
