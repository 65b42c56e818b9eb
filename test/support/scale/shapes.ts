/** Graphs that break a recursive, quadratic or exponential analysis. */
import { IntType, type Op } from 'latticework';
import { ArrayGraph } from '../array-graph.js';
import { Random } from '../random.js';

/** Shorthand for building 32-bit terms. */
class Builder {
  readonly graph = new ArrayGraph();
  readonly x = this.variable();
  readonly y = this.variable();

  variable(): number {
    return this.graph.addVariable('i32', IntType.range('i32', -1000, 1000));
  }

  constant(value: number): number {
    return this.graph.addConstant('i32', value);
  }

  op(op: Op, ...inputs: number[]): number {
    return this.graph.add(op, 'i32', inputs);
  }

  less(a: number, b: number): number {
    return this.graph.add('slt', 'i1', [a, b]);
  }

  /** Applies `link` to its own result, `links` times. */
  chain(links: number, link: (previous: number, index: number) => number, start = this.x): number {
    let node = start;
    for (let index = 0; index < links; index++) node = link(node, index);
    return node;
  }

  /** A phi of its entry value and of the values that the body sends back. */
  loop(entry: number, body: (phi: number) => number[]): number {
    const phi = this.op('phi');
    this.graph.at(phi).inputs = [entry, ...body(phi)];
    return phi;
  }

  /** A balanced tree over distinct variables. */
  tree(leaves: number, ops: readonly Op[], depth = 0): number {
    if (leaves === 1) return this.variable();
    const halves = [leaves >> 1, leaves - (leaves >> 1)].map((half) => this.tree(half, ops, depth + 1));
    return this.op(ops[depth % ops.length] as Op, ...halves);
  }
}

const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

/** Chains are `size` links deep. Trees and the random graph have ten nodes for each unit of size. */
const BUILDERS = {
  'chain of increments': (b, size) => b.chain(size, (sum) => b.op('add', sum, b.constant(1))),
  'sum of variables': (b, size) => b.chain(size, (sum) => b.op('add', sum, b.variable())),
  'maximum of variables': (b, size) => b.chain(size, (max) => b.op('smax', max, b.variable())),
  'alternating min and max': (b, size) =>
    b.chain(size, (term, i) => b.op(i % 2 ? 'smin' : 'smax', term, b.variable())),
  'clamped sums': (b, size) => b.chain(size, (term) => b.op('smin', b.op('add', term, b.y), b.x)),
  'chain of selects': (b, size) =>
    b.chain(size, (term) => {
      const other = b.variable();
      return b.op('select', b.less(term, other), other, term);
    }),
  'chain of pis': (b, size) => b.chain(size, (term) => b.op('pi', term, b.less(term, b.variable()))),
  'chain of casts': (b, size) => b.chain(size, (term) => b.op('trunc', b.graph.add('sext', 'i64', [term]))),
  'chain of shifted ors': (b, size) =>
    b.chain(size, (term) => b.op('or', b.op('shl', term, b.constant(8)), b.y)),
  'long condition': (b, size) => {
    const both = (all: number, i: number) => b.graph.add('and', 'i1', [all, b.less(b.x, b.constant(i))]);
    return b.op('pi', b.x, b.chain(size, both, b.less(b.x, b.y)));
  },
  'tree of sums': (b, size) => b.tree(5 * size, ['add', 'sub']),
  'tree of min and max': (b, size) => b.tree(5 * size, ['smin', 'smax']),
  'random graph': (b, size) => {
    const random = new Random(size);
    const ops: Op[] = ['add', 'sub', 'mul', 'and', 'or', 'xor', 'lshr', 'smin', 'smax', 'umin'];
    const leaf = () => (random.chance(0.5) ? b.variable() : b.constant(random.int(0, 255)));
    const other = (node: number) => (random.chance(0.4) ? leaf() : random.int(Math.max(0, node - 20), node));
    return b.chain(7 * size, (node) => b.op(random.pick(ops), node, other(node)));
  },
  'doubling sums': (b, size) => b.chain(size, (term) => b.op('sub', b.op('add', term, term), term)),
  'doubling min and max': (b, size) =>
    b.chain(size, (term) => b.op('smax', b.op('smin', term, b.variable()), b.op('smin', term, b.variable()))),
  'doubling conditions': (b, size) => {
    const twice = (all: number, i: number) => b.graph.add(i % 2 ? 'and' : 'or', 'i1', [all, all]);
    return b.op('pi', b.x, b.chain(size, twice, b.less(b.x, b.y)));
  },
  'wide phi': (b, size) =>
    b.graph.add(
      'phi',
      'i32',
      times(size, (i) => b.constant(i)),
    ),
  'wide loop': (b, size) =>
    b.loop(b.x, (phi) => times(size, (i) => b.op('smin', b.op('add', phi, b.y), b.constant(i)))),
  'long loop': (b, size) =>
    b.loop(b.x, (phi) => [b.chain(size, (term) => b.op('add', term, b.constant(1)), phi)]),
  'loop of branches': (b, size) =>
    b.loop(b.x, (phi) => [b.chain(size, (term) => b.op('phi', term, b.op('add', term, b.constant(1))), phi)]),
  'loops in a row': (b, size) =>
    b.chain(size, (entry) =>
      b.loop(entry, (i) => [b.op('add', b.op('pi', i, b.less(i, b.y)), b.constant(1))]),
    ),
} satisfies Record<string, (builder: Builder, size: number) => number>;

export type Shape = keyof typeof BUILDERS;

export const SHAPES = Object.keys(BUILDERS) as Shape[];

/** A term of kind `i32`, in a graph whose node 0 is a variable of that kind. */
export function buildShape(shape: Shape, size: number): { graph: ArrayGraph; root: number } {
  const builder = new Builder();
  return { graph: builder.graph, root: BUILDERS[shape](builder, size) };
}
