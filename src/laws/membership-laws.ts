// The laws that hold elements to the sets of values that they stand for.

import { mistake } from '../internal/arguments.js';
import type { Operands } from './algebraic-laws.js';
import { combine, isList, mapCases } from './cases.js';
import { type SetLattice, samplesOf, valuesToTry } from './lattice.js';
import { judgeEach, type Law, law } from './law.js';

/** Every law of membership that the description allows. */
export function membershipLaws<T, V>(lattice: SetLattice<T, V>, operands: Operands<T>): Law[] {
  return [
    ...extremeLaws(lattice),
    operationLaw(lattice, operands, 'meet'),
    operationLaw(lattice, operands, 'join'),
    equalityLaw(lattice, operands),
    ...(lattice.canonical ? [canonicalLaw(lattice, operands)] : []),
  ];
}

const OPERATION_LAWS = {
  meet: {
    name: 'meet covers the union',
    statement: 'a value in a or in b is in meet(a, b)',
    allows: (inA: boolean, inB: boolean, inResult: boolean): boolean => inResult || !(inA || inB),
  },
  join: {
    name: 'join is the intersection',
    statement: 'a value is in join(a, b) exactly when it is in a and in b',
    allows: (inA: boolean, inB: boolean, inResult: boolean): boolean => inResult === (inA && inB),
  },
};

function operationLaw<T, V>(lattice: SetLattice<T, V>, { two }: Operands<T>, op: 'meet' | 'join'): Law {
  const { name, statement, allows } = OPERATION_LAWS[op];
  const cases = combine(two, samplesOf(lattice), ({ a, b }, samples) => ({ a, b, samples }));
  return law(name, statement, cases, ({ a, b, samples }) => {
    const result = lattice[op](a, b);
    return judgeEach(valuesToTry(lattice, [a, b, result], samples), (value) => {
      const [inA, inB, inResult] = [
        has(lattice, a, value),
        has(lattice, b, value),
        has(lattice, result, value),
      ];
      if (allows(inA, inB, inResult)) return inA || inB ? 'holds' : 'vacuous';
      const label = `${op}(a, b)`;
      return { a, b, [label]: result, value, 'in a': inA, 'in b': inB, [`in ${label}`]: inResult };
    });
  });
}

function extremeLaws<T, V>(lattice: SetLattice<T, V>): Law[] {
  const cases = mapCases(samplesOf(lattice), (samples) => ({ samples }));
  return (['empty', 'any'] as const).flatMap((name) => {
    const extreme = lattice[name];
    if (extreme === undefined) return [];
    const isAny = name === 'any';
    const which = isAny ? 'every' : 'no';
    return law(`${name} holds ${which} value`, `${which} value is in ${name}`, cases, ({ samples }) =>
      judgeEach(samples, (value) =>
        has(lattice, extreme, value) === isAny ? 'holds' : { [name]: extreme, value },
      ),
    );
  });
}

/** An `equals` that overlooks a field would hide its faults from every algebraic law. */
function equalityLaw<T, V>(lattice: SetLattice<T, V>, { two }: Operands<T>): Law {
  const cases = combine(two, samplesOf(lattice), ({ a, b }, samples) => ({ a, b, samples }));
  return law(
    'equal elements hold the same values',
    'if a equals b, no value is in just one',
    cases,
    (item) => {
      const { a, samples } = item;
      for (const b of [item.b, lattice.meet(a, item.b)]) {
        if (!lattice.equals(a, b)) continue;
        for (const value of valuesToTry(lattice, [a, b], samples)) {
          const [inA, inB] = [has(lattice, a, value), has(lattice, b, value)];
          if (inA !== inB) return { a, b, value, 'in a': inA, 'in b': inB };
        }
      }
      return 'holds';
    },
  );
}

function canonicalLaw<T, V>(lattice: SetLattice<T, V>, { two }: Operands<T>): Law {
  const { values } = lattice;
  if (!isList(values)) throw new TypeError(mistake('values', 'an array, as `canonical` is set', values));
  return law(
    'each set has one element',
    'if a and b hold the same values, a equals b',
    two,
    ({ a, b: other }) =>
      judgeEach([other, lattice.meet(a, other), lattice.join(a, other)], (b) => {
        const agree = (value: V): boolean => has(lattice, a, value) === has(lattice, b, value);
        return lattice.equals(a, b) || !valuesToTry(lattice, [a, b], values).every(agree)
          ? 'holds'
          : { a, b };
      }),
  );
}

/** A test of bits in JavaScript often returns a number. */
function has<T, V>(lattice: SetLattice<T, V>, element: T, value: V): boolean {
  return Boolean(lattice.contains(element, value));
}
