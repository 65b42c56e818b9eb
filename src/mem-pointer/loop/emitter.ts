import { makeConstant, makeOperation } from '../../graph/build.js';
import type { GraphBuilder } from '../../graph/graph.js';
import type { Op } from '../../graph/op.js';
import type { Kind, Signedness } from '../../internal/kind.js';
import { type Width, widthOf, wrap } from '../../internal/width.js';

/** A node that was built, with its kind. */
export interface Built<N> {
  readonly node: N;
  readonly kind: Kind;
}

/**
 * Builds integer arithmetic through a host's builder. A rehearsal builds nothing and only notes what the
 * host lacks, so that a refusal leaves its graph as it was.
 */
export class Emitter<N> {
  /** The first operation that the host does not support. */
  unsupported: string | undefined;
  readonly conditionKind: Kind;

  constructor(
    private readonly builder: GraphBuilder<N>,
    private readonly origin: N,
    private readonly isRehearsal: boolean,
  ) {
    this.conditionKind = builder.conditionKind ?? 'i1';
  }

  constant(kind: Kind, value: bigint): Built<N> {
    const node = this.isRehearsal ? this.origin : makeConstant(this.builder, kind, value, this.origin);
    return { node, kind };
  }

  make(op: Op, kind: Kind, ...inputs: [...Built<N>[], Built<N>]): Built<N> {
    const operandKind = (inputs.at(op === 'select' || op === 'offset' ? -1 : 0) as Built<N>).kind;
    if (!this.builder.supports(op, operandKind)) this.unsupported ??= `${op} on ${operandKind}`;
    const nodes = inputs.map((input) => input.node);
    return {
      node: this.isRehearsal ? this.origin : makeOperation(this.builder, op, kind, nodes, this.origin),
      kind,
    };
  }

  /** An operation whose result has the kind of its operands. */
  binary(op: Op, a: Built<N> | bigint, b: Built<N> | bigint, kind = this.kindOf(a, b)): Built<N> {
    return this.make(op, kind, this.operand(a, b), this.operand(b, a));
  }

  compare(op: Op, a: Built<N> | bigint, b: Built<N> | bigint): Built<N> {
    return this.binary(op, a, b, this.conditionKind);
  }

  times(value: Built<N>, factor: bigint): Built<N> {
    return wrap(widthOf(value.kind), factor - 1n) === 0n ? value : this.binary('mul', value, factor);
  }

  /** The value at another width. */
  convert(value: Built<N>, reading: Signedness, width: Width): Built<N> {
    const { bits } = widthOf(value.kind);
    if (bits === width.bits) return value;
    return this.make(bits > width.bits ? 'trunc' : reading === 'signed' ? 'sext' : 'zext', width.kind, value);
  }

  private operand(value: Built<N> | bigint, sibling: Built<N> | bigint): Built<N> {
    return typeof value === 'bigint' ? this.constant(this.kindOf(value, sibling), value) : value;
  }

  private kindOf(a: Built<N> | bigint, b: Built<N> | bigint): Kind {
    return (typeof a === 'bigint' ? (b as Built<N>) : a).kind;
  }
}
