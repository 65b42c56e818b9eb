import type { NoWrap } from '../graph/graph.js';
import type { Op } from '../graph/op.js';
import { signatureOf } from '../graph/signature.js';
import type { Kind } from '../internal/kind.js';
import { kindNamed } from '../internal/width.js';
import type { Type } from '../type/type.js';
import { type Details, Expression } from './expression.js';

type Key = number | bigint | string;
type Index = Map<Key, Expression>;

const NO_INPUTS: readonly Expression[] = /* @__PURE__ */ Object.freeze([]);

/** The nodes of one graph, each stored once. It trusts its arguments. */
export class NodeTable {
  private readonly nodes: Expression[] = [];
  private readonly byName: Index = new Map();
  private readonly byHash: Index = new Map();
  private readonly byKindAndValue = new Map<Kind, Index>();
  /** Within `atomically`: the entries to delete if it fails. */
  private journal: [Index, Key][] | undefined;

  get size(): number {
    return this.nodes.length;
  }

  owns(node: Expression): boolean {
    return node instanceof Expression && this.nodes[node.id] === node;
  }

  named(name: string): Expression | undefined {
    return this.byName.get(name);
  }

  /** A new opaque node, under a name that is free. */
  addLeaf(name: string, kind: Kind, type?: Type): Expression {
    return this.add(this.byName, name, 'opaque', kind, NO_INPUTS, { name, type });
  }

  constant(kind: Kind, value: number | bigint): Expression {
    const index = this.byKindAndValue.get(kind) ?? new Map<Key, Expression>();
    this.byKindAndValue.set(kind, index);
    // A Map takes all NaNs for one key, as we want, but also both zeros.
    const key = Object.is(value, -0) ? '-0' : value;
    return index.get(key) ?? this.add(index, key, 'const', kind, NO_INPUTS, { value });
  }

  operation(op: Op, kind: Kind, inputs: readonly Expression[], noWrap: NoWrap | undefined): Expression {
    // Nodes with one hash take consecutive keys. Few operations can share all their inputs.
    for (let key = hashOf(inputs); ; key++) {
      const node = this.byHash.get(key);
      if (node === undefined) return this.add(this.byHash, key, op, kind, inputs.slice(), { noWrap });
      if (node.op === op && node.kind === kind && node.noWrap === noWrap && hasInputs(node, inputs))
        return node;
    }
  }

  /** Runs `build`, and forgets the nodes that it added if it throws. */
  atomically<T>(build: () => T): T {
    const { size } = this;
    this.journal = [];
    try {
      return build();
    } catch (error) {
      for (const [index, key] of this.journal) index.delete(key);
      this.nodes.length = size;
      throw error;
    } finally {
      this.journal = undefined;
    }
  }

  private add(
    index: Index,
    key: Key,
    op: Op,
    kind: Kind,
    inputs: readonly Expression[],
    details: Details,
  ): Expression {
    // Not the parser's strings: each is a fresh copy, and slow to compare.
    const node = new Expression(this.size, signatureOf(op).op, kindNamed(kind) ?? kind, inputs, details);
    this.nodes.push(node);
    index.set(key, node);
    this.journal?.push([index, key]);
    return node;
  }
}

/** Whether the node has exactly these inputs. */
export function hasInputs(node: Expression, inputs: readonly Expression[]): boolean {
  return node.inputs.length === inputs.length && node.inputs.every((input, index) => input === inputs[index]);
}

/** Multiplicative hashing, cut to 30 bits so that V8 does not box the key. */
function hashOf(inputs: readonly Expression[]): number {
  let hash = 1;
  for (const input of inputs) hash = Math.imul(hash ^ (hash >>> 15) ^ input.id, 0x9e3779b1);
  return hash >>> 2;
}
