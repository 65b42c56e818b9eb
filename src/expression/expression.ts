import type { Graph, NoWrap } from '../graph/graph.js';
import type { Op } from '../graph/op.js';
import { INSPECT } from '../internal/inspect.js';
import type { Kind } from '../internal/kind.js';
import type { Type } from '../type/type.js';
import { formatExpression } from './format.js';

/** The fields that only some expressions have. */
export type Details = Partial<Pick<Expression, 'value' | 'name' | 'type' | 'noWrap'>>;

/** A node of an `ExpressionGraph`. It never changes, except that a phi gets its inputs when it is closed. */
export class Expression {
  /** Its number in its graph, counted from 0 in order of creation. */
  readonly id: number;
  /** What it computes: `opaque` for a variable and for a phi that is still open. */
  readonly op: Op;
  /** What it holds. */
  readonly kind: Kind;
  /** Its operands. */
  readonly inputs: readonly Expression[];
  /** The value of a constant: a signed bigint (0 or 1 for an `i1`), or a number rounded to its kind. */
  readonly value: number | bigint | undefined;
  /** The name of a variable or a phi. */
  readonly name: string | undefined;
  /** What the declaration of a variable says beyond its kind. */
  readonly type: Type | undefined;
  /** The promise that the operation does not wrap. */
  readonly noWrap: NoWrap | undefined;

  /** @internal */
  constructor(id: number, op: Op, kind: Kind, inputs: readonly Expression[], details: Details) {
    this.id = id;
    this.op = op;
    this.kind = kind;
    this.inputs = inputs;
    this.value = details.value;
    this.name = details.name;
    this.type = details.type;
    this.noWrap = details.noWrap;
  }

  /** The expression in the notation that `ExpressionGraph.parse` reads. */
  toString(): string {
    return formatExpression(FIELDS, this);
  }

  /** @internal */
  [INSPECT](): string {
    return this.toString();
  }
}

/** An expression carries all that printing needs, so it need not know its graph. */
const FIELDS: Graph<Expression> = {
  op: (node: Expression): Op => node.op,
  kind: (node: Expression): Kind => node.kind,
  inputs: (node: Expression): readonly Expression[] => node.inputs,
  constant: (node: Expression): number | bigint => node.value ?? Number.NaN,
  noWrap: (node: Expression): NoWrap | undefined => node.noWrap,
  describe: (node: Expression): string => node.name ?? node.op,
};
