import type { GraphBuilder } from '../graph/graph.js';
import type { IntKind } from '../internal/kind.js';
import type { Access } from '../mem-pointer/index.js';

/** What loads and stores have in common. A volatile or atomic access is a {@link Barrier} instead. */
export interface MemoryStep<N> extends Access<N> {
  /**
   * Whether the access may trap here. Default: true. An access traps when one of its bytes is
   * inaccessible or lies beyond the address space.
   */
  readonly mayTrap?: boolean | undefined;
  /** A power of two that the host promises to divide the address, offset included. A hint is no promise. */
  readonly alignment?: number | undefined;
}

/** Writes the low `size` bytes of a value. */
export interface Store<N> extends MemoryStep<N> {
  /** Always `store`. */
  readonly kind: 'store';
  /** What is stored. It may be wider than the store. */
  readonly value: N;
}

/** Reads `size` bytes. */
export interface Load<N> extends MemoryStep<N> {
  /** Always `load`. */
  readonly kind: 'load';
  /** The opaque node that holds the result, which no earlier step uses. It may be wider than the load. */
  readonly value: N;
  /** Whether a wider result is filled with the sign rather than with zeros. Default: false. */
  readonly signed?: boolean | undefined;
  /**
   * Whether the result may have users that the run does not show. Default: true, and the load stays.
   * The run shows the operands of its steps and all that they reach, short of phis and opaque nodes.
   */
  readonly usedElsewhere?: boolean | undefined;
}

/** A value that the host needs from here on. It has no effect; loads are combined inside such values. */
export interface Use<N> {
  /** Always `use`. */
  readonly kind: 'use';
  /** The value. */
  readonly value: N;
}

/**
 * A step that leaves memory alone but may end the run or be seen afterwards: a range check, a branch,
 * a division that may trap, a write to a global.
 */
export interface Exit {
  /** Always `exit`. */
  readonly kind: 'exit';
  /** Whether the host can put stores on the path that leaves. Default: false, and no store moves past it. */
  readonly repairable?: boolean | undefined;
}

/** A step that may do anything: a call, a fence, a volatile or atomic access, a change of memory size. */
export interface Barrier {
  /** Always `barrier`. */
  readonly kind: 'barrier';
}

/** One step of a run: straight-line code that is entered only at its start. */
export type Step<N> = Store<N> | Load<N> | Use<N> | Exit | Barrier;

/** A builder that may also make the results of loads. */
export interface MergeBuilder<N> extends GraphBuilder<N> {
  /**
   * A new opaque node for the result of a wide load, which the plan then places. `origin` is the result
   * of a narrow one. Without this method, loads and copies are not merged.
   */
  makeLoad?(kind: IntKind, load: Omit<Load<N>, 'value'>, origin: N): N;
}
