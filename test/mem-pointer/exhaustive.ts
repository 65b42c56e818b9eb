import { MemPointerParser } from 'latticework/mem-pointer';
import { oracleForForm, outcomes, randomView } from '../linear/exhaustive.js';
import { RelatedTerms } from '../linear/related-terms.js';

/** Each takes the bytes of both accesses, and the byte after a given one. */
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
 * Checks every answer about two random accesses against the bytes that they touch.
 * The variety is 'plain', 'references', or a promise, 'offset' or 'inBounds'; values that break it are left out.
 */
export function checkAliasing(seed, narrowBits, wideBits, variety = 'plain', Parser = MemPointerParser) {
  const terms = new RelatedTerms(seed, `i${narrowBits}`, `i${wideBits}`);
  const { graph, random } = terms;
  const addresses = variety === 'references' ? terms.references() : terms.addresses();
  const { assumptions, view } = randomView(terms);
  const unsigned = (value) => BigInt.asUintN(wideBits, value);
  const maxBytes = 4n + random.bits(wideBits - 1);
  const base = graph.makeConstant(`i${wideBits}`, 0);
  const accesses = addresses.map((address) => ({
    address,
    size: random.int(1, 4),
    ...(variety === 'offset' && { offset: random.bits(random.pick([2, wideBits])) }),
    ...(variety === 'inBounds' && { base, inBounds: { maxBytes } }),
  }));
  const parser = new Parser(graph, view);
  const [p, q] = accesses.map((access) => parser.parse(access));
  const aliasing = p.aliasing(q);

  const keepsPromise = (start, index) =>
    start === unsigned(start) && (variety !== 'inBounds' || start + BigInt(accesses[index].size) <= maxBytes);
  const bytesFrom = (start, index) =>
    Array.from({ length: accesses[index].size }, (_, byte) => unsigned(start + BigInt(byte)));
  const rows = outcomes(terms, addresses, assumptions).flatMap(({ values, assignment }) => {
    const starts = accesses.map(({ offset = 0n }, index) => unsigned(values[index]) + offset);
    return starts.every(keepsPromise) ? [{ assignment, starts, bytes: starts.map(bytesFrom) }] : [];
  });
  const always = (name) =>
    rows.every(({ bytes }) => PREDICATES[name](...bytes, (byte) => unsigned(byte + 1n)));

  const { alignment, bounds } = p;
  const valueOfForm = oracleForForm(graph, p);
  const claims = {
    distances: rows.every(({ starts }) =>
      aliasing.distances.contains(BigInt.asIntN(wideBits, starts[1] - starts[0])),
    ),
    form: rows.every(({ starts, assignment }) => unsigned(valueOfForm(assignment)) === starts[0]),
    alignment: rows.every(({ starts }) => starts[0] % BigInt(alignment) === 0n),
    bounds: rows.every(({ starts }) => bounds.lo <= starts[0] && starts[0] <= bounds.hi),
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
