/** A use of each entry point that reads a graph, for any integer term. */
import {
  AccessMerger,
  evaluate,
  formatExpression,
  LinearAnalysis,
  MemPointerParser,
  MinMaxSimplifier,
  type Step,
  TypeInference,
  toGraphviz,
  validate,
} from 'latticework';
import type { ArrayGraph } from '../array-graph.js';

/** Adds the nodes that the query needs and makes its analysis. The function that it returns does the work. */
export type Query = (graph: ArrayGraph, root: number) => () => unknown;

function plus(graph: ArrayGraph, node: number, step: number): number {
  const { kind } = graph.at(node);
  return graph.add('add', kind, [node, graph.addConstant(kind, step)]);
}

function isPositive(graph: ArrayGraph, node: number): number {
  return graph.add('slt', 'i1', [graph.addConstant(graph.at(node).kind, 0), node]);
}

/** The nodes of the root's kind, in the order of their making, as a pass over a function would meet them. */
function nodesLike(graph: ArrayGraph, root: number): number[] {
  return graph.nodes.flatMap(({ kind }, node) => (kind === graph.at(root).kind ? [node] : []));
}

function byteStores(graph: ArrayGraph, address: number): Step<number>[] {
  const { kind } = graph.at(address);
  return [0, 1, 2, 3].map((byte) => {
    const value = graph.add('lshr', kind, [address, graph.addConstant(kind, 8 * byte)]);
    return { kind: 'store', address: plus(graph, address, byte), size: 1, value, mayTrap: false };
  });
}

export function mergerFor(graph: ArrayGraph): AccessMerger<number> {
  return new AccessMerger(graph, {
    byteOrder: 'little',
    valueKinds: ['i32', 'i64'],
    unaligned: true,
    validAtBothEnds: false,
  });
}

/** One question about the root. */
export const QUERIES: Record<string, Query> = {
  validate: (graph, root) => () => validate(graph, [root]).length,
  evaluate: (graph, root) => () => evaluate(graph, root, (leaf) => (leaf === 0 ? -1 : 1)),
  formatExpression: (graph, root) => () => formatExpression(graph, root),
  toGraphviz: (graph, root) => () => toGraphviz(graph, [root]),
  typeOf: (graph, root) => {
    const inference = new TypeInference(graph);
    return () => inference.typeOf(root);
  },
  assuming: (graph, root) => {
    const [inference, condition] = [new TypeInference(graph), isPositive(graph, 0)];
    return () => inference.assuming(condition).typeOf(root);
  },
  invalidate: (graph, root) => {
    const inference = new TypeInference(graph);
    return () => {
      inference.typeOf(root);
      inference.invalidate(0);
      return inference.typeOf(root);
    };
  },
  formOf: (graph, root) => {
    const linear = new LinearAnalysis(graph);
    return () => linear.formOf(root).constant;
  },
  decide: (graph, root) => {
    const [linear, next] = [new LinearAnalysis(graph), plus(graph, root, 1)];
    return () => linear.decide('slt', root, next);
  },
  aliasing: (graph, root) => {
    const [parser, next] = [new MemPointerParser(graph), plus(graph, root, 4)];
    return () => parser.parse({ address: root, size: 4 }).aliasing(parser.parse({ address: next, size: 4 }));
  },
  plan: (graph, root) => {
    const [merger, stores] = [mergerFor(graph), byteStores(graph, root)];
    return () => merger.plan(stores);
  },
  simplify: (graph, root) => {
    const simplifier = new MinMaxSimplifier(graph);
    return () => graph.at(simplifier.simplify(root)).op;
  },
  rewrite: (graph, root) => {
    const simplifier = new MinMaxSimplifier(graph);
    return () => graph.at(simplifier.rewrite(root).node).op;
  },
};

/** A question about every node in turn, which must not cost each node its whole cone. */
export const PASSES: Record<string, Query> = {
  'typeOf each': (graph, root) => {
    const [inference, nodes] = [new TypeInference(graph), nodesLike(graph, root)];
    return () => nodes.map((node) => inference.typeOf(node));
  },
  'formOf each': (graph, root) => {
    const [linear, nodes] = [new LinearAnalysis(graph), nodesLike(graph, root)];
    return () => nodes.map((node) => linear.formOf(node).constant);
  },
  'group all': (graph, root) => {
    const [parser, nodes] = [new MemPointerParser(graph), nodesLike(graph, root)];
    return () => parser.group(nodes.map((address) => parser.parse({ address, size: 1 })));
  },
  'plan all': (graph, root) => {
    const [merger, value] = [mergerFor(graph), graph.addConstant('i32', 7)];
    const stores = nodesLike(graph, root).map(
      (address): Step<number> => ({ kind: 'store', address, size: 1, value, mayTrap: false }),
    );
    return () => merger.plan(stores);
  },
  // `simplify` reads the whole term on each call, so a pass over every node takes steps.
  'step each': (graph, root) => {
    const [simplifier, nodes] = [new MinMaxSimplifier(graph), nodesLike(graph, root)];
    return () => nodes.map((node) => simplifier.step(node));
  },
};
