import { expect, test } from 'vitest';
import { Random } from '../support/random.js';
import { findLostValue, SHAPES } from './backward.js';

test.each(SHAPES)('a condition on %s, giving %s, loses no value of an operand', (...shape) => {
  const random = new Random(1);
  expect(Array.from({ length: 30 }, () => findLostValue(shape, random)).filter(Boolean)).toEqual([]);
});
