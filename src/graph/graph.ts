import type { Kind, Signedness } from '../internal/kind.js';
import type { Type } from '../type/type.js';
import type { Op } from './op.js';

/** The readings under which the exact result of an operation fits its kind. */
export type NoWrap = Signedness | 'both';

/**
 * A host's IR, as the library reads it. A node is any value compared with `===`, and is never changed.
 */
export interface Graph<N> {
  /** What the node computes: `opaque` for anything unknown, and for a phi that still lacks inputs. */
  op(node: N): Op;
  /** What the node holds. */
  kind(node: N): Kind;
  /** The value operands, without control or memory. Not asked of `opaque` or `const`. */
  inputs(node: N): readonly N[];
  /** The value of a `const`. An integer may be signed or unsigned; an `f32` is rounded on reading. */
  constant(node: N): number | bigint;
  /** What the host knows of the value. It must be true wherever the node is evaluated. */
  type?(node: N): Type | undefined;
  /** A promise that an `add`, `sub`, `mul` or `shl` never wraps when it is evaluated. */
  noWrap?(node: N): NoWrap | undefined;
  /**
   * The node's number, if the host counts its nodes from 0 with few gaps. It only makes reading faster, and
   * nodes that are numbers do not need it. It must not change until `invalidate(node)`, which asks it too.
   */
  denseIndex?(node: N): number;
  /** A short name for the node, for messages and printed answers. */
  describe?(node: N): string;
}

/** A graph to which the library can add nodes. */
export interface GraphBuilder<N> extends Graph<N> {
  /** Whether the host has the operation on operands of this kind. The library builds nothing else. */
  supports(op: Op, kind: Kind): boolean;
  /** A constant. An integer comes as a signed bigint, but an `i1` as 0 or 1. `origin` is the node being replaced. */
  makeConstant(kind: Kind, value: number | bigint, origin: N): N;
  /** A node of this result kind, or an existing equal one. `origin` is the node being replaced. */
  make(op: Op, kind: Kind, inputs: readonly N[], origin: N): N;
  /** The kind of the comparisons that the library builds. Default: `i1`. */
  readonly conditionKind?: Kind;
}
