import { Bench } from 'tinybench';
import { collectGarbage, cpuMilliseconds } from '../support/clock.js';

/** A timed run over inputs that are already built. */
export interface Round {
  /** How many operations the run performs. Enough for several milliseconds, so that it pays for its garbage. */
  count: number;
  run(): unknown;
}

/** Builds fresh inputs from a seed. This part is not timed. */
export type Workload<R extends Round = Round> = (seed: number) => R;

/** Whether a row is among those asked for. */
export type Filter = (name: string) => boolean;

let nextSeed = 1;

/** The least nanoseconds for one operation in any of several rounds, each on inputs that no round has seen. */
export function leastNanoseconds(workload: Workload, rounds: number): number {
  const bench = new Bench({ now: cpuMilliseconds, iterations: rounds, time: 0, warmup: false, throws: true });
  let round: Round = { count: 0, run: () => undefined };
  bench.add('round', () => void round.run(), {
    async: false,
    beforeEach: () => {
      round = workload(nextSeed++);
      // Two collections move the inputs to the old generation, so the run does not pay for building them.
      collectGarbage('minor');
      collectGarbage('minor');
    },
  });
  const result = bench.runSync()[0]?.result;
  if (result?.state !== 'completed') throw new Error(`the benchmark ended as ${result?.state}`);
  return (result.latency.min * 1e6) / round.count;
}

let lastResult: unknown;

/** A round of one operation on each input. Each result escapes, so that V8 cannot drop the work. */
export function onEach<Input>(inputs: readonly Input[], operation: (input: Input) => unknown): Round {
  return {
    count: inputs.length,
    run: () => {
      for (const input of inputs) lastResult = operation(input);
      return lastResult;
    },
  };
}

/** Three significant digits. */
export function figure(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}
