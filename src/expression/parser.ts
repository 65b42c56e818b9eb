// From nested lists to nodes. A literal may take its kind from far above, so each term is drafted
// from the leaves up, gets its missing kinds from the root down, and only then is built.

import type { NoWrap } from '../graph/graph.js';
import type { Op } from '../graph/op.js';
import { isOp } from '../graph/signature.js';
import { isFloatKind, type Kind } from '../internal/kind.js';
import { isIntKind, isKind } from '../internal/width.js';
import type { Expression } from './expression.js';
import { readFloat, readInteger } from './literal.js';
import { FLAGS, isCondition, isLiteral, isName, isTest, namesItsKind } from './notation.js';
import { type List, ParseError, readSyntax, type Syntax, showSyntax, type Word } from './syntax.js';

/** What the parser needs of the graph. Each method throws a plain error, which the parser locates. */
export interface Workshop {
  readonly conditionKind: Kind;
  variable(name: string): Expression;
  makeConstant(kind: Kind, value: number | bigint): Expression;
  make(op: Op, kind: Kind, inputs: readonly Expression[], origin: undefined, noWrap?: NoWrap): Expression;
  phi(kind: Kind, name?: string): Expression;
  closePhi(phi: Expression, inputs: readonly Expression[]): void;
  /** @internal */
  checkPhi(phi: Expression, inputs: readonly Expression[]): void;
}

/** A term whose kind may still be unknown: a name has its `node`, a number its `literal`. */
interface Draft {
  readonly syntax: Syntax;
  readonly op: Op;
  readonly operands: readonly Syntax[];
  readonly inputs: Draft[];
  readonly literal?: string;
  readonly noWrap?: NoWrap;
  kind?: Kind;
  node?: Expression;
}

/** Reads one text. */
export class Parser {
  private readonly graph: Workshop;
  private readonly text: string;
  private readonly bound = new Map<string, Expression>();

  constructor(graph: Workshop, text: string) {
    this.graph = graph;
    this.text = text;
  }

  /** The node that the text stands for. `kind` serves where nothing in the text gives one. */
  parse(kind: Kind | undefined): Expression {
    const syntax = readSyntax(this.text);
    return startsWith(syntax, 'let') ? this.buildLet(syntax, kind) : this.build(syntax, kind);
  }

  /** A phi's name holds throughout the `let`, so that a loop can be written; any other holds from its binding on. */
  private buildLet(list: List, kind: Kind | undefined): Expression {
    const [, ...parts] = list.items;
    const body = parts.pop() ?? this.fail(list, 'expected (let (name expression) ... body), got no body');
    const bindings = this.readBindings(parts);
    const phis: { phi: Expression; draft: Draft }[] = [];
    for (const [name, syntax] of bindings) {
      if (!startsWith(syntax, 'phi')) continue;
      const draft = this.draftList(syntax);
      const phi = this.at(syntax, () => this.graph.phi(draft.kind as Kind, name));
      this.bound.set(name, phi);
      phis.push({ phi, draft });
    }
    for (const [name, syntax] of bindings) {
      if (!this.bound.has(name)) this.bound.set(name, this.build(syntax, undefined));
    }
    const closings = phis.map(({ phi, draft }) => {
      const inputs = draft.operands.map((operand) => this.build(operand, phi.kind));
      this.at(draft.syntax, () => this.graph.checkPhi(phi, inputs));
      return { phi, inputs };
    });
    const root = this.build(body, kind);
    // Last, when nothing can fail: a phi may be older than this text, and closing it cannot be undone.
    for (const { phi, inputs } of closings) this.graph.closePhi(phi, inputs);
    return root;
  }

  private readBindings(parts: readonly Syntax[]): Map<string, Syntax> {
    const bindings = new Map<string, Syntax>();
    for (const part of parts) {
      const [name, value, extra] = 'items' in part ? part.items : [];
      if (name === undefined || value === undefined || extra !== undefined) {
        this.fail(part, 'expected a binding of the form (name expression)');
      }
      if (!('word' in name && isName(name.word))) this.fail(name, `expected a name, got ${showSyntax(name)}`);
      if (bindings.has(name.word)) this.fail(name, `'${name.word}' is bound twice`);
      bindings.set(name.word, value);
    }
    return bindings;
  }

  private build(syntax: Syntax, kind: Kind | undefined): Expression {
    const root = this.draft(syntax);
    const inputsFirst: Draft[] = [];
    const path = [root];
    for (let top = path.at(-1); top !== undefined; top = path.at(-1)) {
      const operand = top.operands[top.inputs.length];
      if (operand === undefined) {
        top.kind ??= isTest(top.op) ? 'i1' : siblingKind(top);
        inputsFirst.push(top);
        path.pop();
      } else {
        const input = this.draft(operand);
        top.inputs.push(input);
        path.push(input);
      }
    }
    root.kind ??= kind;
    for (const draft of inputsFirst.toReversed()) passKindDown(draft, this.graph.conditionKind);
    for (const draft of inputsFirst) draft.node ??= this.at(draft.syntax, () => this.make(draft));
    return root.node as Expression;
  }

  private make({ op, kind, inputs, literal, noWrap }: Draft): Expression {
    if (literal !== undefined) {
      if (kind !== undefined && isIntKind(kind)) return this.graph.makeConstant(kind, readInteger(literal));
      if (kind !== undefined && isFloatKind(kind))
        return this.graph.makeConstant(kind, readFloat(kind, literal));
      throw new TypeError(`cannot tell which kind of number ${literal} is: add one, as in 5:i32 or 5:f64`);
    }
    const nodes = inputs.map((input) => input.node as Expression);
    // Only an operation without inputs has no kind by now, and `make` refuses that.
    return this.graph.make(op, kind ?? 'other', nodes, undefined, noWrap);
  }

  private draft(syntax: Syntax): Draft {
    return 'word' in syntax ? this.draftWord(syntax) : this.draftList(syntax);
  }

  private draftWord(syntax: Word): Draft {
    const [word, kind] = this.splitKind(syntax);
    if (isLiteral(word)) return { syntax, op: 'const', operands: [], inputs: [], literal: word, kind };
    const node = this.bound.get(word) ?? this.at(syntax, () => this.graph.variable(word));
    if (kind !== undefined && kind !== node.kind)
      this.fail(syntax, `'${word}' has kind ${node.kind}, not ${kind}`);
    return { syntax, op: 'opaque', operands: [], inputs: [], node, kind: node.kind };
  }

  private draftList(syntax: List): Draft {
    const [head, ...operands] = syntax.items;
    if (head === undefined || !('word' in head)) {
      this.fail(head ?? syntax, `expected an operation, got ${showSyntax(head)}`);
    }
    const [spelling, suffix] = this.splitKind(head);
    const [op = '', ...flags] = spelling.toLowerCase().split('.');
    if (op === 'let') this.fail(head, 'a let must be the whole expression');
    if (!isOp(op) || op === 'opaque' || op === 'const') {
      this.fail(head, `expected an operation, got ${showSyntax(head)}`);
    }
    const noWrap = flags.length === 0 ? undefined : this.readFlags(head, flags);
    if (!namesItsKind(op)) return { syntax, op, operands, inputs: [], noWrap, kind: suffix };
    const named = operands.shift();
    const kind = named !== undefined && 'word' in named ? named.word.toLowerCase() : '';
    if (!isKind(kind) || suffix !== undefined || noWrap !== undefined) {
      this.fail(
        head,
        `expected the form (${op} kind ...), got ${showSyntax(head)} then ${showSyntax(named)}`,
      );
    }
    return { syntax, op, operands, inputs: [], kind };
  }

  private readFlags(head: Word, flags: readonly string[]): NoWrap {
    const spelling = `.${flags.toSorted().join('.')}`;
    const noWrap = (['signed', 'unsigned', 'both'] as const).find((promise) => FLAGS[promise] === spelling);
    return noWrap ?? this.fail(head, `expected the flags .nsw, .nuw or both, got ${showSyntax(head)}`);
  }

  /** Splits `5:i64` or `slt:i32`. */
  private splitKind(syntax: Word): [string, Kind | undefined] {
    const colon = syntax.word.indexOf(':');
    if (colon < 0) return [syntax.word, undefined];
    const kind = syntax.word.slice(colon + 1).toLowerCase();
    if (colon > 0 && isKind(kind)) return [syntax.word.slice(0, colon), kind];
    return this.fail(syntax, `expected a kind joined on by ':', as in 5:i32, got ${showSyntax(syntax)}`);
  }

  private at<T>(syntax: Syntax, action: () => T): T {
    try {
      return action();
    } catch (error) {
      return this.fail(syntax, (error as Error).message);
    }
  }

  private fail(syntax: Syntax, problem: string): never {
    throw new ParseError(this.text, syntax.start, problem);
  }
}

function startsWith(syntax: Syntax, word: string): syntax is List {
  const head = 'items' in syntax ? syntax.items[0] : undefined;
  return head !== undefined && 'word' in head && head.word.toLowerCase() === word;
}

/** The first kind that is known among the inputs, conditions aside. */
function siblingKind({ op, inputs }: Draft): Kind | undefined {
  return inputs.find((input, position) => input.kind !== undefined && !isCondition(op, position))?.kind;
}

/** An input without a kind takes its siblings', else that of the result if the operation keeps it. */
function passKindDown(draft: Draft, conditionKind: Kind): void {
  const { op, kind, inputs } = draft;
  const keepsKind = op === 'phi' || !(isTest(op) || namesItsKind(op));
  const shared = siblingKind(draft) ?? (keepsKind ? kind : undefined);
  for (const [position, input] of inputs.entries())
    input.kind ??= isCondition(op, position) ? conditionKind : shared;
}
