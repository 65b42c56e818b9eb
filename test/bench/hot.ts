/** Every entry point once V8 has compiled it. */
import {
  ClassHierarchy,
  ExpressionGraph,
  evaluateOp,
  FloatType,
  IntType,
  NoOverflowInt,
  NoOverflowLong,
  RefType,
  type TransferOp,
  TupleType,
  type Type,
  transfer,
} from 'latticework';
import { ArrayGraph } from '../support/array-graph.js';
import { boundsProblems, minMaxProblems } from '../support/generators/index.js';
import { Random } from '../support/random.js';
import { PASSES, QUERIES, type Query } from '../support/scale/queries.js';
import { buildShape } from '../support/scale/shapes.js';
import { printTable } from '../support/table.js';
import { intTypePairs } from './inputs.js';
import { type Filter, figure, leastNanoseconds, onEach, type Workload } from './measure.js';

const ROUNDS = 30;
/** The large graph comes second, when the code is already hot. */
const LARGE_ROUNDS = 4;
const OPERANDS = 20_000;

function onPairs<T>(make: (random: Random) => T, operation: (a: T, b: T) => unknown): Workload {
  return (seed) => {
    const random = new Random(seed);
    const operands = Array.from({ length: 1000 }, () => make(random));
    const pairs = Array.from({ length: OPERANDS }, (): [T, T] => [
      random.pick(operands),
      random.pick(operands),
    ]);
    return onEach(pairs, ([a, b]) => operation(a, b));
  };
}

const onIntTypes =
  (operation: (pair: [IntType, IntType]) => unknown): Workload =>
  (seed) =>
    onEach(intTypePairs(seed, OPERANDS), operation);

function floatType(random: Random): FloatType {
  const [a, b] = [
    FloatType.constant('f64', random.float('f64')),
    FloatType.constant('f64', random.float('f64')),
  ];
  return a.meet(b);
}

const hierarchy = ClassHierarchy.declare({
  Sized: { interface: true },
  Shape: { abstract: true },
  Circle: { extends: 'Shape', implements: ['Sized'] },
  Square: { extends: 'Shape', final: true },
  List: { implements: ['Sized'] },
});

function refType(random: Random): RefType {
  const type = RefType.instanceOf(
    hierarchy.class(random.pick(['Sized', 'Shape', 'Circle', 'Square', 'List'])),
  );
  return random.chance(0.5) ? type.orNull() : type;
}

const tupleType = (random: Random) => TupleType.of([floatType(random), refType(random)]);

function latticeRows(name: string, make: (random: Random) => Type): Record<string, Workload> {
  return {
    [`${name} meet`]: onPairs(make, (a, b) => a.meet(b)),
    [`${name} join`]: onPairs(make, (a, b) => a.join(b)),
    [`${name} isSubsetOf`]: onPairs(make, (a, b) => a.isSubsetOf(b)),
  };
}

const INT_OPS: TransferOp[] = ['add', 'mul', 'sdiv', 'urem', 'and', 'xor', 'shl', 'smin'];

const ON_VALUES: Record<string, Workload> = {
  'NoOverflowInt mul, add': onPairs(
    (random) => NoOverflowInt.of(random.int(-1e5, 1e5)),
    (a, b) => a.mul(b).add(b),
  ),
  'NoOverflowLong mul, add': onPairs(
    (random) => NoOverflowLong.of(random.integer('i34')),
    (a, b) => a.mul(b).add(b),
  ),
  'IntType range': onIntTypes(([{ lo, hi }]) => IntType.range('i64', lo, hi)),
  'IntType contains': onIntTypes(([a, b]) => a.contains(b.lo)),
  'IntType meet': onIntTypes(([a, b]) => a.meet(b)),
  'IntType join': onIntTypes(([a, b]) => a.join(b)),
  'IntType isSubsetOf': onIntTypes(([a, b]) => a.isSubsetOf(b)),
  ...latticeRows('FloatType', floatType),
  ...latticeRows('RefType', refType),
  ...latticeRows('TupleType', tupleType),
  ...Object.fromEntries(
    INT_OPS.map((op) => [`transfer ${op}`, onIntTypes((pair) => transfer(op, 'i64', pair))]),
  ),
  'transfer fmul': onPairs(floatType, (a, b) => transfer('fmul', 'f64', [a, b])),
  'evaluateOp mul': onPairs(
    (random) => ({ kind: 'i64' as const, value: random.integer('i64') }),
    (a, b) => evaluateOp('mul', 'i64', [a, b]),
  ),
};

/** Terms of about ten nodes. Their kind is that of an address, and node 0 will be one of their variables. */
function smallProblems(seed: number) {
  return [
    ...boundsProblems(seed, 200),
    ...minMaxProblems(seed, 200, ['pure', 'clamps', 'offsets', 'selects']),
  ];
}

/** A graph and an analysis for each small term. */
const onSmall =
  (query: Query): Workload =>
  (seed) => {
    let nodes = 0;
    const asks = smallProblems(seed).map(({ vars, expr }) => {
      const [source, graph] = [new ExpressionGraph(vars), new ArrayGraph()];
      const copies = new Map();
      graph.copy(source, source.variable('a'), copies);
      const root = graph.copy(source, source.parse(expr), copies);
      nodes += graph.nodes.length;
      return query(graph, root);
    });
    return { ...onEach(asks, (ask) => ask()), count: nodes };
  };

/** The same graph, built anew: the least time over different ones would be that of the easiest. */
const onLarge =
  (query: Query): Workload =>
  () => {
    const { graph, root } = buildShape('random graph', 1000);
    return { count: graph.nodes.length, run: query(graph, root) };
  };

const parseSmall: Workload = (seed) => {
  const problems = smallProblems(seed);
  const parse = ({ vars, expr }: (typeof problems)[number]) => {
    const graph = new ExpressionGraph(vars);
    graph.parse(expr);
    return graph.size;
  };
  return { ...onEach(problems, parse), count: problems.map(parse).reduce((sum, size) => sum + size) };
};

const parseLarge: Workload = (seed) => {
  const links = Array.from({ length: 5000 }, (_, index) => ` ${seed + index})`);
  const text = `${'(add '.repeat(links.length)}x${links.join('')}`;
  return { count: 2 * links.length + 1, run: () => new ExpressionGraph({ x: 'i32' }).parse(text) };
};

const ON_GRAPHS: Record<string, [small: Workload, large: Workload]> = {
  'ExpressionGraph parse': [parseSmall, parseLarge],
  ...Object.fromEntries(
    Object.entries({ ...QUERIES, ...PASSES }).map(([name, query]) => [
      name,
      [onSmall(query), onLarge(query)],
    ]),
  ),
};

export function benchHot(isWanted: Filter): void {
  const wanted = <Row>(table: Record<string, Row>) =>
    Object.entries(table).filter(([name]) => isWanted(`hot ${name}`));
  const time = (workload: Workload, rounds: number) => figure(leastNanoseconds(workload, rounds));
  printTable(
    'Hot, on values and types',
    ['Entry point', 'ns'],
    wanted(ON_VALUES).map(([name, workload]) => [name, time(workload, ROUNDS)]),
  );
  printTable(
    'Hot, on graphs',
    ['Entry point', 'Terms of 10 nodes, ns a node', 'One of 10,000, ns a node'],
    wanted(ON_GRAPHS).map(([name, [small, large]]) => [name, time(small, ROUNDS), time(large, LARGE_ROUNDS)]),
  );
}
