// Loads that are joined to another value one at a time, as in `(s + a) + (b << 8)`.

import type { Op } from '../graph/op.js';
import { readInputs } from '../graph/read.js';
import { areDisjoint, type Bits, union, ZERO } from './bits.js';
import type { Context } from './context.js';

/** A wide load has at most this many bytes, so at most this many terms. */
const MAX_TERMS = 8;

/** The operations that put bytes together. Each is associative, and they agree on terms that share no bit. */
export type JoinOp = 'or' | 'xor' | 'add';

/** What remains of a node without some of its terms, and the operation that joins them to it. */
export interface Rest<N> {
  readonly op: JoinOp;
  readonly node: N;
}

/** Some terms of a node, put together. */
export interface Terms<N> {
  readonly bits: Bits;
  readonly rest: Rest<N> | undefined;
}

/** Whether the operation can put bytes together. */
export function joins(op: Op): op is JoinOp {
  return op === 'or' || op === 'xor' || op === 'add';
}

/** The last two terms of a chain of one operation, the last three and so on, while they hold only loaded bits. */
export function lastTerms<N>({ builder, provenance }: Context<N>, node: N, op: JoinOp): Terms<N>[] {
  const isLoaded = (term: N): boolean =>
    provenance.trace(term).bits.every((bit) => bit === ZERO || provenance.isLoaded(bit));
  const found: Terms<N>[] = [];
  for (let chain = node; found.length < MAX_TERMS && builder.op(chain) === op; ) {
    const [left, right] = readInputs(builder, chain, op) as readonly [N, N];
    // Where both operands hold loaded bits, the chain goes on in the one with its operation.
    const continuesRight = !isLoaded(right) || (builder.op(right) === op && builder.op(left) !== op);
    const [term, rest] = continuesRight && isLoaded(left) ? [left, right] : [right, left];
    const { bits } = provenance.trace(term);
    const later = found.at(-1)?.bits;
    if (!isLoaded(term) || (later !== undefined && !areDisjoint(later, bits))) break;
    found.push({ bits: later === undefined ? bits : union(later, bits), rest: { op, node: rest } });
    chain = rest;
  }
  return found.slice(1);
}
