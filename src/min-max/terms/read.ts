import type { GraphBuilder } from '../../graph/graph.js';
import { GraphError } from '../../graph/graph-error.js';
import type { Op } from '../../graph/op.js';
import {
  CYCLE_WITHOUT_PHI,
  checkSignature,
  readConstant,
  readDeclaredType,
  readInputs,
  readKind,
  readNoWrap,
  readOp,
} from '../../graph/read.js';
import type { Kind } from '../../internal/kind.js';
import { canTrap } from './ops.js';
import type { Pool } from './pool.js';
import { type Term, walkUp } from './term.js';

/** An operation whose operands are being read. */
interface Frame<N> {
  readonly node: N;
  readonly op: Op;
  readonly kind: Kind;
  /** The host's operands, which give way to their terms one by one. */
  readonly inputs: (N | Term)[];
  done: number;
}

/** Copies a host's graph, as it is now, into terms. It stops at phis. */
export class Reader<N> {
  /** Every node read. */
  readonly terms = new Map<N, Term>();
  private readonly path: Frame<N>[] = [];
  private nextCycleCheck = 64;

  /** Operations outside `window`, if there is one, are read as variables. */
  constructor(
    private readonly graph: GraphBuilder<N>,
    private readonly pool: Pool,
    private readonly window?: ReadonlySet<N>,
  ) {}

  read(root: N): Term {
    const { path } = this;
    let term = this.enter(root);
    while (path.length > 0) {
      const frame = path[path.length - 1] as Frame<N>;
      const { inputs } = frame;
      if (term !== undefined) inputs[frame.done++] = term;
      term = frame.done < inputs.length ? this.enter(inputs[frame.done] as N) : this.leave(frame);
    }
    return term as Term;
  }

  /** Notes the operations that the host keeps alive whatever becomes of the root, and all under them. */
  markShared(root: N, hasOtherUsers: (node: N) => boolean): void {
    const isDone = (term: Term): boolean => term.isShared;
    const share = (term: Term): void => {
      term.isShared = true;
    };
    for (const [node, term] of this.terms) {
      if (term.inputs.length > 0 && node !== root && hasOtherUsers(node)) walkUp(term, isDone, share);
    }
  }

  /** The term of a node, unless its operands must be read first. */
  private enter(node: N): Term | undefined {
    const { graph, pool } = this;
    const known = this.terms.get(node);

    if (known !== undefined) return known;
    const kind = readKind(graph, node);
    const op = readOp(graph, node, kind);
    if (op === 'const') return this.bind(node, pool.constant(kind, readConstant(graph, node, kind)));
    if (op === 'opaque' || op === 'phi' || this.window?.has(node) === false) {
      const variable = pool.variable(kind);
      variable.isPlain = op === 'opaque';
      return this.bind(node, variable);
    }
    this.path.push({ node, op, kind, inputs: readInputs(graph, node, op).slice(), done: 0 });
    if (this.path.length === this.nextCycleCheck) this.checkPath();
    return undefined;
  }

  /** A cycle makes the path grow for ever, so it is enough to look for one each time that it has doubled. */
  private checkPath(): void {
    const seen = new Set<N>();
    for (const { node } of this.path) {
      if (seen.has(node)) throw new GraphError(this.graph, node, CYCLE_WITHOUT_PHI);
      seen.add(node);
    }
    this.nextCycleCheck *= 2;
  }

  private leave(frame: Frame<N>): Term {
    const { graph } = this;
    const { node, op, kind } = frame;
    const inputs = frame.inputs as Term[];
    this.path.pop();
    checkSignature(graph, node, op, kind, inputs);
    const declared = readDeclaredType(graph, node, kind);
    const term = this.pool.operation(op, kind, inputs, declared, readNoWrap(graph, node, op));
    // A pi or a cast stands for a fact and a place that only the host knows how to reproduce.
    const isPinned = op === 'pi' || op === 'copy' || canTrap(op, inputs);
    term.isRebuildable = !isPinned && graph.supports(op, op === 'select' ? kind : term.left.kind);
    return this.bind(node, term);
  }

  private bind(node: N, term: Term): Term {
    term.node ??= node;
    this.terms.set(node, term);
    return term;
  }
}

/** The value operands of a node, not looking through a phi. */
export function operandsOf<N>(graph: GraphBuilder<N>, node: N): readonly N[] {
  const op = readOp(graph, node, readKind(graph, node));
  return op === 'phi' ? [] : readInputs(graph, node, op);
}

/** The nodes nearest to the root, breadth first. */
export function nearestNodes<N>(graph: GraphBuilder<N>, root: N, count: number): Set<N> {
  const nodes = new Set([root]);
  for (const node of nodes) {
    for (const operand of operandsOf(graph, node)) {
      if (nodes.size >= count) return nodes;
      nodes.add(operand);
    }
  }
  return nodes;
}
