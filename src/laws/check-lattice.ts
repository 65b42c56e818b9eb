import { algebraicLaws, operandsOf } from './algebraic-laws.js';
import { hasMembership, type Lattice } from './lattice.js';
import {
  type CheckOptions,
  type CheckReport,
  checkLaws,
  type Law,
  type Settings,
  settingsOf,
} from './law.js';
import { LawViolation } from './law-violation.js';
import { membershipLaws } from './membership-laws.js';

/**
 * Checks every law that the description allows, and rejects with a `LawViolation` for the first that fails.
 *
 * `meet` is union and `join` is intersection. If the only fault is that they are swapped, it says so.
 */
export async function checkLattice<T, V>(
  lattice: Lattice<T, V>,
  options: CheckOptions = {},
): Promise<CheckReport> {
  const settings = settingsOf(options);
  try {
    return await checkLaws(lawsOf(lattice), settings);
  } catch (error) {
    if (!(error instanceof LawViolation && (await holdsWhenSwapped(lattice, settings)))) throw error;
    throw new LawViolation({
      law: 'meet is union and join is intersection',
      statement: `${error.statement}. The two are merely swapped: exchange them and every law holds`,
      counterexample: error.counterexample,
      seed: error.seed,
    });
  }
}

function lawsOf<T, V>(lattice: Lattice<T, V>): Law[] {
  const operands = operandsOf(lattice);
  // A value that goes astray explains a fault better than an equation does, so those laws come first.
  const membership = hasMembership(lattice) ? membershipLaws(lattice, operands) : [];
  return [...membership, ...algebraicLaws(lattice, operands)];
}

function holdsWhenSwapped<T, V>(lattice: Lattice<T, V>, settings: Settings): Promise<boolean> {
  // A proxy, since a copy of an instance of a class would lose its methods and private fields.
  const swapped = new Proxy({} as Lattice<T, V>, {
    get: (_, key): unknown => {
      const member: unknown = Reflect.get(lattice, key === 'meet' ? 'join' : key === 'join' ? 'meet' : key);
      return typeof member === 'function' ? member.bind(lattice) : member;
    },
  });
  return checkLaws(lawsOf(swapped), settings).then(
    () => true,
    () => false,
  );
}
