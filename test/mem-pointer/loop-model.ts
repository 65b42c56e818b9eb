import { ExpressionGraph } from 'latticework/expression';
import { TypeInference } from 'latticework/inference';
import { LoopAnalysis, MemPointerParser } from 'latticework/mem-pointer';
import { oracleForForm } from '../linear/exhaustive.js';
import { oracleFor } from '../support/oracle.js';
import { Random } from '../support/random.js';

const INDEX_BITS = 4;
const INDICES = [
  'i',
  '(add i C)',
  '(add i n)',
  '(sub n i)',
  '(add (mul i C) n)',
  '(add (shl i 1) C)',
  '(mul n n)',
];
const GUARDED_INDICES = [
  '(pi (add i n) (ult (add i n) 6))',
  '(add (pi i (slt i 5)) C)',
  '(add i (pi n (slt i n)))',
];
/** Indices of which the check may reject spans that are apart. */
const AWKWARD_INDICES = [
  '(add.nsw i n)',
  '(add.nuw i n)',
  '(mul.nsw i C)',
  '(sub.nuw n (copy i))',
  '(add n (sext i4 (trunc i2 (add i C))))',
  '(zext i4 (trunc i3 (sub n i)))',
  '(add i (select (slt n 0) (pi n (slt n 0)) (udiv n 3)))',
  '(pi i (eq i n))',
  '(xor i -8)',
];

/**
 * Runs a random loop with two accesses for random invariants, and checks the dependence, the split and
 * the run-time check against the bytes that it touches. An awkward loop may have any step, a range on its
 * variable, references, offsets, and a condition around its body that the parser assumes.
 */
export function checkLoop(seed, isAwkward = false, Analysis = LoopAnalysis) {
  const random = new Random(seed);
  const sometimes = (value, usual) => (isAwkward && random.chance(0.35) ? value : usual);
  const addressBits = random.pick([4, 7, 7, 8]);
  const kind = `i${addressBits}`;
  const [lo, hi] = sometimes([random.int(-8, 0), random.int(0, 7)], [-8, 7]);
  const [baseKind, plus] = sometimes(['ref', 'offset'], [kind, 'add']);
  const graph = new ExpressionGraph({
    i: `i4 ${lo}..${hi}`,
    n: 'i4',
    start: 'i4',
    limit: 'i4',
    a: baseKind,
    b: baseKind,
  });
  const [i, n, start, limit, a, b] = ['i', 'n', 'start', 'limit', 'a', 'b'].map((name) =>
    graph.variable(name),
  );
  const shape = () => ({
    index: random.pick(sometimes(AWKWARD_INDICES, random.chance(0.2) ? GUARDED_INDICES : INDICES)),
    extension: random.pick(['sext', 'zext']),
    scale: random.pick([1, 2, 3, 4, -1, -2]),
  });
  const usual = shape();
  const guard = graph.parse(
    sometimes(random.pick(['(slt i n)', '(ult i 3)', '(eq i 2)', '(ult n 3)']), '1:i1'),
  );
  const parser = new MemPointerParser(graph, new TypeInference(graph).assuming(guard));
  const [p, q] = ['a', random.pick(['a', 'b'])].map((base) => {
    const { index, extension, scale } = random.chance(0.6) ? usual : shape();
    const narrow = index.replace('C', `${random.int(-3, 3)}`);
    const wide = addressBits === INDEX_BITS ? narrow : `(${extension} ${kind} ${narrow})`;
    const address = graph.parse(
      `(${plus} (${plus} ${base} (mul ${wide} ${scale})) ${random.int(-7, 7)}:${kind})`,
    );
    return parser.parse({ address, size: random.int(1, 3), offset: sometimes(random.int(1, 15), 0) });
  });
  const step = random.pick(sometimes([-8, -7, -4, 4, 5, 7], [1, 1, -1, 2, 3, -2]));
  const signedness = random.pick(['signed', 'signed', 'unsigned']);
  const lanes = random.pick([undefined, undefined, 2, 4]);
  const loop = new Analysis(parser, { variable: i, step, isInvariant: (node) => [n, a, b].includes(node) });
  const dependence = loop.dependence(p, q);
  const split = loop.split(p);
  const check = loop.buildCheck(graph, p, q, { start, limit, signedness, lanes });
  const passes = check.kind === 'check' ? oracleFor(graph, check.condition) : () => 1n;
  const addressOf = [p, q].map(({ access }) => oracleForAccess(graph, access, guard, addressBits));
  const invariantPart = split.kind === 'strided' && oracleForForm(graph, split.invariant);

  const tally = { wrong: [], passed: 0, apart: 0 };
  const complain = (what) => tally.wrong.push(`seed ${seed}: ${what} for ${p} and ${q}, step ${step}`);
  if (check.kind === 'refused') complain(check);
  for (let trial = 0; trial < 12; trial++) {
    const values = new Map(
      [n, start, limit, a, b].map((node) => [
        node,
        BigInt.asIntN(node.kind === 'i4' ? INDEX_BITS : addressBits, random.bits(8)),
      ]),
    );
    const run = iterations(values.get(start), values.get(limit), step, signedness);
    if (run.some((value) => value < lo || value > hi)) continue;
    const [ps, qs] = addressOf.map((address) => run.map((value) => address(new Map(values).set(i, value))));
    const gaps = conflictGaps(ps, qs, p.size, q.size, addressBits);

    const hasPassed = passes(values) !== 0n;
    if (hasPassed && gaps.some((gap) => Math.abs(gap) < (lanes ?? Infinity))) complain(`${check} passes`);
    const isPlain = run.length < 16 && movesEvenly(ps, run, step) && movesEvenly(qs, run, step);
    const isApart = isPlain && spansAreApart(ps, qs, p.size, q.size, addressBits);
    tally.apart += Number(isApart);
    tally.passed += Number(isApart && hasPassed);

    const isListed = (gap) =>
      dependence.distances.some((d) => (BigInt(gap) - d) % (dependence.period ?? 1000n) === 0n);
    if (dependence.kind !== 'refused' && !gaps.every(isListed)) complain(dependence);
    if (split.kind === 'strided' && !ps.every((address, t) => matches(address, run[t]))) complain(split);

    function matches(address, value) {
      if (address === undefined) return true;
      const total = invariantPart(new Map(values).set(i, value)) + split.scale * value + split.constant;
      return BigInt.asIntN(addressBits, total) === address;
    }
  }
  return tally;
}

/** The signed address of an access with its offset, or undefined where it does not happen. */
function oracleForAccess(graph, { address, offset }, guard, bits) {
  const [addressOf, isReached] = [address, guard].map((node) => oracleFor(graph, node));
  return (assignment) => {
    const value = isReached(assignment) === 0n ? undefined : addressOf(assignment);
    if (value === undefined) return undefined;
    const start = BigInt.asUintN(bits, value) + BigInt(offset);
    return start >> BigInt(bits) === 0n ? BigInt.asIntN(bits, start) : undefined;
  };
}

/** The values of the variable, which may wrap; an endless loop is cut off. */
function iterations(start, limit, step, signedness) {
  const read = (value) => (signedness === 'signed' ? value : BigInt.asUintN(INDEX_BITS, value));
  const values = [];
  let value = start;
  while (values.length < 20 && (step > 0 ? read(value) < read(limit) : read(value) > read(limit))) {
    values.push(value);
    value = BigInt.asIntN(INDEX_BITS, value + BigInt(step));
  }
  return values;
}

/** For each conflict, how many iterations after p's the access of q comes. */
function conflictGaps(ps, qs, sizeP, sizeQ, bits) {
  const overlap = (x, y) => BigInt.asUintN(bits, y - x) < sizeP || BigInt.asUintN(bits, x - y) < sizeQ;
  return ps.flatMap((x, t) =>
    qs.flatMap((y, u) => (x !== undefined && y !== undefined && overlap(x, y) ? [u - t] : [])),
  );
}

/** Whether every access happens, the variable never wraps, and the address moves by one small stride. */
function movesEvenly(addresses, run, step) {
  if (addresses.includes(undefined) || run.some((value) => Math.abs(Number(value) + step) > 7)) return false;
  const strides = addresses.slice(1).map((address, t) => address - addresses[t]);
  return addresses.length > 2 && strides.every((stride) => stride === strides[0]);
}

function spansAreApart(ps, qs, sizeP, sizeQ, bits) {
  const span = (addresses, size) => {
    const [lo, hi] = [Math.min(...addresses.map(Number)), Math.max(...addresses.map(Number)) + size];
    return Array.from({ length: hi - lo }, (_, byte) => (lo + byte) & (2 ** bits - 1));
  };
  const bytes = span(ps, sizeP);
  return !span(qs, sizeQ).some((byte) => bytes.includes(byte));
}
