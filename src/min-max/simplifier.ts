import type { GraphBuilder } from '../graph/graph.js';
import { readKind } from '../graph/read.js';
import { checkInference } from '../inference/check-inference.js';
import { TypeInference } from '../inference/index.js';
import { checkChoice } from '../internal/arguments.js';
import { isFloatKind } from '../internal/kind.js';
import { isIntKind } from '../internal/width.js';
import { checkBuilder, checkNode, checkOptions, checkRule, type MinMaxOptions } from './arguments.js';
import { decideAtMost, decideEqual } from './decisions.js';
import { Factory } from './factory.js';
import { Host } from './host.js';
import { Rewrite } from './rewrite.js';
import { Rewriter } from './rewriter.js';
import { STAGES } from './rule-list.js';
import { FLOATS, INTEGERS } from './rules/rule.js';
import type { Order } from './terms/extremum.js';
import { nearestNodes, operandsOf, Reader } from './terms/read.js';
import { Role, type Term } from './terms/term.js';
import { writeTerm } from './terms/write.js';

/** How often one call builds a result and looks at it again. */
const MAX_PASSES = 8;
/** How many nodes `step` reads. */
const STEP_NODES = 64;
/** How many nodes a decision reads of each term. */
const DECISION_NODES = 512;

/** What one call has done so far. */
interface Progress<N> {
  node: N;
  readonly rules: string[];
  /** The nodes read and built, if the caller wants to know which of them are dropped. */
  readonly known: Set<N> | undefined;
}

/** Simplifies min/max terms, and the selects, sums and comparisons around them. It keeps nothing of the graph. */
export class MinMaxSimplifier<N> {
  private readonly host: Host<N>;

  /** Pass an inference to share its facts, or a scoped view to use its assumptions. */
  constructor(
    private readonly builder: GraphBuilder<N>,
    inference: TypeInference<N> = new TypeInference(builder),
    private readonly options: MinMaxOptions<N> = {},
  ) {
    checkInference(builder, inference);
    checkBuilder(builder);
    checkOptions(options);
    this.host = new Host(builder, inference);
  }

  /** An equal node with fewer operations, or the node itself. It works on all under the node, up to phis. */
  simplify(node: N): N {
    return this.run({ node: checkNode(node), rules: [], known: undefined }).node;
  }

  /** As `simplify`, with the rules used and the nodes dropped. */
  rewrite(node: N): Rewrite<N> {
    return this.report(node, this.run({ node: checkNode(node), rules: [], known: new Set() }));
  }

  /**
   * One step at this node alone, in bounded time, for a host's own worklist: that of the named rule, or else
   * of the first rule that applies. Undefined if there is none that lowers the cost.
   */
  step(node: N, rule?: string): Rewrite<N> | undefined {
    const stages = rule === undefined ? STAGES : [checkRule(rule)];
    const progress = { node: checkNode(node), rules: [], known: new Set<N>() };
    const maxNodes = Math.min(STEP_NODES, this.options.maxNodes ?? STEP_NODES);
    this.pass(progress, maxNodes, (rewriter, root) => rewriter.step(root, stages));
    return progress.rules.length === 0 ? undefined : this.report(node, progress);
  }

  /** Whether two min/max terms are proved always equal. All NaNs count as equal, and -0 differs from 0. */
  areEqual(a: N, b: N): boolean {
    const [factory, first, second] = this.readPair(a, b);
    return decideEqual(first, second, factory);
  }

  /**
   * Whether `a` is proved always at most `b`: that is, whether the order's min of the two is `a`.
   * The default order is `signed` for integers and `propagating` for floats.
   */
  isAtMost(a: N, b: N, order?: Order): boolean {
    const [factory, first, second] = this.readPair(a, b);
    const orders = isFloatKind(first.kind) ? FLOATS : INTEGERS;
    return decideAtMost(first, second, checkChoice(order ?? (orders[0] as Order), orders, 'order'), factory);
  }

  // The analyses see only nodes. What they say of new arithmetic, once it is built, may allow more.
  private run(progress: Progress<N>): Progress<N> {
    for (let count = 0; count < MAX_PASSES; count++) {
      const built = this.pass(progress, this.options.maxNodes, (rewriter, root) => rewriter.simplify(root));
      if (!built.some((term) => this.isNews(term))) break;
    }
    return progress;
  }

  /** Whether `linear` may know more of a new term than types did. */
  private isNews({ inputs, isPlain, role }: Term): boolean {
    return inputs.length > 0 && role !== Role.scaffolding && (!isPlain || this.host.hasAssumptions);
  }

  /** Reads the graph, rewrites the copy and builds the result. Returns the terms that were built. */
  private pass(
    progress: Progress<N>,
    maxNodes: number | undefined,
    rewrite: (rewriter: Rewriter, root: Term) => Term,
  ): Term[] {
    const { builder, options } = this;
    const { node, rules, known } = progress;
    const factory = new Factory(this.host as Host);
    const window = maxNodes === undefined ? undefined : nearestNodes(builder, node, maxNodes);
    const reader = new Reader(builder, factory.pool, window);
    const root = reader.read(node);
    if (options.hasOtherUsers) reader.markShared(node, options.hasOtherUsers);
    const rewriter = new Rewriter(factory);
    const result = rewrite(rewriter, root);
    if (result === root) return [];
    const built = writeTerm(builder, result, node);
    progress.node = result.node as N;
    for (const rule of rewriter.trace) rules.push(rule);
    if (known !== undefined) {
      for (const read of reader.terms.keys()) known.add(read);
      for (const term of built) known.add(term.node as N);
    }
    return built;
  }

  private report(original: N, { node, rules, known = new Set() }: Progress<N>): Rewrite<N> {
    const kept = new Set([node]);
    for (const user of kept) {
      for (const operand of operandsOf(this.builder, user)) if (known.has(operand)) kept.add(operand);
    }
    const dropped = [...known].filter((each) => !kept.has(each));
    return new Rewrite(this.builder, original, node, rules, dropped);
  }

  private readPair(a: N, b: N): [Factory, Term, Term] {
    const { builder } = this;
    const [kind, other] = [readKind(builder, checkNode(a)), readKind(builder, checkNode(b))];
    if (kind !== other || !(isIntKind(kind) || isFloatKind(kind))) {
      throw new TypeError(`expected two integers or two floats of one kind, got ${kind} and ${other}`);
    }
    const factory = new Factory(this.host as Host);
    const window = new Set([
      ...nearestNodes(builder, a, DECISION_NODES),
      ...nearestNodes(builder, b, DECISION_NODES),
    ]);
    const reader = new Reader(builder, factory.pool, window);
    return [factory, reader.read(a), reader.read(b)];
  }
}
