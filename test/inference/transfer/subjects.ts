/** The operations under test, each with the kinds and the promise that it is tried on. */
import {
  type IntKind,
  type Kind,
  type NoWrap,
  type TransferOp,
  type Type,
  transfer,
  type Value,
} from 'latticework';

import { oracleOp } from '../../support/oracle.js';
import { widthOf } from '../../support/values.js';

export interface Subject {
  name: string;
  operandKinds: Kind[];
  kind: Kind;
  transfer(inputs: readonly Type[]): Type;
  evaluate(values: readonly Value[]): Value | undefined;
}

export function subject(op: TransferOp, kind: Kind, operandKinds: Kind[], noWrap?: NoWrap): Subject {
  return {
    name: `${op}${noWrap ? ` (no ${noWrap} wrap)` : ''} ${operandKinds.join(' ')} -> ${kind}`,
    operandKinds,
    kind,
    transfer: (inputs) => transfer(op, kind, inputs, noWrap),
    evaluate: (values) => oracleOp(op, kind, values, operandKinds, noWrap),
  };
}

const ARITHMETIC = ['add', 'sub', 'mul', 'sdiv', 'udiv', 'srem', 'urem'] as const;
const SELECTING = ['and', 'or', 'xor', 'smin', 'smax', 'umin', 'umax'] as const;
const SHIFTS = ['shl', 'lshr', 'ashr', 'rotl', 'rotr'] as const;
const UNARY = ['neg', 'not', 'abs', 'clz', 'ctz', 'popcnt', 'eqz'] as const;
const COMPARISONS = ['eq', 'ne', 'slt', 'sle', 'ult', 'ule'] as const;
const PROMISES = ['signed', 'unsigned', 'both'] as const;

/** Every integer operation on this kind. Counts and changes of width also use the other kinds. */
export function integerSubjects(kind: IntKind, otherKinds: readonly IntKind[]): Subject[] {
  const narrower = otherKinds.filter((other) => widthOf(other) < widthOf(kind));
  const wider = otherKinds.filter((other) => widthOf(other) > widthOf(kind));
  return [
    ...[...ARITHMETIC, ...SELECTING, ...SHIFTS].map((op) => subject(op, kind, [kind, kind])),
    ...COMPARISONS.map((op) => subject(op, 'i1', [kind, kind])),
    ...UNARY.map((op) => subject(op, kind, [kind])),
    ...(widthOf(kind) % 8 === 0 ? [subject('bswap', kind, [kind])] : []),
    ...(['add', 'sub', 'mul', 'shl'] as const).flatMap((op) =>
      PROMISES.map((noWrap) => subject(op, kind, [kind, kind], noWrap)),
    ),
    ...[...narrower, ...wider].flatMap((count) => SHIFTS.map((op) => subject(op, kind, [kind, count]))),
    ...narrower.map((result) => subject('trunc', result, [kind])),
    ...wider.flatMap((result) => [subject('sext', result, [kind]), subject('zext', result, [kind])]),
  ];
}

/** Every operation that takes or gives this float kind. */
export function floatSubjects(kind: 'f32' | 'f64'): Subject[] {
  const binary = ['fadd', 'fsub', 'fmul', 'fdiv', 'frem', 'fmin', 'fmax', 'fminnum', 'fmaxnum'] as const;
  const unary = ['fneg', 'fabs', 'fsqrt', 'fceil', 'ffloor', 'ftrunc', 'fnearest'] as const;
  const toInteger = ['fptosi', 'fptoui', 'fptosisat', 'fptouisat', 'fptoimod'] as const;
  return [
    ...binary.map((op) => subject(op, kind, [kind, kind])),
    ...unary.map((op) => subject(op, kind, [kind])),
    ...(['feq', 'fne', 'flt', 'fle'] as const).map((op) => subject(op, 'i32', [kind, kind])),
    kind === 'f32' ? subject('fpext', 'f64', [kind]) : subject('fptrunc', 'f32', [kind]),
    ...(['i1', 'i8', 'i32', 'i64'] as const).flatMap((integer) => [
      ...toInteger.map((op) => subject(op, integer, [kind])),
      subject('sitofp', kind, [integer]),
      subject('uitofp', kind, [integer]),
    ]),
  ];
}
