import { ExpressionGraph, type Type, TypeInference } from 'latticework';

const VARIABLES = {
  x: 'i32',
  y: 'i32',
  n: 'i32',
  c: 'i1',
  d: 'i1',
  byte: 'i8',
  long: 'i64',
  length: 'i32 0..2147483647',
  small: 'i32 0..1000',
  f: 'f64',
  g: 'f64',
  number: 'f64 notnan',
};

/** A graph with the variables that these tests share, and a fresh inference. */
export function setUp(more: Record<string, string | Type> = {}) {
  const graph = new ExpressionGraph({ ...VARIABLES, ...more });
  return { graph, types: new TypeInference(graph) };
}

/** The printed type of an expression. */
export function typeOf(text: string, more: Record<string, string | Type> = {}): string {
  const { graph, types } = setUp(more);
  return String(types.typeOf(graph.parse(text)));
}

/** The signed bounds of an integer expression. */
export function boundsOf(text: string): string {
  const { graph, types } = setUp();
  const { lo, hi } = types.intTypeOf(graph.parse(text));
  return `${lo}..${hi}`.replace('-2147483648', 'min').replace('2147483647', 'max');
}
