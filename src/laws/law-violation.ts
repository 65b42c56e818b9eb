import * as fc from 'fast-check';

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

/** fast-check's printer uses an object's own `toString` where there is one. */
function format(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(format).join(', ')}]`;
  return typeof value === 'string' || value instanceof Error ? String(value) : fc.stringify(value);
}
