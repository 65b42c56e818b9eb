import * as fc from 'fast-check';
import { show } from '../internal/arguments.js';

/** Below this depth fast-check takes over the printing, as it copes with cycles. */
const PLAIN_DEPTH = 4;

/** The operands of a failed law and what came of them, each under the name that the message gives it. */
export type Counterexample = Readonly<Record<string, unknown>>;

/** @internal */
export interface Violation {
  readonly law: string;
  readonly statement: string;
  readonly counterexample: Counterexample;
  readonly seed: number | undefined;
}

/** What a checker rejects with when a law does not hold. */
export class LawViolation extends Error {
  /** Always `LawViolation`. */
  override readonly name = 'LawViolation';
  /** The name of the law, such as `join is associative`. */
  readonly law: string;
  /** What the law demands. */
  readonly statement: string;
  /** The shrunk operands, and both sides of the law. If the code under test threw, `thrown` has the error. */
  readonly counterexample: Counterexample;
  /** Pass it as the `seed` option to get the same failure again. Undefined if nothing was sampled. */
  readonly seed: number | undefined;

  /** @internal */
  constructor({ law, statement, counterexample, seed }: Violation) {
    const lines = [
      `Law broken: ${law}`,
      `Expected: ${statement}`,
      ...Object.entries(counterexample).map(([label, value]) => `  ${label} = ${format(value)}`),
      seed === undefined ? 'Found by exhaustive search' : `Repeat with { seed: ${seed} }`,
    ];
    super(lines.join('\n'), 'thrown' in counterexample ? { cause: counterexample.thrown } : undefined);
    this.law = law;
    this.statement = statement;
    this.counterexample = counterexample;
    this.seed = seed;
  }
}

/** Plain data as it is written in a program. fast-check prints the rest, by its own `toString` if it has one. */
function format(value: unknown, depth = 0): string {
  if (typeof value === 'number') return show(value);
  if (value instanceof Error || (typeof value === 'string' && depth === 0)) return String(value);
  if (typeof value !== 'object' || value === null || depth === PLAIN_DEPTH) return fc.stringify(value);
  if (Array.isArray(value)) return `[${value.map((item) => format(item, depth + 1)).join(', ')}]`;
  const isPlain = value.constructor === Object && !Object.hasOwn(value, 'toString');
  if (!isPlain) return fc.stringify(value);
  const fields = Object.entries(value).map(([key, field]) => `${key}: ${format(field, depth + 1)}`);
  return `{ ${fields.join(', ')} }`;
}
