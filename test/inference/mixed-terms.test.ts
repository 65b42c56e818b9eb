import { expect, test } from 'vitest';
import { Random } from '../support/random.js';
import { findValueOutsideType } from './mixed-terms.js';

test('terms that mix all operations keep their values in their types, plain and in views', () => {
  const faults = Array.from({ length: 100 }, (_, seed) => findValueOutsideType(new Random(seed)));
  expect(faults.filter(Boolean)).toEqual([]);
});
