import { MemPointerParser } from 'latticework/mem-pointer';
import { outcomes, randomView, valueOfForm } from '../linear/exhaustive.js';
import { RelatedTerms } from '../linear/related-terms.js';

const PREDICATES = {
  isSameAddress: (p, q) => p[0] === q[0],
  isAdjacentBefore: (p, q, next) => next(p.at(-1)) === q[0],
  isAdjacentAfter: (p, q, next) => next(q.at(-1)) === p[0],
  neverOverlaps: (p, q) => !p.some((byte) => q.includes(byte)),
  alwaysOverlaps: (p, q) => p.some((byte) => q.includes(byte)),
  contains: (p, q) => q.every((byte) => p.includes(byte)),
  isContained: (p, q) => p.every((byte) => q.includes(byte)),
};

/**
 * Checks every answer about two random accesses against the bytes that they touch under all values.
 * The promise is 'none', 'offset' or 'inBounds'; values that break it are left out.
 */
export function checkAliasing(seed, narrowBits, wideBits, promise = 'none', Parser = MemPointerParser) {
  const terms = new RelatedTerms(seed, `i${narrowBits}`, `i${wideBits}`);
  const { graph, random } = terms;
  const addresses = terms.addresses();
  const { assumptions, view } = randomView(terms);
  const space = 2 ** wideBits;
  const maxBytes = random.int(4, space / 2);
  const base = graph.makeConstant(`i${wideBits}`, 0);
  const accesses = addresses.map((address) => ({
    address,
    size: random.int(1, 4),
    ...(promise === 'offset' && { offset: random.int(0, random.pick([3, space - 1])) }),
    ...(promise === 'inBounds' && { base, inBounds: { maxBytes } }),
  }));
  const parser = new Parser(graph, view);
  const [p, q] = accesses.map((access) => parser.parse(access));
  const aliasing = p.aliasing(q);

  const rows = outcomes(graph, addresses, assumptions)
    .map(({ values, assignment }) => ({
      assignment,
      starts: accesses.map(
        ({ offset = 0 }, index) => Number(BigInt.asUintN(wideBits, values[index])) + offset,
      ),
    }))
    .filter(({ starts }) => starts.every((start) => start < space))
    .filter(
      ({ starts }) =>
        promise !== 'inBounds' || starts.every((start, i) => start + accesses[i].size <= maxBytes),
    );
  const next = (byte) => (byte + 1) % space;
  const bytesOf = (starts) =>
    starts.map((start, i) => Array.from({ length: accesses[i].size }, (_, k) => (start + k) % space));
  const always = (name) => rows.every(({ starts }) => PREDICATES[name](...bytesOf(starts), next));

  const claims = {
    distances: rows.every(({ starts }) =>
      aliasing.distances.contains(BigInt.asIntN(wideBits, BigInt(starts[1] - starts[0]))),
    ),
    form: rows.every(
      ({ starts, assignment }) =>
        BigInt.asUintN(wideBits, valueOfForm(graph, p, assignment)) === BigInt(starts[0]),
    ),
    alignment: rows.every(({ starts }) => starts[0] % p.alignment === 0),
    bounds: rows.every(({ starts }) => p.bounds.lo <= starts[0] && starts[0] <= p.bounds.hi),
    shortcuts:
      rows.length === 0 ||
      (p.distanceTo(q) === aliasing.distance &&
        p.neverOverlaps(q) === aliasing.neverOverlaps &&
        p.isAdjacentBefore(q) === aliasing.isAdjacentBefore),
    ...Object.fromEntries(Object.keys(PREDICATES).map((name) => [name, !aliasing[name] || always(name)])),
  };
  const describe = (name) => `seed ${seed}: ${name} of ${addresses.join(' and ')}: ${aliasing}`;
  return {
    wrong: Object.keys(claims)
      .filter((name) => !claims[name])
      .map(describe),
    decided: Number(rows.length > 0 && aliasing.neverOverlaps),
    decidable: Number(rows.length > 0 && always('neverOverlaps')),
  };
}
