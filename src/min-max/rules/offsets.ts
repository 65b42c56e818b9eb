import { INTEGERS, type PatternRule, SIGNED } from './rule.js';

/** Sums and differences, moved through a min or a max, merged or cancelled. */
export const OFFSET_RULES: readonly PatternRule[] = [
  // Unrolling a loop twice subtracts from its limit and clamps it twice.
  {
    name: 'clamp-twice',
    pattern: '(max (add (max x k) c) d)',
    replacement: '(max (add x c) d)',
    orders: INTEGERS,
    when: ['(wrapAlike (add x c) (add k c))', '(atMost (add k c) d)'],
  },
  {
    name: 'cap-twice',
    pattern: '(min z (add (min x y) c))',
    replacement: '(min z (add y c))',
    orders: INTEGERS,
    when: ['(atMost z x)', '(atMost 0 c)', '(exact (add y c))'],
  },
  {
    name: 'hoist-add',
    pattern: '(min (add x z) (add y z))',
    replacement: '(add (min x y) z)',
    orders: INTEGERS,
    when: ['(wrapAlike (add x z) (add y z))'],
  },
  {
    name: 'hoist-subtrahend',
    pattern: '(min (sub x z) (sub y z))',
    replacement: '(sub (min x y) z)',
    orders: INTEGERS,
    when: ['(wrapAlike (sub x z) (sub y z))'],
  },
  {
    name: 'hoist-minuend',
    pattern: '(min (sub z x) (sub z y))',
    replacement: '(sub z (max x y))',
    orders: INTEGERS,
    when: ['(wrapAlike (sub z x) (sub z y))'],
  },
  // Pushing inward pays only where the new operations fold away.
  {
    name: 'push-add',
    pattern: '(add (min x y) z)',
    replacement: '(min (add x z) (add y z))',
    orders: INTEGERS,
    when: ['(wrapAlike (add x z) (add y z))'],
  },
  {
    name: 'push-subtrahend',
    pattern: '(sub (min x y) z)',
    replacement: '(min (sub x z) (sub y z))',
    orders: INTEGERS,
    when: ['(wrapAlike (sub x z) (sub y z))'],
  },
  {
    name: 'push-minuend',
    pattern: '(sub z (min x y))',
    replacement: '(max (sub z x) (sub z y))',
    orders: INTEGERS,
    when: ['(wrapAlike (sub z x) (sub z y))'],
  },
  {
    name: 'push-add-into-select',
    pattern: '(add (select p (sub x z) y) z)',
    replacement: '(select p x (add y z))',
    orders: SIGNED,
    hasDual: false,
  },
  {
    name: 'push-add-into-else',
    pattern: '(add (select p y (sub x z)) z)',
    replacement: '(select p (add y z) x)',
    orders: SIGNED,
    hasDual: false,
  },
];

/** The min and the max of two values are those two values. */
export const PAIR_RULES: readonly PatternRule[] = [
  {
    name: 'min-with-max',
    pattern: '(op (min x y) (max x y))',
    replacement: '(op x y)',
    orders: INTEGERS,
    operators: ['add', 'mul', 'and', 'or', 'xor'],
    hasDual: false,
  },
  {
    name: 'min-with-max-regrouped',
    pattern: '(add (add (min x y) z) (max x y))',
    replacement: '(add (add x y) z)',
    orders: INTEGERS,
  },
  {
    name: 'float-min-with-max',
    pattern: '(op (min x y) (max x y))',
    replacement: '(op x y)',
    orders: ['propagating'],
    operators: ['fadd', 'fmul'],
  },
  { name: 'sum-less-min', pattern: '(sub (add x y) (min x y))', replacement: '(max x y)', orders: INTEGERS },
  {
    name: 'sum-less-min-regrouped',
    pattern: '(add x (sub y (min x y)))',
    replacement: '(max x y)',
    orders: INTEGERS,
  },
  { name: 'xor-less-min', pattern: '(xor (xor x y) (min x y))', replacement: '(max x y)', orders: INTEGERS },
];
