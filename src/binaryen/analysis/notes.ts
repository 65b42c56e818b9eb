import type { Definition, State } from './state.js';
import type { Value } from './values.js';

/** What evaluating an instruction may do besides giving a value, as bits. */
export const Effect = {
  none: 0,
  readsMemory: 1,
  writesLocal: 2,
  /** A load that may be out of bounds. */
  loadTrap: 4,
  /** Anything else that can be seen, and all control flow. */
  other: 8,
} as const;

/** What the analysis knows of an instruction that some path reaches. */
export class Notes {
  /** Its result, which the scope in `after` may refine. */
  value: Value | undefined = undefined;
  /** The state when it has finished. Undefined if it never does. */
  after: State | undefined = undefined;
  /** What a `local.get` reads or a `local.set` makes. */
  definition: Definition | undefined = undefined;
  /** For an access: whether it may be out of bounds. */
  mayTrap = false;
  /** Whether a child has been replaced since these notes were made. */
  edited = false;
  /** Its effects, without those of its children. */
  ownEffects: number = Effect.none;
  /** Its effects, with those of all under it. */
  effects: number = Effect.none;
  /** How many bytes it takes, with all under it. Where that is not known, a lower bound. */
  bytes = 0;
  /** How many instructions it is, with all under it. */
  operations = 0;

  /** `changed` tells whether it, or something under it, is new since the analysis before. */
  constructor(public changed: boolean) {}
}

/** Whether code with these effects can be left out if its result is not needed. */
export function isRemovable(effects: number): boolean {
  return (effects & ~Effect.readsMemory) === 0;
}
