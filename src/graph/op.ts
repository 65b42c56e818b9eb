/** An integer operation on two operands of the result's kind. */
export type IntBinaryOp =
  | ('add' | 'sub' | 'mul' | 'sdiv' | 'udiv' | 'srem' | 'urem')
  | ('and' | 'or' | 'xor')
  | ('smin' | 'smax' | 'umin' | 'umax');

/** A shift or a rotation. The count may have any integer kind, and is unsigned, modulo the width. */
export type ShiftOp = 'shl' | 'lshr' | 'ashr' | 'rotl' | 'rotr';

/** An integer operation on one operand of the result's kind. */
export type IntUnaryOp = 'neg' | 'not' | 'abs' | 'clz' | 'ctz' | 'popcnt' | 'bswap';

/** A comparison of two integers of one kind; `eq` and `ne` also compare references. */
export type IntComparisonOp = 'eq' | 'ne' | 'slt' | 'sle' | 'ult' | 'ule';

/** A float operation on two operands of the result's kind. */
export type FloatBinaryOp =
  ('fadd' | 'fsub' | 'fmul' | 'fdiv' | 'frem') | ('fmin' | 'fmax' | 'fminnum' | 'fmaxnum');

/** A float operation on one operand of the result's kind. */
export type FloatUnaryOp = 'fneg' | 'fabs' | 'fsqrt' | 'fceil' | 'ffloor' | 'ftrunc' | 'fnearest';

/** A comparison of two floats of one kind. Only `fne` is true on NaN. */
export type FloatComparisonOp = 'feq' | 'fne' | 'flt' | 'fle';

/** A conversion of a float to an integer, toward zero. Out of range it traps, saturates or wraps. */
export type FloatToIntOp = 'fptosi' | 'fptoui' | 'fptosisat' | 'fptouisat' | 'fptoimod';

/** An operation whose result has another kind than its one operand. */
export type ConversionOp =
  'sext' | 'zext' | 'trunc' | 'sitofp' | 'uitofp' | 'fpext' | 'fptrunc' | FloatToIntOp;

/** What a node computes. Anything that does not have exactly one of these meanings is `opaque`. */
export type Op =
  | ('opaque' | 'const' | 'phi' | 'pi' | 'copy' | 'select' | 'offset' | 'eqz')
  | IntBinaryOp
  | ShiftOp
  | IntUnaryOp
  | IntComparisonOp
  | FloatBinaryOp
  | FloatUnaryOp
  | FloatComparisonOp
  | ConversionOp;
