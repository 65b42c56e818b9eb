/** Checks an operation of any kind on chains of types that grow from edge-biased values. */
import { EMPTY, FloatType, IntType, type Kind, type Type, type Value } from 'latticework';
import type { Random } from '../../support/random.js';
import { fitToKind, isFloatType, isIntType, isMember, widthOf } from '../../support/values.js';
import type { Subject } from './subjects.js';

type NumberType = IntType | FloatType;

const GROWTH_STEPS = 6;
const VALUES_PER_STEP = 6;

export function constant(kind: Kind, value: Value): NumberType {
  if (kind === 'f32' || kind === 'f64') return FloatType.constant(kind, Number(value));
  return IntType.constant(kind as IntType['kind'], value);
}

/** A value to add to a type: often a near neighbour, as small types take paths of their own. */
function newcomer(random: Random, type: NumberType): Value {
  if (random.chance(0.4)) return random.value(type.kind);
  if (isFloatType(type)) return fitToKind(type.kind, random.member(type) + random.pick([-1, 1, 0.5, -3]));
  const stride = 1n << BigInt(random.pick([0, 0, random.int(0, widthOf(type.kind) - 1)]));
  return fitToKind(type.kind, random.member(type) + BigInt(random.int(-9, 9)) * stride);
}

/** Whether rebuilding an integer type from its public fields changes nothing. */
function isCanonical(type: Type): boolean {
  return !isIntType(type) || IntType.of(type.kind, type).equals(type);
}

/** The first fault on some chains, each of which starts from constants and widens one input at a time. */
export function findFault(subject: Subject, random: Random, chains: number): string | undefined {
  for (let chain = 0; chain < chains; chain++) {
    const values = subject.operandKinds.map((kind) => random.value(kind));
    const inputs = subject.operandKinds.map((kind, index) => constant(kind, values[index] as Value));
    const knownMembers = values.map((value) => [value]);
    const folded = subject.evaluate(values);
    let before = subject.transfer(inputs);
    if (!before.equals(folded === undefined ? EMPTY : constant(subject.kind, folded))) {
      return `not folded: ${inputs.join(', ')} gives ${before}`;
    }
    for (let step = 0; step < GROWTH_STEPS; step++) {
      const index = random.chance(0.3) ? 0 : random.int(0, inputs.length - 1);
      const narrow = inputs[index] as NumberType;
      const added = newcomer(random, narrow);
      const wide = narrow.meet(constant(narrow.kind, added)) as NumberType;
      inputs[index] = wide;
      knownMembers[index]?.push(added, random.member(wide));
      const result = subject.transfer(inputs);
      const claim = () => `${inputs.join(', ')} gives ${result}`;
      if (!isCanonical(result)) return `not canonical: ${claim()}`;
      if (!before.isSubsetOf(result)) return `not monotone: ${claim()}, but ${narrow} gave ${before}`;
      for (let count = 0; count < VALUES_PER_STEP; count++) {
        const members = knownMembers.map((choices) => random.pick(choices));
        const value = subject.evaluate(members);
        if (value !== undefined && !isMember(result, value)) return `unsound: ${claim()}, without ${value}`;
      }
      before = result;
    }
  }
  return undefined;
}
