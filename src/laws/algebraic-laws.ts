// The laws that speak only of elements.

import { type Cases, combine, mapCases } from './cases.js';
import { covers, elementsOf, type Lattice } from './lattice.js';
import { type Law, law } from './law.js';
import type { Counterexample } from './law-violation.js';

type Operation = 'meet' | 'join';

/** One, two and three elements, under the names that the statements use. */
export interface Operands<T> {
  readonly one: Cases<{ a: T }>;
  readonly two: Cases<{ a: T; b: T }>;
  readonly three: Cases<{ a: T; b: T; c: T }>;
}

/** The operands that a lattice's elements make. */
export function operandsOf<T>(lattice: Lattice<T>): Operands<T> {
  const elements = elementsOf(lattice);
  const two = combine(elements, elements, (a, b) => ({ a, b }));
  return {
    one: mapCases(elements, (a) => ({ a })),
    two,
    three: combine(two, elements, ({ a, b }, c) => ({ a, b, c })),
  };
}

/** Every law that the description allows, those with fewer operands first. */
export function algebraicLaws<T>(lattice: Lattice<T>, operands: Operands<T>): Law[] {
  const { one, two, three } = operands;
  const apply = (op: Operation, a: T, b: T): T => lattice[op](a, b);
  const eachWay = (make: (op: Operation, other: Operation) => Law): Law[] => [
    make('meet', 'join'),
    make('join', 'meet'),
  ];

  const idempotent = (op: Operation): Law =>
    equation(lattice, `${op} is idempotent`, one, [`${op}(a, a)`, 'a'], ({ a }) => [apply(op, a, a), a]);
  const commutative = (op: Operation): Law =>
    equation(lattice, `${op} is commutative`, two, [`${op}(a, b)`, `${op}(b, a)`], ({ a, b }) => [
      apply(op, a, b),
      apply(op, b, a),
    ]);
  const absorbing = (op: Operation, other: Operation): Law =>
    equation(lattice, `${op} absorbs ${other}`, two, [`${op}(a, ${other}(a, b))`, 'a'], ({ a, b }) => [
      apply(op, a, apply(other, a, b)),
      a,
    ]);
  const associative = (op: Operation): Law =>
    equation(
      lattice,
      `${op} is associative`,
      three,
      [`${op}(${op}(a, b), c)`, `${op}(a, ${op}(b, c))`],
      ({ a, b, c }) => [apply(op, apply(op, a, b), c), apply(op, a, apply(op, b, c))],
    );
  const distributive = (op: Operation, other: Operation): Law =>
    equation(
      lattice,
      `${op} distributes over ${other}`,
      three,
      [`${op}(a, ${other}(b, c))`, `${other}(${op}(a, b), ${op}(a, c))`],
      ({ a, b, c }) => [apply(op, a, apply(other, b, c)), apply(other, apply(op, a, b), apply(op, a, c))],
    );

  return [
    ...eachWay(idempotent),
    ...extremeLaws(lattice, operands),
    ...eachWay(commutative),
    ...eachWay(absorbing),
    orderLaw(lattice, operands),
    ...dualLaws(lattice, operands),
    ...eachWay(associative),
    ...(lattice.distributive ? eachWay(distributive) : []),
  ];
}

function extremeLaws<T>(lattice: Lattice<T>, { one }: Operands<T>): Law[] {
  const lawsOf = (name: 'empty' | 'any', neutralFor: Operation, decides: Operation): Law[] => {
    const extreme = lattice[name];
    if (extreme === undefined) return [];
    return [
      equation(
        lattice,
        `${name} is neutral for ${neutralFor}`,
        one,
        [`${neutralFor}(a, ${name})`, 'a'],
        ({ a }) => [lattice[neutralFor](a, extreme), a],
      ),
      equation(lattice, `${name} decides ${decides}`, one, [`${decides}(a, ${name})`, name], ({ a }) => [
        lattice[decides](a, extreme),
        extreme,
      ]),
    ];
  };
  return [...lawsOf('empty', 'meet', 'join'), ...lawsOf('any', 'join', 'meet')];
}

function orderLaw<T>(lattice: Lattice<T>, { two }: Operands<T>): Law {
  const statement = 'meet, join and isSubsetOf agree on whether a is within b';
  return law('the order is consistent', statement, two, ({ a, b: unrelated }) => {
    // Two elements at random are seldom ordered, so try one that is above `a` as well.
    for (const b of [unrelated, lattice.meet(a, unrelated)]) {
      const answers = {
        'meet(a, b) equals b': covers(lattice, b, a),
        'join(a, b) equals a': lattice.equals(lattice.join(a, b), a),
        ...(lattice.isSubsetOf && { 'isSubsetOf(a, b)': lattice.isSubsetOf(a, b) }),
      };
      if (new Set(Object.values(answers).map(Boolean)).size > 1) return { a, b, ...answers };
    }
    return 'holds';
  });
}

function dualLaws<T>(lattice: Lattice<T>, { one, two }: Operands<T>): Law[] {
  const dual = lattice.dual?.bind(lattice);
  if (dual === undefined) return [];
  return [
    equation(lattice, 'dual undoes itself', one, ['dual(dual(a))', 'a'], ({ a }) => [dual(dual(a)), a]),
    equation(
      lattice,
      'join is the dual of meet',
      two,
      ['join(a, b)', 'dual(meet(dual(a), dual(b)))'],
      ({ a, b }) => [lattice.join(a, b), dual(lattice.meet(dual(a), dual(b)))],
    ),
  ];
}

function equation<T, C extends Counterexample>(
  lattice: Lattice<T>,
  name: string,
  cases: Cases<C>,
  [leftText, rightText]: readonly [string, string],
  sides: (operands: C) => readonly [T, T],
): Law {
  return law(name, `${leftText} equals ${rightText}`, cases, (operands) => {
    const [left, right] = sides(operands);
    return lattice.equals(left, right) ? 'holds' : { ...operands, [leftText]: left, [rightText]: right };
  });
}
