import { isFloatKind, type Kind } from '../internal/kind.js';
import { isIntKind, widthOf } from '../internal/width.js';
import type { Op } from './op.js';

/** The operands that an operation takes and the result that it gives. */
export interface Signature {
  readonly op: Op;
  /** How many inputs. Only a phi has no fixed number. */
  readonly arity: number | 'many';
  /** The rule in words, for messages. */
  readonly expects: string;
  /** The rule, given the kinds of the result and of the first inputs. */
  readonly accepts: (result: Kind, a: string, b: string, c: string) => boolean;
}

type Rule = Omit<Signature, 'op'>;

function signature(arity: Rule['arity'], expects: string, accepts: Rule['accepts']): Rule {
  return { arity, expects, accepts };
}

function isWider(wide: string, narrow: string): boolean {
  return isIntKind(wide) && isIntKind(narrow) && widthOf(wide).bits > widthOf(narrow).bits;
}

const leaf = signature(0, 'no inputs', () => true);
const intUnary = signature(1, 'an integer of the result kind', (r, a) => a === r && isIntKind(r));
const intBinary = signature(
  2,
  'two integers of the result kind',
  (r, a, b) => a === r && b === r && isIntKind(r),
);
const shift = signature(
  2,
  'an integer of the result kind and an integer count',
  (r, a, b) => a === r && isIntKind(r) && isIntKind(b),
);
const equality = signature(
  2,
  'two integers of one kind or two references, and an integer result',
  (r, a, b) => a === b && (isIntKind(a) || a === 'ref') && isIntKind(r),
);
const intOrder = signature(
  2,
  'two integers of one kind, and an integer result',
  (r, a, b) => a === b && isIntKind(a) && isIntKind(r),
);
const floatUnary = signature(1, 'a float of the result kind', (r, a) => a === r && isFloatKind(r));
const floatBinary = signature(
  2,
  'two floats of the result kind',
  (r, a, b) => a === r && b === r && isFloatKind(r),
);
const floatOrder = signature(
  2,
  'two floats of one kind, and an integer result',
  (r, a, b) => a === b && isFloatKind(a) && isIntKind(r),
);
const extension = signature(1, 'an integer narrower than the result', (r, a) => isWider(r, a));
const intToFloat = signature(1, 'an integer, and a float result', (r, a) => isIntKind(a) && isFloatKind(r));
const floatToInt = signature(1, 'a float, and an integer result', (r, a) => isFloatKind(a) && isIntKind(r));

const GROUPS: readonly (readonly [readonly Op[], Rule])[] = [
  [['opaque', 'const'], leaf],
  [['phi'], signature('many', 'inputs of the result kind', (r, a) => a === r)],
  [['copy'], signature(1, 'an input of the result kind', (r, a) => a === r)],
  [
    ['pi'],
    signature(2, 'a value of the result kind and an integer condition', (r, a, b) => a === r && isIntKind(b)),
  ],
  [
    ['select'],
    signature(3, 'an integer condition and two values of the result kind', (r, a, b, c) => {
      return isIntKind(a) && b === r && c === r;
    }),
  ],
  [
    ['offset'],
    signature(2, "a reference and an integer, and a result of either's kind", (r, a, b) => {
      return a === 'ref' && isIntKind(b) && (r === a || r === b);
    }),
  ],
  [['add', 'sub', 'mul', 'sdiv', 'udiv', 'srem', 'urem'], intBinary],
  [['and', 'or', 'xor', 'smin', 'smax', 'umin', 'umax'], intBinary],
  [['shl', 'lshr', 'ashr', 'rotl', 'rotr'], shift],
  [['neg', 'not', 'abs', 'clz', 'ctz', 'popcnt'], intUnary],
  [
    ['bswap'],
    signature(1, 'an integer of the result kind, in whole bytes', (r, a) => {
      return a === r && isIntKind(r) && widthOf(r).bits % 8 === 0;
    }),
  ],
  [['eqz'], signature(1, 'an integer, and an integer result', (r, a) => isIntKind(a) && isIntKind(r))],
  [['eq', 'ne'], equality],
  [['slt', 'sle', 'ult', 'ule'], intOrder],
  [['sext', 'zext'], extension],
  [['trunc'], signature(1, 'an integer wider than the result', (r, a) => isWider(a, r))],
  [['fadd', 'fsub', 'fmul', 'fdiv', 'frem', 'fmin', 'fmax', 'fminnum', 'fmaxnum'], floatBinary],
  [['fneg', 'fabs', 'fsqrt', 'fceil', 'ffloor', 'ftrunc', 'fnearest'], floatUnary],
  [['feq', 'fne', 'flt', 'fle'], floatOrder],
  [['sitofp', 'uitofp'], intToFloat],
  [['fptosi', 'fptoui', 'fptosisat', 'fptouisat', 'fptoimod'], floatToInt],
  [['fpext'], signature(1, 'an f32, and an f64 result', (r, a) => a === 'f32' && r === 'f64')],
  [['fptrunc'], signature(1, 'an f64, and an f32 result', (r, a) => a === 'f64' && r === 'f32')],
];

const SIGNATURES: ReadonlyMap<string, Signature> = new Map(
  GROUPS.flatMap(([ops, rule]) => ops.map((op) => [op, { op, ...rule }] as const)),
);

/** Every operation. */
export const OPS: readonly Op[] = GROUPS.flatMap(([ops]) => ops);

/** Whether this names an operation. */
export function isOp(op: string): op is Op {
  return SIGNATURES.has(op);
}

/** The signature of the operation of this name, if there is one. */
export function signatureNamed(name: string): Signature | undefined {
  return SIGNATURES.get(name);
}

/** The signature of an operation. */
export function signatureOf(op: Op): Signature {
  return SIGNATURES.get(op) as Signature;
}

/** What is wrong with giving these inputs to the operation, if anything. */
export function signatureProblem(
  op: Op,
  kind: Kind,
  inputs: readonly { kind: string }[],
): string | undefined {
  return problemWith(signatureOf(op), kind, inputs);
}

/** `signatureProblem` for a signature that is at hand. */
export function problemWith(
  { op, arity, expects, accepts }: Signature,
  kind: Kind,
  inputs: readonly { kind: string }[],
): string | undefined {
  if (arity === 'many') {
    if (inputs.length === 0)
      return `${op} expects at least 1 input, got 0 (report an unfinished phi as opaque)`;
    const odd = inputs.find((input) => !accepts(kind, input.kind, '', ''));
    return odd && `${op} expects ${expects}, got ${odd.kind} -> ${kind}`;
  }
  if (inputs.length !== arity)
    return `${op} expects ${arity} input${arity === 1 ? '' : 's'}, got ${inputs.length}`;
  if (accepts(kind, kindAt(inputs, 0), kindAt(inputs, 1), kindAt(inputs, 2))) return undefined;
  return `${op} expects ${expects}, got (${inputs.map((input) => input.kind).join(', ')}) -> ${kind}`;
}

// Reading past the end of an array is slow in V8.
function kindAt(inputs: readonly { kind: string }[], index: number): string {
  return index < inputs.length ? (inputs[index]?.kind ?? '') : '';
}
