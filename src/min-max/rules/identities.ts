import { ALL_ORDERS, type PatternRule } from './rule.js';

/** The cheap, local laws of a lattice. */
export const IDENTITIES: readonly PatternRule[] = [
  { name: 'same-operand', pattern: '(min x x)', replacement: 'x', orders: ALL_ORDERS },
  {
    name: 'chosen-by-order',
    pattern: '(min x y)',
    replacement: 'x',
    orders: ALL_ORDERS,
    when: ['(atMost x y)'],
    whenIn: { propagating: ['(notNaN y)'], ignoring: ['(notNaN x)'] },
  },
  { name: 'nan-wins', pattern: '(min x y)', replacement: 'y', orders: ['propagating'], when: ['(isNaN y)'] },
  { name: 'nan-loses', pattern: '(min x y)', replacement: 'x', orders: ['ignoring'], when: ['(isNaN y)'] },
  { name: 'repeated-operand', pattern: '(min x (min x y))', replacement: '(min x y)', orders: ALL_ORDERS },
  {
    name: 'absorption',
    pattern: '(min x (max x y))',
    replacement: 'x',
    orders: ALL_ORDERS,
    whenIn: { propagating: ['(notNaN y)'], ignoring: ['(notNaN x)'] },
  },
  {
    name: 'merge-constants',
    pattern: '(min (min x c) d)',
    replacement: '(min x (min c d))',
    orders: ALL_ORDERS,
  },
  {
    name: 'common-operand',
    pattern: '(min (min x y) (min x z))',
    replacement: '(min (min x y) z)',
    orders: ALL_ORDERS,
  },
  {
    name: 'distribution',
    pattern: '(max (min x y) (min x z))',
    replacement: '(min x (max y z))',
    orders: ALL_ORDERS,
    whenIn: { ignoring: ['(notNaN y)', '(notNaN z)'] },
  },
];
