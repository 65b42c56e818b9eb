import { ALL_ORDERS, FLOATS, INTEGERS, type PatternRule } from './rule.js';

/** Comparisons in which one operand of a min or a max cannot matter. */
export const COMPARISON_RULES: readonly PatternRule[] = [
  { name: 'never-past-operand', pattern: '(lt (max x y) x)', replacement: '0', orders: FLOATS },
  {
    name: 'above-floor',
    pattern: '(lt z (max x y))',
    replacement: '(lt z x)',
    orders: ALL_ORDERS,
    when: ['(atMost y z)'],
    whenIn: { propagating: ['(notNaN y)'] },
  },
  {
    name: 'reaches-above-floor',
    pattern: '(le z (max x y))',
    replacement: '(le z x)',
    orders: ALL_ORDERS,
    when: ['(below y z)'],
    whenIn: { propagating: ['(notNaN y)'] },
  },
  {
    name: 'under-ceiling',
    pattern: '(lt (max x y) z)',
    replacement: '(lt x z)',
    orders: ALL_ORDERS,
    when: ['(below y z)'],
    whenIn: { propagating: ['(notNaN y)'], ignoring: ['(notNaN x)'] },
  },
  {
    name: 'within-ceiling',
    pattern: '(le (max x y) z)',
    replacement: '(le x z)',
    orders: ALL_ORDERS,
    when: ['(atMost y z)'],
    whenIn: { propagating: ['(notNaN y)'], ignoring: ['(notNaN x)'] },
  },
  {
    name: 'equals-above-floor',
    pattern: '(op (max x y) z)',
    replacement: '(op x z)',
    orders: INTEGERS,
    operators: ['eq', 'ne'],
    when: ['(below y z)'],
  },
  {
    name: 'excess-over-cap',
    pattern: '(op (sub x (min x k)) c)',
    replacement: '(op x (add k c))',
    orders: INTEGERS,
    operators: ['lt', 'le'],
    when: ['(below 0 c)', '(exact (add k c))'],
    whenIn: { signed: ['(exact (sub x k))'] },
  },
];
