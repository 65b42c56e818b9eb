import { EMPTY, IntType, type Type } from 'latticework';
import { describe, expect, test } from 'vitest';
import { Random } from '../../support/random.js';
import { survey } from './exhaustive.js';
import { findFault } from './sampled.js';
import { floatSubjects, integerSubjects, type Subject, subject } from './subjects.js';

/** The faults by subject, so that one run shows them all. */
function faultsOf(subjects: Subject[], check: (subject: Subject) => string | undefined): string[] {
  return subjects.flatMap((each) => {
    const fault = check(each);
    return fault === undefined ? [] : [`${each.name}: ${fault}`];
  });
}

describe('each operation is sound and monotone, and folds constants', () => {
  test.each(['i1', 'i2', 'i3'] as const)('on all types of %s', (kind) => {
    expect(faultsOf(integerSubjects(kind, ['i1', 'i2', 'i3']), (each) => survey(each).fault)).toEqual([]);
  });

  test.each(['i4', 'i32', 'i64'] as const)('on samples of %s', (kind) => {
    const random = new Random(4);
    const subjects = integerSubjects(kind, ['i8', 'i64']);
    expect(faultsOf(subjects, (each) => findFault(each, random, 60))).toEqual([]);
  });

  test.each(['f32', 'f64'] as const)('on samples of %s', (kind) => {
    const random = new Random(5);
    expect(faultsOf(floatSubjects(kind), (each) => findFault(each, random, 80))).toEqual([]);
  });
});

describe('both checkers reject a rule that', () => {
  const add = subject('add', 'i3', ['i3', 'i3']);
  const isAll = (type: Type) => type.equals(IntType.all('i3'));
  const isConstant = (inputs: readonly Type[]) => inputs.every((input) => input.isConstant);
  const wrongRules: [string, RegExp, Subject['transfer']][] = [
    ['does not fold', /not folded/, () => IntType.all('i3')],
    ['loses values', /unsound|not monotone/, (inputs) => (isConstant(inputs) ? add.transfer(inputs) : EMPTY)],
    [
      'gives up on small inputs only',
      /not monotone/,
      (inputs) => {
        const exact = add.transfer(inputs);
        const givesUp = inputs[0]?.isConstant && !isConstant(inputs) && !isAll(exact);
        return givesUp ? IntType.all('i3') : exact;
      },
    ],
  ];
  test.each(wrongRules)('%s', (_, fault, transfer) => {
    expect(survey({ ...add, transfer }).fault).toMatch(fault);
    expect(findFault({ ...add, transfer }, new Random(6), 500)).toMatch(fault);
  });
});
