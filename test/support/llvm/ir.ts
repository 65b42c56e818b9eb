/** Terms in the notation of the case files, as LLVM's textual IR. */
import type { Graph, Kind, Op, Type, Value } from 'latticework';
import { isVariable, operandsOf, postOrder } from '../terms.js';
import { bitsOfFloat, fitToKind, isFloatKind, isFloatType, isIntType, widthOf } from '../values.js';

const INTRINSICS: Partial<Record<Op, string>> = {
  ...{ smin: 'smin', smax: 'smax', umin: 'umin', umax: 'umax' },
  ...{ fmin: 'minimum', fmax: 'maximum', fminnum: 'minimumnum', fmaxnum: 'maximumnum' },
};
const FLAGS = { signed: ' nsw', unsigned: ' nuw', both: ' nuw nsw' };

export function llvmType(kind: Kind): string {
  return kind === 'f32' ? 'float' : kind === 'f64' ? 'double' : kind;
}

/** Address space 1 has 32-bit pointers. */
export function pointerType(kind: Kind): string {
  return kind === 'i32' ? 'ptr addrspace(1)' : 'ptr';
}

export function llvmModule(functions: readonly string[]): string {
  return ['target datalayout = "e-p:64:64-p1:32:32-n8:16:32:64"', ...functions].join('\n');
}

function constantText(kind: Kind, constant: Value): string {
  const value = fitToKind(kind, constant);
  return isFloatKind(kind)
    ? `0x${bitsOfFloat('f64', Number(value)).toString(16).padStart(16, '0')}`
    : `${value}`;
}

function attributes(kind: Kind, type: Type | undefined): string {
  if (isFloatType(type) && !type.mayBeNaN) return 'noundef nofpclass(nan)';
  if (!isIntType(type)) return 'noundef';
  const end = fitToKind(kind, type.hi + 1n);
  return end === type.lo ? 'noundef' : `noundef range(${kind} ${type.lo}, ${end})`;
}

/** One function of one block, whose parameters are the terms' variables, with their facts as attributes. */
export class LlvmFunction<N> {
  private readonly values = new Map<N, string>();
  private readonly pointers = new Map<N, string>();
  private readonly parameters: string[] = [];
  private readonly body: string[] = [];

  constructor(private readonly graph: Graph<N>) {}

  /** Adds a parameter, and gives its name. */
  parameter(declaration: string): string {
    const name = `%p${this.parameters.length}`;
    this.parameters.push(`${declaration} ${name}`);
    return name;
  }

  /** Adds an instruction that has a result, and gives its name. */
  instruction(text: string): string {
    const name = `%v${this.body.length}`;
    this.statement(`${name} = ${text}`);
    return name;
  }

  statement(text: string): void {
    this.body.push(`  ${text}`);
  }

  value(node: N): string {
    for (const missing of postOrder(this.graph, [node], this.values)) {
      this.values.set(missing, this.translate(missing));
    }
    return this.values.get(node) as string;
  }

  typedValue(node: N): string {
    return `${llvmType(this.graph.kind(node))} ${this.value(node)}`;
  }

  /** An address as alias analysis wants it: its leftmost summand is a pointer, and the others are offsets. */
  typedPointer(address: N): string {
    const type = pointerType(this.graph.kind(address));
    const name = this.pointers.get(address) ?? this.translatePointer(address, type);
    this.pointers.set(address, name);
    return `${type} ${name}`;
  }

  /** The function's text, returning a typed value or nothing. */
  define(name: string, result = 'void'): string {
    const [resultType] = result.split(' ');
    const head = `define ${resultType} @${name}(${this.parameters.join(', ')}) {`;
    return [head, ...this.body, `  ret ${result}`, '}'].join('\n');
  }

  private translatePointer(address: N, type: string): string {
    const { graph } = this;
    const [op, kind] = [graph.op(address), graph.kind(address)];
    if (isVariable(graph, address)) return this.parameter(`${type} noundef`);
    const [base, step] = operandsOf(graph, address) as [N, N];
    const isConstantSub = op === 'sub' && graph.op(step) === 'const';
    if (op !== 'add' && !isConstantSub) throw new TypeError(`expected a sum as an address, got ${op}`);
    const offset = isConstantSub ? constantText(kind, -graph.constant(step)) : this.value(step);
    return this.instruction(`getelementptr i8, ${this.typedPointer(base)}, ${kind} ${offset}`);
  }

  private translate(node: N): string {
    const { graph } = this;
    const kind = graph.kind(node);
    if (graph.op(node) === 'const') return constantText(kind, graph.constant(node));
    if (!isVariable(graph, node)) return this.instruction(this.operation(node));
    return this.parameter(`${llvmType(kind)} ${attributes(kind, graph.type?.(node))}`);
  }

  private operation(node: N): string {
    const { graph } = this;
    const [op, kind, noWrap] = [graph.op(node), graph.kind(node), graph.noWrap?.(node)];
    const operands = operandsOf(graph, node);
    const [first, second] = operands as [N, N];
    const all = operands.map((operand) => this.typedValue(operand)).join(', ');
    const pair = (right = this.value(second)) => `${this.typedValue(first)}, ${right}`;
    const flagged = `${op}${noWrap ? FLAGS[noWrap] : ''}`;
    if (INTRINSICS[op]) return `call ${llvmType(kind)} @llvm.${INTRINSICS[op]}.${kind}(${all})`;
    if (op === 'select') return `select ${all}`;
    if (/^(sext|zext|trunc)$/.test(op)) return `${op} ${all} to ${kind}`;
    if (/^(eq|ne|[su]l[te])$/.test(op)) return `icmp ${op} ${pair()}`;
    if (/^fl[te]$/.test(op)) return `fcmp o${op.slice(1)} ${pair()}`;
    if (/^(shl|[la]shr)$/.test(op)) return `${flagged} ${pair(this.shiftCount(second, kind))}`;
    if (/^(add|sub|mul|and|or|xor|[su](div|rem))$/.test(op)) return `${flagged} ${pair()}`;
    throw new TypeError(`${op} is not in the notation of the case files`);
  }

  // LLVM leaves a count beyond the width undefined, where ours wraps.
  private shiftCount(count: N, kind: Kind): string {
    const width = widthOf(kind);
    if (this.graph.op(count) !== 'const') return this.instruction(`urem ${this.typedValue(count)}, ${width}`);
    return `${BigInt.asUintN(width, BigInt(this.graph.constant(count))) % BigInt(width)}`;
  }
}
