/** The true answers to fresh problems, proved by Z3. Each is undefined if a proof times out. */
import type { Graph } from 'latticework';
import type { AliasTruth } from './cases.js';
import { oracleFor } from './oracle.js';
import { Random } from './random.js';
import { ascending, widthOf } from './values.js';
import { type ByteRange, prove, proveDisjoint, proveDistance } from './z3.js';

const OPTIONS = { timeoutMs: 5000 };
const SAMPLES = 300;

/** The least (`lo`) or greatest (`hi`) signed value of an integer term that always has a value. */
export async function trueBound<N>(graph: Graph<N>, node: N, side: 'lo' | 'hi'): Promise<bigint | undefined> {
  // Complementing reverses the order, so one search for a least value serves both sides.
  const flip = side === 'lo' ? 0n : -1n;
  const [oracle, random] = [oracleFor(graph, node), new Random(1)];
  const samples = Array.from({ length: SAMPLES }, () => oracle(random.assignment(graph, [node])));
  let [reached] = samples.map((value) => (value as bigint) ^ flip).sort(ascending) as [bigint];
  let proved = -(2n ** BigInt(widthOf(graph.kind(node)) - 1));
  // The least value seen is usually the answer, so every other step tries it instead of bisecting.
  for (let step = 0; proved < reached; step++) {
    const guess = step % 2 === 0 ? reached : (proved + reached + 1n) >> 1n;
    const order = side === 'lo' ? 'bvsge' : 'bvsle';
    const verdict = await prove(
      graph,
      [node],
      (smt) => `(${order} ${smt.value(node)} ${smt.literalLike(node, guess ^ flip)})`,
      OPTIONS,
    );
    if (verdict.status === 'refuted') reached = (oracle(verdict.witness) as bigint) ^ flip;
    else if (verdict.status === 'proved') proved = guess;
    else return undefined;
  }
  return reached ^ flip;
}

export async function trueAliasing<N>(
  graph: Graph<N>,
  p: ByteRange<N>,
  q: ByteRange<N>,
): Promise<AliasTruth | undefined> {
  const sample = new Random(1).assignment(graph, [p.address, q.address]);
  const addressOf = ({ address }: ByteRange<N>) => oracleFor(graph, address)(sample) as bigint;
  const distance = BigInt.asIntN(widthOf(graph.kind(p.address)), addressOf(q) - addressOf(p));
  const fixed = await proveDistance(graph, p.address, q.address, distance, OPTIONS);
  const apart = await proveDisjoint(graph, p, q, OPTIONS);
  if (fixed.status === 'unknown' || apart.status === 'unknown') return undefined;
  return { distance: fixed.status === 'proved' ? distance : undefined, disjoint: apart.status === 'proved' };
}
