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
  op: Op = 'opaque';
  kind: Kind = 'other';
  inputs: readonly Term<N>[] = NO_INPUTS;
  noWrap: NoWrap | undefined = undefined;
  /** The value of a constant, or else what the host declared. */
  declared: Type | undefined = undefined;

  /** `stale` terms were read but lie above an edit. All inputs of a `current` term are current. */
  state: 'unread' | 'stale' | 'current' = 'unread';
  /** Renewed on each change of state, and never shared with another term. */
  stamp: number;
  /** Its index among the terms that the reader has open, or -1. */
  openAt = -1;
  cycle: Cycle<N> | undefined = undefined;
  /** Recorded only once the host has begun to edit. */
  users: Set<Term<N>> | undefined = undefined;
  /** Whether a view has taken it as a condition. */
  isAssumed = false;

  type: Type = ANY;
  /** An `unconfirmed` type lies above an edit, but no input's type has changed so far. */
  typeState: 'unknown' | 'unconfirmed' | 'known' = 'unknown';

  constructor(node: N, id: number, stamp: number) {
    this.node = node;
    this.id = id;
    this.stamp = stamp;
  }

  /** An input that the operation's signature guarantees. */
  input(index: number): Term<N> {
    return this.inputs[index] as Term<N>;
  }
}

/** A way to look up the type of a term. */
export type TypeSource<N> = (term: Term<N>) => Type;
