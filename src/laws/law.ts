import * as fc from 'fast-check';
import { checkFields, mistake } from '../internal/arguments.js';
import type { Cases } from './cases.js';
import { type Counterexample, LawViolation } from './law-violation.js';

const DEFAULT_RUNS = 1000;
const MOST_EXHAUSTIVE_CASES = 20_000_000;

/** How a checker samples. What is left out comes from `fc.configureGlobal`, if it is set there. */
export interface CheckOptions {
  /** Makes the run repeatable. Default: a fresh one, which the report and any failure show. */
  readonly seed?: number | undefined;
  /** How many cases to sample for each law. Default: 1000. */
  readonly numRuns?: number | undefined;
}

/** How one law was checked. */
export interface LawReport {
  /** The name of the law. */
  readonly law: string;
  /** On how many cases it applied, and held. */
  readonly cases: number;
  /** Whether those were all the cases that the lists allow. */
  readonly exhaustive: boolean;
}

/** What a checker resolves to when every law holds. */
export interface CheckReport {
  /** The seed of whatever was sampled. */
  readonly seed: number;
  /** The laws that were checked, in order. */
  readonly laws: readonly LawReport[];
}

/** What one case says of a law. It is `vacuous` if, say, there was no value to test. */
export type Verdict = 'holds' | 'vacuous' | Counterexample;

/** A claim about all cases. */
export interface Law<C extends Counterexample = Counterexample> {
  readonly name: string;
  readonly statement: string;
  readonly cases: Cases<C>;
  judge(item: C): Verdict;
}

/** The options, with their defaults. */
export interface Settings {
  readonly seed: number;
  readonly numRuns: number;
}

/** A law, with the type of its cases put out of sight so that it can stand in a list with others. */
export function law<C extends Counterexample>(
  name: string,
  statement: string,
  cases: Cases<C>,
  judge: (item: C) => Verdict,
): Law {
  return { name, statement, cases, judge };
}

/** The first verdict that is a counterexample. It holds if some item holds and none fails. */
export function judgeEach<T>(items: Iterable<T>, judge: (item: T) => Verdict): Verdict {
  let overall: Verdict = 'vacuous';
  for (const item of items) {
    const verdict = judge(item);
    if (typeof verdict === 'object') return verdict;
    if (verdict === 'holds') overall = verdict;
  }
  return overall;
}

/** Checks the options and fills in their defaults. */
export function settingsOf(options: CheckOptions): Settings {
  checkFields(options, ['seed', 'numRuns'], 'options');
  const configured = fc.readConfigureGlobal();
  const {
    seed = configured.seed ?? Math.floor(Math.random() * 2 ** 31),
    numRuns = configured.numRuns ?? DEFAULT_RUNS,
  } = options;
  if (!Number.isInteger(seed)) throw new RangeError(mistake('seed', 'an integer', seed));
  return { seed, numRuns: checkCount(numRuns, 'numRuns') };
}

/** Throws unless this is a positive integer. */
export function checkCount(count: number, name: string): number {
  if (Number.isInteger(count) && count > 0) return count;
  throw new RangeError(mistake(name, 'a positive integer', count));
}

/** Checks the laws in order, and rejects with the first violation. */
export async function checkLaws(laws: readonly Law[], settings: Settings): Promise<CheckReport> {
  laws.forEach(checkFeasible);
  const reports: LawReport[] = [];
  for (const each of laws) reports.push(await checkLaw(each, settings));
  return { seed: settings.seed, laws: reports };
}

function checkFeasible({ name, cases }: Law): void {
  const count = cases.finite?.count ?? 0;
  if (count <= MOST_EXHAUSTIVE_CASES) return;
  const expected = `at most ${MOST_EXHAUSTIVE_CASES} cases (fc.constantFrom samples a long list)`;
  throw new RangeError(mistake(name, expected, count));
}

async function checkLaw(subject: Law, settings: Settings): Promise<LawReport> {
  const { name, statement, cases } = subject;
  const { finite } = cases;
  let held = 0;
  let counterexample: Counterexample | undefined;
  const survives = (item: Counterexample): boolean => {
    const verdict = judgeSafely(subject, item);
    if (verdict === 'holds') held++;
    // Shrinking moves only to cases that fail, so the last failure is the least.
    if (typeof verdict === 'object') counterexample = verdict;
    return typeof verdict !== 'object';
  };

  if (finite !== undefined) {
    for (let index = 0; index < finite.count; index++) if (!survives(finite.at(index))) break;
  } else {
    try {
      // fast-check 4 returns at once, and fast-check 5 returns a promise.
      await fc.assert(fc.property(cases.arbitrary, survives), settings);
    } catch (error) {
      if (counterexample === undefined) throw error;
    }
  }

  const seed = finite === undefined ? settings.seed : undefined;
  if (counterexample !== undefined) throw new LawViolation({ law: name, statement, counterexample, seed });
  if (held === 0)
    throw new RangeError(`${name}: expected a case with a value to test, got none (${statement})`);
  return { law: name, cases: held, exhaustive: finite !== undefined };
}

function judgeSafely(subject: Law, item: Counterexample): Verdict {
  try {
    return subject.judge(item);
  } catch (thrown) {
    return { ...item, thrown };
  }
}
