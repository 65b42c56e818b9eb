import { checkFunctions } from '../internal/arguments.js';
import { operandsOf } from './algebraic-laws.js';
import { covers, type Lattice } from './lattice.js';
import {
  type CheckOptions,
  type CheckReport,
  checkCount,
  checkLaws,
  law,
  settingsOf,
  type Verdict,
} from './law.js';

/** A widening, and a loop on which to try it. */
export interface Widening<T> {
  /** The lattice that it climbs. */
  readonly lattice: Lattice<T>;
  /** The widening. `next` covers `previous`. */
  widen(previous: T, next: T): T;
  /** One iteration of a loop, such as `current + operand`. Elements at random settle even without a widening. */
  step(current: T, operand: T): T;
  /** How many times a loop's element may grow. Default: 200. */
  readonly maxSteps?: number | undefined;
}

/** Checks that a widening loses no value, and that loops settle under it. */
export async function checkWidening<T>(
  widening: Widening<T>,
  options: CheckOptions = {},
): Promise<CheckReport> {
  checkFunctions(widening, ['widen', 'step']);
  const { lattice, maxSteps = 200 } = widening;
  checkCount(maxSteps, 'maxSteps');
  const { two } = operandsOf(lattice);

  const judgeCover = ({ a: previous, b }: { a: T; b: T }): Verdict => {
    const next = lattice.meet(previous, b);
    const widened = widening.widen(previous, next);
    return covers(lattice, widened, next) ? 'holds' : { previous, next, 'widen(previous, next)': widened };
  };
  const judgeLoop = ({ a: start, b: operand }: { a: T; b: T }): Verdict => {
    let current = start;
    for (let steps = 0; ; steps++) {
      const next = lattice.meet(current, widening.step(current, operand));
      if (lattice.equals(next, current)) return 'holds';
      if (steps === maxSteps) return { start, operand, [`after ${steps} steps`]: current, next };
      current = widening.widen(current, next);
    }
  };

  const laws = [
    law('the widening covers its operands', 'widen(previous, next) covers next', two, judgeCover),
    law('the widening terminates', `a loop settles within ${maxSteps} steps`, two, judgeLoop),
  ];
  return checkLaws(laws, settingsOf(options));
}
