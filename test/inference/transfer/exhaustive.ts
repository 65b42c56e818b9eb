/** Compares an integer operation with plain sets, on every type of up to four bits. */
import { IntType, type Kind, type Type } from 'latticework';
import { allIntegers, isIntType, isMember } from '../../support/values.js';
import type { Subject } from './subjects.js';

/** A set of values as a mask: bit k stands for the k-th value of `allIntegers`. */
type Members = number;

export interface Survey {
  /** The first input on which the result is unsound, not canonical or not monotone. */
  fault?: string;
  /** The share of inputs whose result is the least type that holds all true results. */
  optimalShare: number;
}

/** All the types of one narrow kind. */
class Universe {
  readonly values: bigint[];
  readonly types: IntType[] = [];
  readonly members: Members[] = [];
  /** For each type, the positions of the largest types below it. */
  readonly justBelow: number[][];
  private readonly positions = new Map<number, number>();
  private readonly covers = new Map<Members, Members>([[0, 0]]);

  constructor(kind: Kind) {
    this.values = allIntegers(kind);
    const constants = this.values.map((value) => IntType.constant(kind as IntType['kind'], value));
    for (const constant of constants) this.add(constant);
    for (const type of this.types) for (const constant of constants) this.add(type.meet(constant));
    this.justBelow = this.members.map((whole) => {
      const parts = this.members.filter((part) => part !== whole && isSubset(part, whole));
      const largest = parts.filter((part) => !parts.some((other) => other !== part && isSubset(part, other)));
      return largest.map((part) => this.members.indexOf(part));
    });
  }

  /** Undefined for a type that is not canonical. */
  membersOf(type: Type): Members | undefined {
    if (!isIntType(type)) return type.isEmpty ? 0 : undefined;
    const position = this.positions.get(keyOf(type)) ?? -1;
    return this.types[position]?.equals(type) ? this.members[position] : undefined;
  }

  leastCover(set: Members): Members {
    const cover = this.covers.get(set) ?? this.members.reduce((a, b) => (isSubset(set, b) ? a & b : a), -1);
    this.covers.set(set, cover);
    return cover;
  }

  private add(type: IntType): void {
    if (this.positions.has(keyOf(type))) return;
    this.positions.set(keyOf(type), this.types.push(type) - 1);
    this.members.push(
      this.values.reduce((set, value, k) => (isMember(type, value) ? set | (1 << k) : set), 0),
    );
  }
}

function keyOf({ lo, hi, ulo, uhi, zeros, ones }: IntType): number {
  return Number(BigInt.asIntN(32, ((((lo * 16n + hi) * 16n + ulo) * 16n + uhi) * 16n + zeros) * 16n + ones));
}

function isSubset(part: Members, whole: Members): boolean {
  return (part & ~whole) === 0;
}

function unionOver(set: Members, images: readonly Members[]): Members {
  return images.reduce((union, image, k) => (set & (1 << k) ? union | image : union), 0);
}

const universes = new Map<Kind, Universe>();

function universeOf(kind: Kind): Universe {
  const universe = universes.get(kind) ?? new Universe(kind);
  universes.set(kind, universe);
  return universe;
}

/** Tries the subject on all types. An operation on one operand ignores a second one of one bit. */
export function survey({ operandKinds, kind, transfer, evaluate }: Subject): Survey {
  const [left, right, result] = [operandKinds[0], operandKinds[1] ?? 'i1', kind].map((k) =>
    universeOf(k as Kind),
  ) as [Universe, Universe, Universe];
  const operands = <T>(a: T, b: T) => (operandKinds.length === 1 ? [a] : [a, b]);
  const outcomes = right.values.map((y) =>
    left.values.map((x) => {
      const value = evaluate(operands(x, y));
      return value === undefined ? 0 : 1 << result.values.indexOf(value as bigint);
    }),
  );
  const faulty = (problem: string, a: IntType, b: IntType): Survey => ({
    fault: `${problem}: ${operands(a, b).join(', ')} gives ${transfer(operands(a, b))}`,
    optimalShare: 0,
  });

  const claims = left.types.map(() => new Uint16Array(right.types.length));
  const claimAt = (i: number, j: number) => claims[i]?.[j] as Members;
  let optimal = 0;
  for (const [i, a] of left.types.entries()) {
    const images = outcomes.map((row) => unionOver(left.members[i] as Members, row));
    for (const [j, b] of right.types.entries()) {
      const truth = unionOver(right.members[j] as Members, images);
      const claim = result.membersOf(transfer(operands(a, b)));
      if (claim === undefined) return faulty('not canonical', a, b);
      if (!isSubset(truth, claim)) return faulty('unsound', a, b);
      if (claim === result.leastCover(truth)) optimal++;
      else if (operands(a, b).every((type) => type.isConstant)) return faulty('not folded', a, b);
      (claims[i] as Uint16Array)[j] = claim;
    }
  }
  for (const [i, a] of left.types.entries()) {
    for (const [j, b] of right.types.entries()) {
      const grows = (claim: Members) => !isSubset(claim, claimAt(i, j));
      if (
        left.justBelow[i]?.some((k) => grows(claimAt(k, j))) ||
        right.justBelow[j]?.some((k) => grows(claimAt(i, k)))
      ) {
        return faulty('not monotone below', a, b);
      }
    }
  }
  return { optimalShare: optimal / (left.types.length * right.types.length) };
}
