import { FloatType, IntType, type Kind, type NoWrap, OPS, type Op } from 'latticework';
import { describe, expect, test } from 'vitest';
import { ArrayGraph } from './array-graph.js';
import { type AliasCase, aliasCases, parseCase, reportedMinMaxCases } from './cases.js';
import { allAssignments, findDifference, oracleFor } from './oracle.js';
import { Random } from './random.js';
import { allOf } from './smt-ops.js';
import { prove, proveDisjoint, proveDistance, proveEqual, proveInType } from './z3.js';

/** Operations, then the kinds of the result and of the operands. */
type Shape = [ops: string, result: Kind, ...operands: Kind[]];

const intShapes = (int: Kind): Shape[] => [
  ['add sub mul sdiv udiv srem urem and or xor smin smax umin umax', int, int, int],
  ['shl lshr ashr rotl rotr pi', int, int, 'i8'],
  ['neg not abs clz ctz popcnt copy', int, int],
  ['eq ne slt sle ult ule', 'i1', int, int],
  ['eqz', 'i32', int],
  ['select', int, 'i1', int, int],
];

const floatShapes = (float: Kind): Shape[] => [
  ['fadd fsub fmul fdiv fmin fmax fminnum fmaxnum', float, float, float],
  ['fneg fabs fsqrt fceil ffloor ftrunc fnearest', float, float],
  ['feq fne flt fle', 'i32', float, float],
  ['sitofp uitofp', float, 'i64'],
  ['fptosi fptoui fptosisat fptouisat fptoimod', 'i8', float],
  ['fptosi fptoui fptosisat fptouisat fptoimod', 'i64', float],
];

const SHAPES: Shape[] = [
  ...(['i1', 'i5', 'i64'] as const).flatMap(intShapes),
  ...(['f32', 'f64'] as const).flatMap(floatShapes),
  ['sext zext', 'i64', 'i8'],
  ['trunc', 'i8', 'i64'],
  ['bswap', 'i32', 'i32'],
  ['offset', 'ref', 'ref', 'i32'],
  ['fpext', 'f64', 'f32'],
  ['fptrunc', 'f32', 'f64'],
];

describe('the oracle and Z3', () => {
  test('are compared on every operation that SMT-LIB can express', () => {
    const compared = new Set(SHAPES.flatMap(([ops]) => ops.split(' ')));
    expect(OPS.filter((op) => !compared.has(op)).sort()).toEqual(['const', 'frem', 'opaque', 'phi']);
  });

  test.each(SHAPES)('agree on %s giving %s', async (ops, kind, ...operandKinds) => {
    const [graph, random] = [new ArrayGraph(), new Random(1)];
    const samples = (ops.split(' ') as Op[]).flatMap((op) =>
      Array.from({ length: 16 }, () => {
        const operands = operandKinds.map((each) => graph.addConstant(each, random.value(each)));
        const noWrap = random.pick<NoWrap | undefined>([undefined, undefined, 'signed', 'unsigned', 'both']);
        return graph.add(op, kind, operands, { noWrap });
      }),
    );
    const verdict = await prove(graph, [], (smt) =>
      allOf(
        samples.map((node) => {
          const value = oracleFor(graph, node)(new Map());
          if (value === undefined) return `(not ${smt.hasValue(node)})`;
          return `${smt.hasValue(node)} (= ${smt.value(node)} ${smt.literalLike(node, value)})`;
        }),
      ),
    );
    expect(verdict).toEqual({ status: 'proved' });
  });

  test('both find the one value at which max(a, a + 1) is not a + 1', async () => {
    const graph = new ArrayGraph();
    const a = graph.addVariable('i8');
    const next = graph.add('add', 'i8', [a, graph.addConstant('i8', 1)]);
    const max = graph.add('smax', 'i8', [a, next]);
    const witness = new Map([[a, 127n]]);
    expect(findDifference(graph, max, next)).toEqual(witness);
    expect(await proveEqual(graph, max, next)).toEqual({ status: 'refuted', witness });

    graph.at(next).noWrap = 'signed';
    expect(findDifference(graph, max, next)).toBeUndefined();
    expect(await proveEqual(graph, max, next)).toEqual({ status: 'proved' });
  });

  test('both tell the two zeros apart', async () => {
    const graph = new ArrayGraph();
    const x = graph.addVariable('f32', FloatType.range('f32', -0, 1));
    const max = graph.add('fmax', 'f32', [x, graph.addConstant('f32', 0)]);
    const witness = new Map([[x, -0]]);
    expect(findDifference(graph, max, x)).toEqual(witness);
    expect(await proveEqual(graph, max, x)).toEqual({ status: 'refuted', witness });
  });

  test('both keep the fact of a pi inside its arm of a select', async () => {
    const graph = new ArrayGraph();
    const [a, zero] = [graph.addVariable('i4'), graph.addConstant('i4', 0)];
    const isPositive = graph.add('slt', 'i1', [zero, a]);
    const positive = graph.add('pi', 'i4', [a, isPositive]);
    const chosen = graph.add('select', 'i4', [isPositive, positive, zero]);
    const values = [...allAssignments(graph, [chosen])].map(oracleFor(graph, chosen));
    expect(new Set(values)).toEqual(new Set([0n, 1n, 2n, 3n, 4n, 5n, 6n, 7n]));
    expect((await proveInType(graph, positive, IntType.range('i4', 1, 7))).status).toBe('proved');
    expect((await proveInType(graph, chosen, IntType.range('i4', 1, 7))).status).toBe('refuted');
  });
});

test('Z3 proves and refutes claims about addresses', async () => {
  const graph = new ArrayGraph();
  const p = graph.addVariable('i64');
  const q = graph.add('add', 'i64', [p, graph.addConstant('i64', 4)]);
  const verdicts = [
    await proveDistance(graph, p, q, 4n),
    await proveDistance(graph, p, q, -4n),
    await proveDisjoint(graph, { address: p, size: 4 }, { address: q, size: 8 }),
    await proveDisjoint(graph, { address: p, size: 5 }, { address: q, size: 1 }),
  ];
  expect(verdicts.map(({ status }) => status)).toEqual(['proved', 'refuted', 'proved', 'refuted']);
});

test('a claim that Z3 cannot read is an error, not a verdict', async () => {
  await expect(prove(new ArrayGraph(), [], () => '(nonsense 1)')).rejects.toThrow(SyntaxError);
});

test('random members reach every value of a small type, and no other', () => {
  const random = new Random(2);
  const type = IntType.of('i32', { lo: -4, hi: 6, zeros: 1 });
  const members = new Set(Array.from({ length: 200 }, () => random.value('i32', type)));
  expect(members).toEqual(new Set([-4n, -2n, 0n, 2n, 4n, 6n]));
});

test('cases keep their values exactly', () => {
  expect(parseCase<AliasCase>('{"distance":9007199254740993}').distance).toBe(2n ** 53n + 1n);
  expect(aliasCases().filter(({ distance }) => distance !== undefined)).toHaveLength(118);
  const nanCase = reportedMinMaxCases().find(({ name }) => name === 'infinity-does-not-win');
  expect(nanCase?.witness).toEqual({ x: Number.NaN });
});
