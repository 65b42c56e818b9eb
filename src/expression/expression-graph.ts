import type { GraphBuilder, NoWrap } from '../graph/graph.js';
import type { Op } from '../graph/op.js';
import { toValue } from '../graph/read.js';
import { isOp, signatureProblem } from '../graph/signature.js';
import { checkFields, mistake } from '../internal/arguments.js';
import { isFloatKind, type Kind } from '../internal/kind.js';
import { isIntKind, isKind } from '../internal/width.js';
import type { Type } from '../type/type.js';
import { type Declaration, readDeclaration } from './declaration.js';
import type { Expression } from './expression.js';
import { formatExpression, formatTerm } from './format.js';
import { hasInputs, NodeTable } from './node-table.js';
import { FLAGS, isName } from './notation.js';
import { Parser } from './parser.js';

/** How an `ExpressionGraph` presents itself to the analyses that build nodes. */
export interface ExpressionGraphOptions {
  /** The operations that analyses may build, by the kind of their operands. Default: all. */
  readonly supports?: ((op: Op, kind: Kind) => boolean) | undefined;
  /** The kind of the comparisons that analyses build. Default: `i1`. */
  readonly conditionKind?: Kind | undefined;
}

const LONGEST_DESCRIPTION = 80;

/** A graph for those who have no IR of their own. Equal expressions are one node, so `===` compares them. */
export class ExpressionGraph implements GraphBuilder<Expression> {
  /** The kind of the comparisons that analyses build, and of a literal that serves as a condition. */
  readonly conditionKind: Kind;
  private readonly isSupported: ExpressionGraphOptions['supports'];
  private readonly table = new NodeTable();
  private readonly phis = new WeakSet<Expression>();

  /** A graph with these variables, such as `{ i: 'i32 0..100', y: 'f64 notnan' }`. */
  constructor(variables: Readonly<Record<string, Declaration>> = {}, options: ExpressionGraphOptions = {}) {
    checkFields(options, ['supports', 'conditionKind'], 'options');
    const { supports, conditionKind = 'i1' } = options;
    if (typeof variables !== 'object' || variables === null || Symbol.iterator in variables) {
      throw new TypeError(mistake('variables', "a plain object like { i: 'i32' }", variables));
    }
    if (supports !== undefined && typeof supports !== 'function') {
      throw new TypeError(mistake('supports', 'a function', supports));
    }
    if (!isIntKind(conditionKind))
      throw new TypeError(mistake('conditionKind', 'an integer kind', conditionKind));
    this.conditionKind = conditionKind;
    this.isSupported = supports;
    for (const [name, declaration] of Object.entries(variables)) this.declare(name, declaration);
  }

  /** How many nodes the graph holds. */
  get size(): number {
    return this.table.size;
  }

  /**
   * The node for a text such as `(smin (add i 1) 100)`. `kind` is for a text that holds only literals.
   * On a mistake it throws a `ParseError` and leaves the graph as it was.
   */
  parse(text: string, kind?: Kind): Expression {
    if (typeof text !== 'string') throw new TypeError(mistake('text', 'a string', text));
    if (kind !== undefined) checkKind(kind);
    return this.table.atomically(() => new Parser(this, text).parse(kind));
  }

  /** A text that `parse` reads as the same node. */
  print(node: Expression): string {
    this.checkOwn(node, 'node');
    return formatExpression(this, node);
  }

  /** The variable or phi of this name. Throws if there is none. */
  variable(name: string): Expression {
    const node = this.table.named(name);
    if (node === undefined) throw new RangeError(mistake('variable', 'a declared name', name));
    return node;
  }

  /** Adds a variable. Declaring it again in the same way gives the same node; in another way, an error. */
  declare(name: string, declaration: Declaration): Expression {
    checkName(name);
    const { kind, type } = readDeclaration(name, declaration);
    const known = this.table.named(name);
    if (known === undefined) return this.table.addLeaf(name, kind, type);
    const isSameType = type === undefined ? known.type === undefined : known.type?.equals(type);
    if (known.kind === kind && isSameType && !this.phis.has(known)) return known;
    throw this.redeclared(known, String(type ?? kind));
  }

  /** The phi of this name, made if need be, or a new one without a name. It is opaque until it is closed. */
  phi(kind: Kind, name: string = this.freePhiName()): Expression {
    checkKind(kind);
    checkName(name);
    const known = this.table.named(name);
    if (known !== undefined) {
      if (known.kind === kind && this.phis.has(known)) return known;
      throw this.redeclared(known, `a phi of ${kind}`);
    }
    const phi = this.table.addLeaf(name, kind);
    this.phis.add(phi);
    return phi;
  }

  /** Gives a phi its inputs, for good. An analysis that has already seen it open needs `invalidate(phi)`. */
  closePhi(phi: Expression, inputs: readonly Expression[]): void {
    this.checkPhi(phi, inputs);
    Object.assign(phi, { op: 'phi', inputs: inputs.slice() });
  }

  /** @internal Throws if `closePhi` would. */
  checkPhi(phi: Expression, inputs: readonly Expression[]): void {
    this.checkOwn(phi, 'phi');
    if (!this.phis.has(phi)) throw new TypeError(`expected a phi, got ${this.describe(phi)}`);
    this.checkInputs('phi', phi.kind, inputs);
    if (phi.op === 'phi' && !hasInputs(phi, inputs)) {
      throw new TypeError(`phi ${phi.name} is already closed with other inputs`);
    }
  }

  /** The constant with this value. An integer may be signed or unsigned; an `f32` is rounded. */
  makeConstant(kind: Kind, value: number | bigint): Expression;
  /** The same, as a `GraphBuilder` is asked for it. The origin is ignored. */
  makeConstant(kind: Kind, value: number | bigint, origin: Expression): Expression;
  // Overloads, because from an optional origin TypeScript would infer that a node may be undefined.
  makeConstant(kind: Kind, value: number | bigint): Expression {
    if (!isIntKind(kind) && !isFloatKind(kind))
      throw new TypeError(mistake('kind', 'an integer or float kind', kind));
    const normal = toValue(kind, value, 'value');
    return this.table.constant(kind, kind === 'i1' ? -normal : normal);
  }

  /** The node for an operation, whatever `supports` says. Nothing is folded, and each phi is a new one. */
  make(op: Op, kind: Kind, inputs: readonly Expression[], origin?: Expression, noWrap?: NoWrap): Expression;
  /** The same, as a `GraphBuilder` is asked for it. The origin is ignored. */
  make(op: Op, kind: Kind, inputs: readonly Expression[], origin: Expression): Expression;
  make(op: Op, kind: Kind, inputs: readonly Expression[], _origin?: Expression, noWrap?: NoWrap): Expression {
    if (!isOp(op) || op === 'opaque' || op === 'const')
      throw new TypeError(mistake('op', 'an operation on inputs', op));
    checkKind(kind);
    this.checkInputs(op, kind, inputs);
    if (noWrap !== undefined) checkNoWrap(op, noWrap);
    if (op !== 'phi') return this.table.operation(op, kind, inputs, noWrap);
    const phi = this.phi(kind);
    this.closePhi(phi, inputs);
    return phi;
  }

  /** Whether analyses may build the operation on operands of this kind. */
  supports(op: Op, kind: Kind): boolean {
    return this.isSupported === undefined || this.isSupported(op, kind);
  }

  /** What the node computes. */
  op(node: Expression): Op {
    return node.op;
  }

  /** What the node holds. */
  kind(node: Expression): Kind {
    return node.kind;
  }

  /** The operands of the node. */
  inputs(node: Expression): readonly Expression[] {
    return node.inputs;
  }

  /** The value of a constant. Throws on any other node. */
  constant(node: Expression): number | bigint {
    if (node.value === undefined) throw new TypeError(`expected a constant, got ${this.describe(node)}`);
    return node.value;
  }

  /** What the declaration of a variable says beyond its kind. */
  type(node: Expression): Type | undefined {
    return node.type;
  }

  /** The promise that the node does not wrap. */
  noWrap(node: Expression): NoWrap | undefined {
    return node.noWrap;
  }

  /** The node's number. */
  denseIndex(node: Expression): number {
    return node.id;
  }

  /** The start of the node's text, with phis by name. */
  describe(node: Expression): string {
    if (!this.table.owns(node)) return String(node);
    return node.name ?? formatTerm(this, node, (inner) => inner.name, LONGEST_DESCRIPTION);
  }

  private checkInputs(op: Op, kind: Kind, inputs: readonly Expression[]): void {
    if (!Array.isArray(inputs)) throw new TypeError(mistake('inputs', 'an array', inputs));
    for (const input of inputs) this.checkOwn(input, 'input');
    const problem = signatureProblem(op, kind, inputs);
    if (problem !== undefined) throw new TypeError(problem);
  }

  private checkOwn(node: Expression, role: string): void {
    if (!this.table.owns(node)) throw new TypeError(mistake(role, 'a node of this graph', node));
  }

  private freePhiName(): string {
    let number = this.size;
    while (this.table.named(`phi${number}`) !== undefined) number++;
    return `phi${number}`;
  }

  private redeclared(known: Expression, wanted: string): TypeError {
    const actual = this.phis.has(known) ? `a phi of ${known.kind}` : (known.type ?? known.kind);
    return new TypeError(`cannot declare ${known.name} as ${wanted}: it is already ${actual}`);
  }
}

function checkKind(kind: Kind): void {
  if (!isKind(kind)) throw new TypeError(mistake('kind', 'a known kind', kind));
}

function checkName(name: string): void {
  if (typeof name === 'string' && isName(name)) return;
  throw new TypeError(
    mistake('name', 'one word that starts with a letter, _, $, % or @ and is not a number', name),
  );
}

function checkNoWrap(op: Op, noWrap: NoWrap): void {
  if (!Object.hasOwn(FLAGS, noWrap))
    throw new TypeError(mistake('noWrap', "'signed', 'unsigned' or 'both'", noWrap));
  if (op !== 'add' && op !== 'sub' && op !== 'mul' && op !== 'shl') {
    throw new TypeError(mistake('a promise not to wrap', 'add, sub, mul or shl', op));
  }
}
