import { EMPTY, type Type } from 'latticework';
import { expect, test } from 'vitest';
import { Random } from '../../support/random.js';
import { isMember } from '../../support/values.js';
import { survey } from './exhaustive.js';
import { constant } from './sampled.js';
import { subject } from './subjects.js';

test.each([
  ...(['and', 'or', 'smin', 'smax', 'umin', 'umax', 'eq', 'slt', 'ule'] as const).map((op) =>
    subject(op, 'i3', ['i3', 'i3']),
  ),
  subject('not', 'i3', ['i3']),
  subject('sext', 'i3', ['i2']),
  subject('zext', 'i3', ['i2']),
  subject('lshr', 'i3', ['i3', 'i1']),
  subject('ashr', 'i3', ['i3', 'i1']),
])('$name is optimal on all types', (each) => {
  expect(survey(each).optimalShare).toBe(1);
});

// Types that grow from these have all their bounds among them, also once another type cuts them off.
const FLOATS = [Number.NaN, ...[0, Number.MIN_VALUE, 0.5, 1, Infinity].flatMap((value) => [value, -value])];

test.each([
  ...(['fmin', 'fmax', 'fminnum', 'fmaxnum'] as const).map((op) => subject(op, 'f64', ['f64', 'f64'])),
  ...(['feq', 'fne', 'flt', 'fle'] as const).map((op) => subject(op, 'i32', ['f64', 'f64'])),
])('$name is optimal on samples', ({ kind, transfer, evaluate }) => {
  const random = new Random(8);
  const cover = (types: Type[]) => types.reduce((a, b) => a.meet(b), EMPTY);
  const someType = () =>
    cover(
      random
        .shuffle(FLOATS)
        .slice(0, random.int(1, 3))
        .map((x) => constant('f64', x)),
    );
  const members = (type: Type) => FLOATS.filter((value) => isMember(type, value));
  for (let round = 0; round < 300; round++) {
    const [a, b] = [someType(), someType()];
    const results = members(a).flatMap((x) => members(b).map((y) => constant(kind, evaluate([x, y]) ?? 0)));
    expect(String(transfer([a, b])), `${a}, ${b}`).toBe(String(cover(results)));
  }
});
