import { IntegerSet } from 'latticework/linear';
import { expect, test } from 'vitest';
import { widthOf } from '../../src/internal/width.js';
import { Random } from '../support/random.js';

/** A set, with the integers that it must hold. */
interface Sample {
  set: IntegerSet;
  members: bigint[];
}

function randomSegment(random: Random, longest: number): Sample {
  const draw = (lo: number, hi: number) => BigInt(random.int(lo, hi));
  const bands = Array.from({ length: random.int(0, 2) }, () => {
    const modulus = random.int(2, 12);
    return { modulus: BigInt(modulus), start: draw(-9, 9), span: draw(0, random.pick([0, modulus - 2])) };
  });
  const lo = draw(-200, 200);
  const candidates = Array.from({ length: random.int(1, longest) }, (_, index) => lo + BigInt(index));
  const members = candidates.filter((value) =>
    bands.every(({ modulus, start, span }) => (((value - start) % modulus) + modulus) % modulus <= span),
  );
  return { set: IntegerSet.of(lo, candidates.at(-1) as bigint, bands), members };
}

/** A few long segments, or more short ones than a set keeps apart. */
function randomUnion(random: Random): Sample {
  const [count, longest] = random.chance(0.2) ? [40, 4] : [random.int(1, 3), random.pick([6, 150])];
  const parts = Array.from({ length: count }, () => randomSegment(random, longest));
  return {
    set: IntegerSet.union(parts.map(({ set }) => set)),
    members: parts.flatMap(({ members }) => members),
  };
}

test.each<[string, (a: Sample, b: Sample) => Sample]>([
  ['a union', (a) => a],
  [
    'an intersection',
    (a, b) => ({ set: a.set.intersect(b.set), members: a.members.filter((x) => b.members.includes(x)) }),
  ],
  [
    'a quotient',
    (a) => ({ set: a.set.dividedBy(3n), members: a.members.filter((x) => x % 3n === 0n).map((x) => x / 3n) }),
  ],
  [
    'a wrapped set',
    (a) => ({ set: a.set.wrappedTo(widthOf('i5')), members: a.members.map((x) => BigInt.asIntN(5, x)) }),
  ],
])('%s holds its members, by each of its descriptions', (_, operation) => {
  const random = new Random(1);
  for (let trial = 0; trial < 300; trial++) {
    const { set, members } = operation(randomUnion(random), randomUnion(random));
    const { lo, hi, values, congruence } = set;
    const isCongruent = (x: bigint) =>
      x === congruence.residue || (x - congruence.residue) % congruence.modulus === 0n;
    const isHeld = (x: bigint) =>
      set.contains(x) && lo <= x && x <= hi && isCongruent(x) && (values?.includes(x) ?? true);
    expect(
      members.filter((x) => !isHeld(x)),
      String(set),
    ).toEqual([]);
    expect(values).toEqual(values?.toSorted((x, y) => Number(x - y)));
  }
});

test('a band prints as the residues that it allows', () => {
  const set = IntegerSet.of(0n, 999n, [{ modulus: 100n, start: 10n, span: 39n }]);
  expect(String(set)).toBe('10..949, 10..49 mod 100');
});

test('a set of too many segments keeps their bounds and their congruence', () => {
  const members = Array.from({ length: 20 }, (_, index) => BigInt(10 * index * index + 3));
  const set = IntegerSet.union(members.map((member) => IntegerSet.of(member, member)));
  expect(String(set)).toBe('3..3613, 3 mod 10');
});
