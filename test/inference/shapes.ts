/** Large graphs of simple shapes. Each adds to a graph and returns its nodes of interest, root last. */
import { IntType } from 'latticework';
import type { ArrayGraph } from '../support/array-graph.js';

function series(first: number, length: number, next: (previous: number, index: number) => number): number[] {
  const nodes = [first];
  for (let index = 0; index < length; index++) nodes.push(next(nodes[index] as number, index));
  return nodes;
}

/** `start + 1 + 1 + ...`, by default from a value in 0..9. */
export function chain(graph: ArrayGraph, length: number, start?: number): number[] {
  const one = graph.addConstant('i32', 1);
  const first = start ?? graph.addVariable('i32', IntType.range('i32', 0, 9));
  return series(first, length, (previous) => graph.add('add', 'i32', [previous, one]));
}

/** `for (i = 0; i < 100; i = body(i))`. The root is the loop's phi. */
export function loop(graph: ArrayGraph, body: (counter: number) => number[]): number[] {
  const zero = graph.addConstant('i32', 0);
  const phi = graph.add('phi', 'i32', []);
  const test = graph.add('slt', 'i1', [phi, graph.addConstant('i32', 100)]);
  const nodes = body(graph.add('pi', 'i32', [phi, test]));
  graph.at(phi).inputs = [zero, nodes.at(-1) as number];
  return [...nodes, phi];
}

/** `if (...) x++;` many times over. */
export function optionalSteps(graph: ArrayGraph, length: number, start: number): number[] {
  const one = graph.addConstant('i32', 1);
  return series(start, length, (x) => graph.add('phi', 'i32', [x, graph.add('add', 'i32', [x, one])]));
}

/** `x++; if (...) x = 0;` many times over: every phi could be taken for the head of a loop. */
export function optionalResets(graph: ArrayGraph, length: number, start: number): number[] {
  const [zero, one] = [graph.addConstant('i32', 0), graph.addConstant('i32', 1)];
  return series(start, length, (x) => graph.add('phi', 'i32', [zero, graph.add('add', 'i32', [x, one])]));
}

/** A `switch` in which each case adds its own number. */
export function widePhi(graph: ArrayGraph, cases: number, start: number): number[] {
  const add = (_: unknown, index: number) =>
    graph.add('add', 'i32', [start, graph.addConstant('i32', index + 1)]);
  return [graph.add('phi', 'i32', Array.from({ length: cases }, add))];
}

/** `while (x < 1000 + k) x++;` for one k after another. */
export function innerLoops(graph: ArrayGraph, count: number, start: number): number[] {
  const one = graph.addConstant('i32', 1);
  return series(start, count, (entry, index) => {
    const phi = graph.add('phi', 'i32', []);
    const test = graph.add('slt', 'i1', [phi, graph.addConstant('i32', 1000 + index)]);
    graph.at(phi).inputs = [entry, graph.add('add', 'i32', [graph.add('pi', 'i32', [phi, test]), one])];
    return phi;
  });
}

/** `while (x < 100) { ...; x++; }` within itself, on one variable. */
export function nestedLoops(graph: ArrayGraph, depth: number): number[] {
  const [one, limit] = [graph.addConstant('i32', 1), graph.addConstant('i32', 100)];
  const phis: number[] = [];
  let x = graph.addConstant('i32', 0);
  while (phis.length < depth) {
    const phi = graph.add('phi', 'i32', [x]);
    phis.unshift(phi);
    x = graph.add('pi', 'i32', [phi, graph.add('slt', 'i1', [phi, limit])]);
  }
  for (const phi of phis) {
    graph.at(phi).inputs = [...graph.at(phi).inputs, graph.add('add', 'i32', [x, one])];
    x = phi;
  }
  return phis;
}

/** Variables that each take the last one's value in every iteration. Any may feed the first, so a round costs much. */
export function shiftRegister(graph: ArrayGraph, length: number): number[] {
  const zero = graph.addConstant('i32', 0);
  const first = graph.add('phi', 'i32', []);
  const phis = series(first, length, (previous) => graph.add('phi', 'i32', [zero, previous]));
  graph.at(first).inputs = [graph.addConstant('i32', 1), graph.add('phi', 'i32', phis)];
  return phis;
}

/** `x = x < k ? x : x - 1`, where every level uses the one below three times. */
export function sharedSelects(graph: ArrayGraph, depth: number): number[] {
  const [one, limit] = [graph.addConstant('i32', 1), graph.addConstant('i32', 500)];
  return series(graph.addVariable('i32', IntType.range('i32', 0, 1_000_000)), depth, (x) =>
    graph.add('select', 'i32', [graph.add('slt', 'i1', [x, limit]), x, graph.add('sub', 'i32', [x, one])]),
  );
}
