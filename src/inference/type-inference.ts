import type { Graph } from '../graph/graph.js';
import { GraphError } from '../graph/graph-error.js';
import { checkGraph } from '../graph/read.js';
import { mistake } from '../internal/arguments.js';
import { isFloatKind } from '../internal/kind.js';
import { isIntKind } from '../internal/width.js';
import { FloatType } from '../type/float-type.js';
import { IntType } from '../type/int-type.js';
import { RefType } from '../type/ref-type.js';
import type { Type } from '../type/type.js';
import { type Comparison, comparisonsImplied } from './conditions.js';
import { Reader } from './reader.js';
import { Scope } from './scope.js';
import { solve } from './solve.js';
import type { Term } from './term.js';
import { TermStore } from './term-store.js';
import { TermTable } from './term-table.js';
import { truthOfType } from './transfer/compare.js';

/**
 * Infers, on demand, a type that holds every value that a node can have.
 *
 * It asks the adapter about each node once, and its answers do not depend on the order of queries.
 * A mistake in the graph throws a `GraphError`; neither that nor an adapter's own error spoils it.
 *
 * @example
 * const types = new TypeInference(graph);
 * types.typeOf(index); // i32
 * types.assuming(indexIsBelowTen).typeOf(index); // i32 0..9
 */
export class TypeInference<N> {
  /** The graph that it reads. */
  readonly graph: Graph<N>;
  /** @internal The inference that assumes nothing. It shares its terms with all its views. */
  readonly unscoped: TypeInference<N>;

  private readonly store: TermStore<N>;
  private readonly reader: Reader<N>;
  private readonly scope: Scope<N> | undefined;
  private viewTypes: TermTable<N, Type> | undefined = undefined;

  /** Reads nothing until it is asked. */
  constructor(graph: Graph<N>);
  /** @internal A view of another inference. */
  constructor(graph: Graph<N>, view: { of: TypeInference<N>; scope: Scope<N> });
  constructor(graph: Graph<N>, view?: { of: TypeInference<N>; scope: Scope<N> }) {
    checkGraph(graph);
    this.graph = graph;
    this.unscoped = view?.of.unscoped ?? this;
    this.store = view?.of.store ?? new TermStore(graph);
    this.reader = view?.of.reader ?? new Reader(graph, this.store);
    this.scope = view?.scope;
  }

  /**
   * The type of a node. It is `EMPTY` if no evaluation of the node completes, and `ANY` for a
   * `ref` or an `other` of which nothing is known.
   */
  typeOf(node: N): Type {
    return this.typeOfTerm(this.termOf(node));
  }

  /** The type of an integer node, safe to fold on: in place of `EMPTY` comes the whole kind. */
  intTypeOf(node: N): IntType {
    return this.intTypeOfTerm(this.termOf(node));
  }

  /** The type of a float node, safe to fold on: in place of `EMPTY` comes the whole kind. */
  floatTypeOf(node: N): FloatType {
    const term = this.termOf(node);
    if (!isFloatKind(term.kind)) throw this.wrongKind(term, 'a float');
    const type = this.typeOfTerm(term);
    return type instanceof FloatType ? type : FloatType.all(term.kind);
  }

  /** The type of a `ref` node, safe to fold on: `undefined` in place of `EMPTY`, and where nothing is known. */
  refTypeOf(node: N): RefType | undefined {
    const term = this.termOf(node);
    if (term.kind !== 'ref') throw this.wrongKind(term, 'a reference');
    const type = this.typeOfTerm(term);
    return type instanceof RefType ? type : undefined;
  }

  /** Whether an integer node is always, or never, other than zero. `undefined` if types cannot tell. */
  truthOf(condition: N): boolean | undefined {
    return truthOfType(this.intTypeOf(condition));
  }

  /**
   * A view in which a condition holds, or fails, on top of this one's assumptions. Any analysis accepts it.
   * Its answers are true only where the conditions are, and it leaves this inference's answers as they were.
   * It follows edits of the condition, so it must not be used once that node has died.
   */
  assuming(condition: N, holds = true): TypeInference<N> {
    if (typeof holds !== 'boolean') throw new TypeError(mistake('holds', 'a boolean', holds));
    this.conditionOf(condition);
    const scope = new Scope(this.store, this.scope, () => this.conditionOf(condition), holds);
    return new TypeInference(this.graph, { of: this, scope });
  }

  /**
   * Call it when a node has changed or died, or before its handle is reused. The node and its direct users
   * are read again when next needed. It reaches every view and analysis that shares this inference.
   */
  invalidate(node: N): void {
    this.store.invalidate(node);
  }

  /** Forgets every node, in every view and analysis that shares this inference. */
  reset(): void {
    this.store.reset();
  }

  /** @internal The checked snapshot of a node and of all below it. */
  termOf(node: N): Term<N> {
    if (node === undefined || node === null) throw new TypeError(mistake('node', 'a node', node));
    return this.reader.termOf(node);
  }

  /** @internal */
  typeOfTerm(term: Term<N>): Type {
    const current = this.refreshed(term);
    if (this.scope === undefined) return solve(current);
    this.viewTypes ??= this.createTable();
    let type = this.viewTypes.get(current);
    if (type === undefined) {
      type = this.scope.assumptions.typeOf(current);
      this.viewTypes.set(current, type);
    }
    return type;
  }

  /** @internal */
  intTypeOfTerm(term: Term<N>): IntType {
    const type = this.typeOfTerm(term);
    if (type instanceof IntType) return type;
    if (!isIntKind(term.kind)) throw this.wrongKind(term, 'an integer');
    return IntType.all(term.kind);
  }

  /** @internal Changes with each `invalidate` and `reset`. */
  get edits(): number {
    return this.store.edits;
  }

  /** @internal A cache for an analysis, which edits keep true. */
  createTable<V>(): TermTable<N, V> {
    return new TermTable(this.scope);
  }

  /** @internal What the view's conditions imply, innermost first, lazily. */
  comparisonsAssumed(): Iterable<Comparison<N>> {
    return this.scope?.assumptions.comparisons() ?? [];
  }

  /** @internal What one condition implies, whatever the view assumes. */
  comparisonsImplied(condition: Term<N>, holds: boolean): readonly Comparison<N>[] {
    return comparisonsImplied(this.refreshed(condition), holds);
  }

  private refreshed(term: Term<N>): Term<N> {
    return term.state === 'current' ? term : this.termOf(term.node);
  }

  private conditionOf(node: N): Term<N> {
    const term = this.termOf(node);
    if (!isIntKind(term.kind)) throw this.wrongKind(term, 'an integer condition');
    return term;
  }

  private wrongKind(term: Term<N>, expected: string): GraphError<N> {
    return new GraphError(this.graph, term.node, mistake('kind', expected, term.kind));
  }
}
