import { FLOATS, INTEGERS, type PatternRule, SIGNED, UNSIGNED } from './rule.js';

/** Maps that keep or reverse the order, hoisted out of a min or a max, or pushed in to cancel. */
export const MONOTONE_RULES: readonly PatternRule[] = [
  {
    name: 'hoist-complement',
    pattern: '(min (xor x -1) (xor y -1))',
    replacement: '(xor (max x y) -1)',
    orders: INTEGERS,
  },
  { name: 'hoist-not', pattern: '(min (not x) (not y))', replacement: '(not (max x y))', orders: INTEGERS },
  {
    name: 'hoist-neg',
    pattern: '(min (neg x) (neg y))',
    replacement: '(neg (max x y))',
    orders: INTEGERS,
    when: ['(wrapAlike (sub 0 x) (sub 0 y))'],
  },
  { name: 'hoist-fneg', pattern: '(min (fneg x) (fneg y))', replacement: '(fneg (max x y))', orders: FLOATS },
  {
    name: 'hoist-sext',
    pattern: '(min (sext x) (sext y))',
    replacement: '(sext (min x y))',
    orders: INTEGERS,
  },
  {
    name: 'hoist-zext',
    pattern: '(min (zext x) (zext y))',
    replacement: '(zext (umin x y))',
    orders: INTEGERS,
  },
  {
    name: 'hoist-trunc',
    pattern: '(min (trunc x) (trunc y))',
    replacement: '(trunc (min x y))',
    orders: INTEGERS,
    when: ['(fits x)', '(fits y)'],
  },
  {
    name: 'hoist-shift-right',
    pattern: '(min (shr x z) (shr y z))',
    replacement: '(shr (min x y) z)',
    orders: INTEGERS,
  },
  {
    name: 'hoist-ashr-unsigned',
    pattern: '(min (ashr x z) (ashr y z))',
    replacement: '(ashr (min x y) z)',
    orders: UNSIGNED,
  },
  {
    name: 'hoist-shift-left',
    pattern: '(min (shl x z) (shl y z))',
    replacement: '(shl (min x y) z)',
    orders: INTEGERS,
    when: ['(exact (shl x z))', '(exact (shl y z))'],
  },
  {
    name: 'hoist-factor',
    pattern: '(min (mul x z) (mul y z))',
    replacement: '(mul (min x y) z)',
    orders: INTEGERS,
    when: ['(nonNegative z)', '(exact (mul x z))', '(exact (mul y z))'],
  },
  {
    name: 'hoist-negative-factor',
    pattern: '(min (mul x z) (mul y z))',
    replacement: '(mul (max x y) z)',
    orders: SIGNED,
    when: ['(negative z)', '(exact (mul x z))', '(exact (mul y z))'],
  },
  {
    name: 'hoist-divisor',
    pattern: '(min (div x c) (div y c))',
    replacement: '(div (min x y) c)',
    orders: INTEGERS,
    when: ['(safeDivisor c)', '(nonNegative c)'],
  },
  {
    name: 'hoist-negative-divisor',
    pattern: '(min (div x c) (div y c))',
    replacement: '(div (max x y) c)',
    orders: SIGNED,
    when: ['(safeDivisor c)', '(negative c)'],
  },
  {
    name: 'hoist-mask',
    pattern: '(min (and x c) (and y c))',
    replacement: '(and (min x y) c)',
    orders: INTEGERS,
    when: ['(highMask c)'],
  },
  {
    name: 'push-complement',
    pattern: '(xor (min x y) -1)',
    replacement: '(max (xor x -1) (xor y -1))',
    orders: INTEGERS,
  },
  { name: 'push-not', pattern: '(not (min x y))', replacement: '(max (not x) (not y))', orders: INTEGERS },
  { name: 'push-fneg', pattern: '(fneg (min x y))', replacement: '(max (fneg x) (fneg y))', orders: FLOATS },
  {
    name: 'push-trunc',
    pattern: '(trunc (min x y))',
    replacement: '(min (trunc x) (trunc y))',
    orders: INTEGERS,
    when: ['(fits x)', '(fits y)'],
  },
];

/** A value against itself with one bit flipped. */
export const BIT_RULES: readonly PatternRule[] = [
  {
    name: 'set-one-bit',
    pattern: '(max x (xor x c))',
    replacement: '(or x c)',
    orders: INTEGERS,
    when: ['(singleBit c)', '(nonNegative c)'],
    hasDual: false,
  },
  {
    name: 'clear-one-bit',
    pattern: '(min x (xor x c))',
    replacement: '(and x (xor c -1))',
    orders: INTEGERS,
    when: ['(singleBit c)', '(nonNegative c)'],
    hasDual: false,
  },
];
