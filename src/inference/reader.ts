import type { Graph } from '../graph/graph.js';
import type { Op } from '../graph/op.js';
import {
  checkSignature,
  readConstant,
  readDeclaredType,
  readInputs,
  readKind,
  readNoWrap,
  readOp,
} from '../graph/read.js';
import { isFloatKind, type Kind } from '../internal/kind.js';
import { isIntKind, widthOf } from '../internal/width.js';
import { FloatType } from '../type/float-type.js';
import { IntType } from '../type/int-type.js';
import type { Type } from '../type/type.js';
import { orderCycle } from './cycle.js';
import { type Cycle, NO_INPUTS, type Term } from './term.js';
import type { TermStore } from './term-store.js';

/**
 * Reads a node and all below it into terms, and finds the cycles on the way.
 *
 * The walk is the path-based search for strongly connected components, with explicit stacks. A term
 * becomes current only with its whole component, so an error leaves no half-read term in use.
 */
export class Reader<N> {
  /** The terms from the root to the one in hand, and how many inputs of each have been followed. */
  private readonly path: Term<N>[] = [];
  private readonly followed: number[] = [];
  /** The terms whose component is not complete, and the indices at which one may yet begin. */
  private readonly open: Term<N>[] = [];
  private readonly starts: number[] = [];
  private isWalking = false;

  constructor(
    private readonly graph: Graph<N>,
    private readonly store: TermStore<N>,
  ) {}

  /** The current term of a node. */
  termOf(node: N): Term<N> {
    const term = this.store.intern(node);
    if (term.state === 'current') return term;
    if (this.isWalking) throw new Error('an adapter must not query the inference that is reading it');
    this.isWalking = true;
    try {
      this.walk(term);
    } catch (error) {
      this.abandonWalk();
      throw error;
    } finally {
      this.isWalking = false;
    }
    return term;
  }

  private walk(root: Term<N>): void {
    const { path, followed, starts } = this;
    this.enter(root);
    while (path.length > 0) {
      const top = path.length - 1;
      const term = path[top] as Term<N>;
      const index = (followed[top] as number)++;
      if (index === term.inputs.length) {
        this.leave(term);
        continue;
      }
      const input = term.input(index);
      if (input.state === 'current') continue;
      if (input.openAt < 0) this.enter(input);
      else while ((starts.at(-1) as number) > input.openAt) starts.pop();
    }
  }

  private enter(term: Term<N>): void {
    if (term.state === 'unread') this.read(term);
    if (term.op === 'const' || term.op === 'opaque') {
      this.close(term, undefined);
      return;
    }
    term.openAt = this.open.length;
    this.open.push(term);
    this.starts.push(term.openAt);
    this.path.push(term);
    this.followed.push(0);
  }

  private leave(term: Term<N>): void {
    const { graph, open, starts } = this;
    this.path.pop();
    this.followed.pop();
    if (term.state === 'unread') checkSignature(graph, term.node, term.op, term.kind, term.inputs);
    if (starts[starts.length - 1] !== term.openAt) return;
    starts.pop();
    if (term.openAt === open.length - 1 && !term.inputs.includes(term)) {
      open.pop();
      this.close(term, undefined);
    } else {
      const cycle = orderCycle(graph, open.slice(term.openAt));
      for (const member of open.splice(term.openAt)) this.close(member, cycle);
    }
  }

  private close(term: Term<N>, cycle: Cycle<N> | undefined): void {
    term.openAt = -1;
    term.cycle = cycle;
    this.store.markCurrent(term);
  }

  private abandonWalk(): void {
    for (const term of this.open) term.openAt = -1;
    for (const stack of [this.path, this.followed, this.open, this.starts]) stack.length = 0;
  }

  private read(term: Term<N>): void {
    const { graph, store } = this;
    const { node } = term;
    const kind = readKind(graph, node);
    const op = readOp(graph, node, kind);
    const inputs = readInputs(graph, node, op);
    store.setInputs(term, inputs.length === 0 ? NO_INPUTS : inputs.map((input) => store.intern(input)));
    term.op = op;
    term.kind = kind;
    term.noWrap = readNoWrap(graph, node, op);
    term.declared = readKnownType(graph, node, op, kind);
    term.typeState = 'unknown';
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
