import { TypeInference } from 'latticework';
import { describe, expect, test } from 'vitest';
import { Random } from '../support/random.js';
import { checkAgainstFresh, checkEdits, checkRuns } from './program-checks.js';
import { randomProgram } from './programs.js';

const programs = (seed: number, count: number) => {
  const random = new Random(seed);
  return Array.from({ length: count }, () => ({ program: randomProgram(random), random }));
};

describe('generated programs with nested loops and branches', () => {
  test('never produce a value outside its type, plain or in a view', () => {
    const results = programs(1, 60).map(({ program, random }) => checkRuns(program, random));
    expect(results.flatMap(({ faults }) => faults)).toEqual([]);
    expect(results.reduce((sum, { observed }) => sum + observed, 0)).toBeGreaterThan(50_000);
  });

  test('get the same types in any order of queries', () => {
    expect(programs(2, 25).flatMap(({ program, random }) => checkAgainstFresh(program, random))).toEqual([]);
  });

  test('get the types of a fresh inference after edits', () => {
    expect(programs(3, 25).flatMap(({ program, random }) => checkEdits(program, random))).toEqual([]);
  });

  test('expose an inference that takes a loop for its first iteration', () => {
    class FirstIteration extends TypeInference<number> {
      override typeOf(node: number) {
        const [entry] = this.graph.op(node) === 'phi' ? this.graph.inputs(node) : [];
        return super.typeOf(entry ?? node);
      }
    }
    const samples = programs(4, 4).map((sample) => ({
      ...sample,
      wrong: new FirstIteration(sample.program.graph),
    }));
    expect(samples.flatMap((s) => checkRuns(s.program, s.random, s.wrong).faults)).not.toEqual([]);
    expect(samples.flatMap((s) => checkAgainstFresh(s.program, s.random, s.wrong))).not.toEqual([]);
  });
});
