import type { Graph } from '../graph/graph.js';
import { GraphError } from '../graph/graph-error.js';
import type { Op } from '../graph/op.js';
import { readConstant, readDeclaredType, readInputs, readNoWrap, readSignature } from '../graph/read.js';
import { problemWith } from '../graph/signature.js';
import { isFloatKind, type Kind } from '../internal/kind.js';
import { isIntKind, widthOf } from '../internal/width.js';
import { FloatType } from '../type/float-type.js';
import { IntType } from '../type/int-type.js';
import type { Type } from '../type/type.js';
import { closeComponents } from './components.js';
import { orderCycle } from './cycle.js';
import { NO_INPUTS, SHALLOW_DEPTH, type Term } from './term.js';
import type { TermStore } from './term-store.js';

/**
 * Reads a node and all below it into terms, and finds the cycles on the way.
 *
 * A term becomes current only with its whole component, so an error leaves no half-read term in use.
 */
export class Reader<N> {
  private isReading = false;

  constructor(
    private readonly graph: Graph<N>,
    private readonly store: TermStore<N>,
  ) {}

  /** The current term of a node. */
  termOf(node: N): Term<N> {
    let term = this.store.find(node);
    if (term?.state === 'current') return term;
    if (this.isReading) throw new Error('an adapter must not query the inference that is reading it');
    this.isReading = true;
    try {
      term ??= this.store.add(node);
      if (!this.descend(term, SHALLOW_DEPTH)) this.walk(term);
      return term;
    } catch (error) {
      if (term !== undefined) this.forgetUnfinished(term);
      throw error;
    } finally {
      this.isReading = false;
    }
  }

  /** Finishes a shallow term without cycles, the common case. Gives up at the first path that is too long. */
  private descend(term: Term<N>, depth: number): boolean {
    if (depth === 0) return false;
    this.read(term);
    for (const input of term.inputs) {
      if (input.state !== 'current' && !this.descend(input, depth - 1)) return false;
    }
    this.store.markCurrent(term, undefined);
    return true;
  }

  private walk(root: Term<N>): void {
    closeComponents(
      root,
      (term) => this.read(term),
      (members) => this.close(members),
    );
  }

  private close(members: readonly Term<N>[]): void {
    const isCycle = members.length > 1 || members.some((term) => term.inputs.includes(term));
    const cycle = isCycle ? orderCycle(this.graph, members) : undefined;
    for (const member of members) this.store.markCurrent(member, cycle);
  }

  /** So that the host can mend a mistake and simply ask again. */
  private forgetUnfinished(root: Term<N>): void {
    const unfinished = new Set([root]);
    for (const term of unfinished) {
      for (const input of term.inputs) if (input.state !== 'current') unfinished.add(input);
    }
    for (const { node } of unfinished) this.store.invalidate(node);
  }

  private termsOf(nodes: readonly N[]): Term<N>[] {
    return nodes.map((node) => this.store.find(node) ?? this.store.add(node));
  }

  private read(term: Term<N>): void {
    if (term.state !== 'unread') return;
    const { graph, store } = this;
    const { node, kind } = term;
    const signature = readSignature(graph, node, kind);
    const { op, arity } = signature;
    if (arity === 0) {
      store.setInputs(term, NO_INPUTS);
    } else {
      store.setInputs(term, this.termsOf(readInputs(graph, node, op)));
      const problem = problemWith(signature, kind, term.inputs);
      if (problem !== undefined) throw new GraphError(graph, node, problem);
    }
    term.op = op;
    term.noWrap = readNoWrap(graph, node, op);
    term.declared = readKnownType(graph, node, op, kind);
    term.typeState = 'unknown';
    term.state = 'stale';
  }
}

function readKnownType<N>(graph: Graph<N>, node: N, op: Op, kind: Kind): Type | undefined {
  if (op === 'const') {
    if (isIntKind(kind)) return IntType.single(widthOf(kind), readConstant(graph, node, kind));
    if (isFloatKind(kind)) return FloatType.constant(kind, readConstant(graph, node, kind));
  }
  const declared = readDeclaredType(graph, node, kind);
  return declared?.kind === 'any' ? undefined : declared;
}
