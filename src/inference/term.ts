import type { NoWrap } from '../graph/graph.js';
import type { Op } from '../graph/op.js';
import type { Kind } from '../internal/kind.js';
import { ANY, type Type } from '../type/type.js';

/** The terms that depend on each other through phis. */
export interface Cycle<N> {
  /** Each member's turn in a round of the solver. Only a phi has an input whose turn is not earlier. */
  readonly turns: ReadonlyMap<Term<N>, number>;
  /** The terms outside that members use. */
  readonly operands: readonly Term<N>[];
}

/** How deep a walk recurses before it starts again with an explicit stack, which is slower. */
export const SHALLOW_DEPTH = 32;

/** The inputs of every leaf. */
export const NO_INPUTS: readonly never[] = [];

/**
 * What the adapter said of one node, checked, with what the inference has derived from it.
 *
 * Analyses read `node`, `id`, `op`, `kind`, `inputs` and `noWrap`, which hold until the next edit.
 * The other fields are the inference's own.
 */
export class Term<N> {
  readonly node: N;
  /** A small index, unique among the terms of live nodes. It depends on the order of queries. */
  readonly id: number;
  readonly kind: Kind;
  op: Op = 'opaque';
  inputs: readonly Term<N>[] = NO_INPUTS;
  noWrap: NoWrap | undefined = undefined;
  /** The value of a constant, or else what the host declared. */
  declared: Type | undefined = undefined;

  /** `stale` terms have been read, but perhaps not all below them. All inputs of a `current` term are current. */
  state: 'unread' | 'stale' | 'current' = 'unread';
  /** Renewed whenever it becomes current or ceases to be, and never shared with another term. */
  stamp: number;
  cycle: Cycle<N> | undefined = undefined;
  /** Recorded only once the host has begun to edit. */
  users: Set<Term<N>> | undefined = undefined;

  type: Type = ANY;
  /** An `unconfirmed` type lies above an edit, but no input's type has changed so far. */
  typeState: 'unknown' | 'unconfirmed' | 'known' = 'unknown';

  constructor(node: N, kind: Kind, id: number, stamp: number) {
    this.node = node;
    this.id = id;
    this.kind = kind;
    this.stamp = stamp;
  }

  /** An input that the operation's signature guarantees. */
  input(index: number): Term<N> {
    return this.inputs[index] as Term<N>;
  }
}

/** A way to look up the type of a term. */
export type TypeSource<N> = (term: Term<N>) => Type;
