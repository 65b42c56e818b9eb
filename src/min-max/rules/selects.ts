import { ALL_ORDERS, INTEGERS, type PatternRule } from './rule.js';

/** The selects that are a min or a max. Every other rule sees them as one, whether the host has it or not. */
export const SELECT_READINGS: readonly PatternRule[] = [
  {
    name: 'select-less',
    pattern: '(select (lt x y) x y)',
    replacement: '(min x y)',
    orders: ALL_ORDERS,
    when: ['(zerosAtMost y x)'],
    whenIn: { propagating: ['(notNaN x)'], ignoring: ['(notNaN y)'] },
  },
  {
    name: 'select-at-most',
    pattern: '(select (le x y) x y)',
    replacement: '(min x y)',
    orders: ALL_ORDERS,
    when: ['(zerosAtMost x y)'],
    whenIn: { propagating: ['(notNaN x)'], ignoring: ['(notNaN y)'] },
  },
  // Compilers turn `x <= 9` into `x < 10` and back, which leaves the constants one apart.
  {
    name: 'select-less-next',
    pattern: '(select (lt x c) x d)',
    replacement: '(min x d)',
    orders: INTEGERS,
    when: ['(adjacent d c)'],
  },
  {
    name: 'select-at-most-previous',
    pattern: '(select (le x c) x d)',
    replacement: '(min x d)',
    orders: INTEGERS,
    when: ['(adjacent c d)'],
  },
  {
    name: 'select-floor-less-next',
    pattern: '(select (lt x c) d x)',
    replacement: '(max x d)',
    orders: INTEGERS,
    when: ['(adjacent d c)'],
  },
  {
    name: 'select-floor-at-most-previous',
    pattern: '(select (le x c) d x)',
    replacement: '(max x d)',
    orders: INTEGERS,
    when: ['(adjacent c d)'],
  },
];

/** Selects with a min or a max hidden in their arms. */
export const SELECT_RULES: readonly PatternRule[] = [
  {
    name: 'select-common-operand',
    pattern: '(select p (min x z) (min y z))',
    replacement: '(min (select p x y) z)',
    orders: ALL_ORDERS,
  },
  {
    name: 'select-sums',
    pattern: '(select (op x y) (add x z) (add y z))',
    replacement: '(add (min x y) z)',
    orders: INTEGERS,
    operators: ['lt', 'le'],
  },
  {
    name: 'select-sum-or-constant',
    pattern: '(select (op x c) (add x d) k)',
    replacement: '(add (min x c) d)',
    orders: INTEGERS,
    operators: ['lt', 'le'],
    when: ['(equal (add c d) k)'],
  },
  {
    name: 'select-constant-or-sum',
    pattern: '(select (op x c) k (add x d))',
    replacement: '(add (max x c) d)',
    orders: INTEGERS,
    operators: ['lt', 'le'],
    when: ['(equal (add c d) k)'],
  },
  {
    name: 'select-extensions',
    pattern: '(select (op x y) (ext x) (ext y))',
    replacement: '(ext (min x y))',
    orders: INTEGERS,
    operators: ['lt', 'le'],
  },
  {
    name: 'select-difference-or-zero',
    pattern: '(select (op x y) (sub x y) 0)',
    replacement: '(sub (min x y) y)',
    orders: INTEGERS,
    operators: ['lt', 'le'],
  },
  {
    name: 'select-zero-or-difference',
    pattern: '(select (op x y) 0 (sub x y))',
    replacement: '(sub (max x y) y)',
    orders: INTEGERS,
    operators: ['lt', 'le'],
  },
];
