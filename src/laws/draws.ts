// Which variables a term has, and of what kinds, is known only once it has been generated. So a case
// carries draws, each of which can become a value of any kind. Terms and draws then shrink independently.

import * as fc from 'fast-check';
import type { Value } from '../graph/semantics.js';
import { isFloatKind, type Kind } from '../internal/kind.js';
import { isIntKind, wrap } from '../internal/width.js';
import { FloatType } from '../type/float-type.js';
import { IntType } from '../type/int-type.js';
import type { Type } from '../type/type.js';
import { cyclic } from './cases.js';
import { floatBounds, floatMember, intBounds, intMember } from './members.js';
import { arbitraryFloat, arbitraryInt, TOWARD_FIRST } from './number-arbitraries.js';

/** A value that has no kind yet. */
export interface Draw {
  /** Which bound or constant to be near, if any. */
  readonly landmark: number | undefined;
  readonly offset: bigint;
  readonly float: number;
}

/** Draws that shrink toward 0. */
export function arbitraryDraw(): fc.Arbitrary<Draw> {
  return fc.record({
    landmark: fc.option(fc.nat(59), { nil: undefined, freq: 2 }),
    offset: fc.oneof(TOWARD_FIRST, fc.bigInt(-1n, 1n), arbitraryInt('i64')),
    float: fc.oneof(arbitraryFloat('f64'), arbitraryFloat('f32')),
  });
}

/** A value of the kind and the type, often near a bound or one of the constants. A reference is an address. */
export function valueOfDraw(draw: Draw, kind: Kind, type?: Type, constants: readonly Value[] = []): Value {
  const { landmark, offset, float } = draw;
  if (isFloatKind(kind)) {
    const floats = type instanceof FloatType ? type : FloatType.all(kind);
    const landmarks = [...floatBounds(floats), ...constants.filter((one) => typeof one === 'number')];
    return floatMember(floats, landmark === undefined ? float : cyclic(landmarks, landmark));
  }
  const ints = type instanceof IntType ? type : IntType.all(isIntKind(kind) ? kind : 'i32');
  const landmarks = [
    ...intBounds(ints),
    BigInt(ints.width.bits),
    ...constants.filter((one) => typeof one === 'bigint'),
  ];
  const centre = landmark === undefined ? 0n : cyclic(landmarks, landmark);
  return intMember(ints, wrap(ints.width, centre + offset));
}
