import type { Op } from '../graph/op.js';
import type { Kind } from '../internal/kind.js';
import { widthOf, wrap } from '../internal/width.js';
import { FloatType } from '../type/float-type.js';
import { IntType } from '../type/int-type.js';
import { ANY, EMPTY, type Type } from '../type/type.js';
import { transferUnchecked as transfer } from './transfer/index.js';

type Rule = (x: Type, kind: Kind) => Type;

const zero: Rule = (_x, kind) => integer(kind, 0n);
const one: Rule = (_x, kind) => integer(kind, 1n);
const itself: Rule = (x) => x;
const isNumber: Rule = (x, kind) => testForNaN(x, zero(x, kind), one(x, kind));

const RULES: Partial<Record<Op, Rule>> = {
  add: (x, kind) => transfer('mul', kind, [x, integer(kind, 2n)]),
  sub: zero,
  mul: integerSquare,
  sdiv: one,
  udiv: one,
  srem: zero,
  urem: zero,
  and: itself,
  or: itself,
  xor: zero,
  eq: one,
  ne: zero,
  slt: zero,
  sle: one,
  ult: zero,
  ule: one,
  // Infinity minus itself is NaN.
  fsub: (x) => (x instanceof FloatType ? FloatType.fromParts(x.kind, { lo: 0, hi: 0, mayBeNaN: true }) : ANY),
  fmul: floatSquare,
  feq: isNumber,
  fne: (x, kind) => testForNaN(x, one(x, kind), zero(x, kind)),
  flt: zero,
  fle: isNumber,
};

/** What is known of `op(x, x)` beyond what a transfer function can tell from types. `ANY` if nothing. */
export function sameOperandType(op: Op, kind: Kind, x: Type): Type {
  return RULES[op]?.(x, kind) ?? ANY;
}

function integer(kind: Kind, value: bigint): IntType {
  const width = widthOf(kind);
  return IntType.single(width, wrap(width, value));
}

/** A square is that of the magnitude, even where it wraps, and is 0 or 1 modulo 4. */
function integerSquare(x: Type, kind: Kind): Type {
  const magnitude = transfer('abs', kind, [x]);
  const square = transfer('mul', kind, [magnitude, magnitude]);
  return square.join(transfer('and', kind, [square, integer(kind, ~2n)]));
}

/** One value cannot be both zero and infinite, so only NaN gives NaN. */
function floatSquare(x: Type, kind: Kind): Type {
  if (!(x instanceof FloatType)) return ANY;
  const magnitude = transfer('fabs', kind, [x]);
  return transfer('fmul', kind, [magnitude, magnitude]).join(
    FloatType.fromParts(x.kind, { mayBeNaN: x.mayBeNaN }),
  );
}

function testForNaN(x: Type, ifNaN: Type, ifNumber: Type): Type {
  if (!(x instanceof FloatType)) return ANY;
  return (x.mayBeNaN ? ifNaN : EMPTY).meet(x.least <= x.greatest ? ifNumber : EMPTY);
}
