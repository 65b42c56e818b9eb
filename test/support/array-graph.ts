import type { Graph, GraphBuilder, Kind, NoWrap, Op, Type } from 'latticework';

/** A node of an `ArrayGraph`. A test edits the graph by assigning to these fields. */
export interface ArrayNode {
  op: Op;
  kind: Kind;
  inputs: readonly number[];
  constant?: number | bigint;
  type?: Type;
  noWrap?: NoWrap;
}

export interface ArrayGraphOptions {
  supports?(op: Op, kind: Kind): boolean;
  conditionKind?: Kind;
}

/**
 * A host as unlike `ExpressionGraph` as the interface allows: mutable, not hash-consed, with integer
 * handles from 0. It counts the library's calls, and throws on those that the interface rules out.
 */
export class ArrayGraph implements GraphBuilder<number> {
  readonly nodes: ArrayNode[] = [];
  readonly conditionKind: Kind | undefined;
  /** How many times a method of the interface has been called. */
  calls = 0;
  /** The call with this number throws, as a faulty adapter would. */
  failingCall: number | undefined;

  constructor(private readonly options: ArrayGraphOptions = {}) {
    this.conditionKind = options.conditionKind;
  }

  /** The record behind a handle. This and the four methods below serve the test, and are not counted. */
  at(node: number): ArrayNode {
    const record = this.nodes[node];
    if (record === undefined) throw new RangeError(`there is no node ${node}`);
    return record;
  }

  add(op: Op, kind: Kind, inputs: readonly number[], more: Partial<ArrayNode> = {}): number {
    const { constant, type, noWrap } = more;
    return this.nodes.push({ op, kind, inputs, constant, type, noWrap }) - 1;
  }

  addVariable(kind: Kind, type?: Type): number {
    return this.add('opaque', kind, [], { type });
  }

  addConstant(kind: Kind, constant: number | bigint): number {
    return this.add('const', kind, [], { constant });
  }

  /** Copies a term of another graph, cycles included. Calls that share `copies` share their nodes. */
  copy<N>(source: Graph<N>, root: N, copies = new Map<N, number>()): number {
    const unlinked: [N, number][] = [];
    const handleOf = (node: N) => {
      let handle = copies.get(node);
      if (handle !== undefined) return handle;
      const op = source.op(node);
      const constant = op === 'const' ? source.constant(node) : undefined;
      const facts = { constant, type: source.type?.(node), noWrap: source.noWrap?.(node) };
      handle = this.add(op, source.kind(node), [], facts);
      copies.set(node, handle);
      if (op !== 'const' && op !== 'opaque') unlinked.push([node, handle]);
      return handle;
    };
    const copy = handleOf(root);
    for (const [node, handle] of unlinked) this.at(handle).inputs = source.inputs(node).map(handleOf);
    return copy;
  }

  op(node: number): Op {
    return this.read(node).op;
  }

  kind(node: number): Kind {
    return this.read(node).kind;
  }

  inputs(node: number): readonly number[] {
    const { op, inputs } = this.read(node);
    if (op === 'const' || op === 'opaque') throw new Error(`inputs were asked of the ${op} node ${node}`);
    return inputs;
  }

  constant(node: number): number | bigint {
    const { op, constant } = this.read(node);
    if (constant === undefined) throw new Error(`a constant was asked of the ${op} node ${node}`);
    return constant;
  }

  type(node: number): Type | undefined {
    return this.read(node).type;
  }

  noWrap(node: number): NoWrap | undefined {
    return this.read(node).noWrap;
  }

  supports(op: Op, kind: Kind): boolean {
    this.count();
    return this.options.supports?.(op, kind) ?? true;
  }

  makeConstant(kind: Kind, value: number | bigint, origin: number): number {
    this.read(origin);
    return this.addConstant(kind, value);
  }

  make(op: Op, kind: Kind, inputs: readonly number[], origin: number): number {
    this.at(origin);
    const operandKind = this.at(inputs[op === 'select' ? 1 : 0] ?? -1).kind;
    if (!this.supports(op, operandKind)) throw new Error(`${op} on ${operandKind} was built, unsupported`);
    return this.add(op, kind, [...inputs]);
  }

  private read(node: number): ArrayNode {
    this.count();
    return this.at(node);
  }

  private count(): void {
    if (++this.calls === this.failingCall) throw new Error('the adapter failed');
  }
}
