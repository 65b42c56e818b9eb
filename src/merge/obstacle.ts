import type { RefusalReason } from './plan.js';

/** Why a merge cannot be made. */
export class Obstacle {
  /** `at` is the index of the step that is in the way, if one is. */
  constructor(
    readonly reason: RefusalReason,
    readonly message: string,
    readonly at?: number,
  ) {}
}
