import { ExpressionGraph, TypeInference } from 'latticework';
import { expect, test } from 'vitest';

test('a counter with a stride', () => {
  const graph = new ExpressionGraph();
  const body = graph.parse('(let (i (phi i32 0 (add (pi i (slt i 100)) 4))) (pi i (slt i 100)))');
  expect(String(new TypeInference(graph).typeOf(body))).toBe('i32 0..96 bits ..00');
});
