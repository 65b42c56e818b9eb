import type { Ref } from './api.js';
import { Body } from './body.js';
import type { Host } from './host.js';
import { Instruction, type Visitor, walk } from './instruction.js';

/** A function catches exceptions, or branches from inside an instruction that the adapter does not know. */
export class UnknownControlFlowError extends Error {
  /** Always `UnknownControlFlowError`. */
  override readonly name = 'UnknownControlFlowError';
}

/** Copies a function, or throws an {@link UnknownControlFlowError}. */
export function readBody(host: Host, func: Ref): Body {
  const reader = new Reader(host);
  const code = reader.read(host.api.Function.getBody(func));
  walk(code, reader);
  return new Body(host, func, code);
}

/** Reads the children of each instruction as the walk enters it. */
class Reader implements Visitor {
  /** The blocks and loops around the current instruction. A valid function does not shadow a label. */
  private readonly labels = new Map<string, Instruction>();

  constructor(private readonly host: Host) {}

  enter(instruction: Instruction): boolean {
    const { api, layouts } = this.host;
    const { ref, children, name } = instruction;
    if (name !== null && instruction.opcode !== 'global.get') this.labels.set(name, instruction);
    const layout = layouts.get(api.getExpressionId(ref));
    if (layout !== undefined) for (const child of layout.childrenOf(ref)) children.push(this.read(child));
    return true;
  }

  /** One instruction, without its children. */
  read(ref: Ref): Instruction {
    const instruction = this.describe(ref, this.host.api.getExpressionType(ref));
    instruction.ref = ref;
    return instruction;
  }

  private describe(ref: Ref, type: Ref): Instruction {
    const { api, layouts } = this.host;
    const id = api.getExpressionId(ref);
    const opcode = layouts.get(id)?.opcode ?? 'unknown';
    if (opcode === 'operator') return this.readOperator(ref, type, id === api.ExpressionIds.Unary);
    if (opcode === 'load' || opcode === 'store') return this.readAccess(ref, type, opcode);
    if (opcode === 'unknown') return this.readUnknown(ref, type, id);
    const isConditional = opcode === 'br' && api.Break.getCondition(ref) !== 0;
    const instruction = new Instruction(isConditional ? 'br_if' : opcode, type);
    if (opcode === 'local.get') instruction.local = api.LocalGet.getIndex(ref);
    else if (opcode === 'local.set') instruction.local = api.LocalSet.getIndex(ref);
    else if (opcode === 'const') instruction.constant = this.readConstant(ref, type);
    else if (opcode === 'global.get') instruction.name = api.GlobalGet.getName(ref);
    else if (opcode === 'block') instruction.name = api.Block.getName(ref);
    else if (opcode === 'loop') instruction.name = api.Loop.getName(ref);
    else if (opcode === 'br') instruction.targets = [this.target(api.Break.getName(ref))];
    else if (opcode === 'br_table') instruction.targets = this.readTable(ref);
    return instruction;
  }

  private target(name: string): Instruction {
    const target = this.labels.get(name);
    if (target !== undefined) return target;
    throw new UnknownControlFlowError(`it branches to $${name}, which does not enclose the branch`);
  }

  private readTable(ref: Ref): Instruction[] {
    const { Switch } = this.host.api;
    return [...new Set(Switch.getNames(ref)).add(Switch.getDefaultName(ref))].map((name) =>
      this.target(name),
    );
  }

  /** A vector reads as NaN, which is opaque too. */
  private readConstant(ref: Ref, type: Ref): number | bigint {
    const { api } = this.host;
    if (type === api.i32) return api.Const.getValueI32(ref);
    if (type === api.i64) return api.Const.getValueI64(ref);
    if (type === api.f32) return api.Const.getValueF32(ref);
    return type === api.f64 ? api.Const.getValueF64(ref) : Number.NaN;
  }

  private readOperator(ref: Ref, type: Ref, isUnary: boolean): Instruction {
    const { api, operators } = this.host;
    const operator = isUnary
      ? operators.unary.get(api.Unary.getOp(ref))
      : operators.binary.get(api.Binary.getOp(ref));
    const instruction = new Instruction(operator === undefined ? 'barrier' : 'operator', type);
    instruction.operator = operator;
    return instruction;
  }

  private readAccess(ref: Ref, type: Ref, opcode: 'load' | 'store'): Instruction {
    const { api, memory } = this.host;
    const getters = opcode === 'load' ? api.Load : api.Store;
    const size = getters.getBytes(ref);
    // An access to a half-precision float converts it.
    const converts = size === 2 && (opcode === 'load' ? type : api.Store.getValueType(ref)) === api.f32;
    const isPlain = memory !== undefined && !getters.isAtomic(ref) && !converts;
    const instruction = new Instruction(isPlain ? opcode : 'barrier', type);
    instruction.size = size;
    instruction.offset = getters.getOffset(ref) >>> 0;
    instruction.signed = opcode === 'load' && api.Load.isSigned(ref);
    return instruction;
  }

  private readUnknown(ref: Ref, type: Ref, id: number): Instruction {
    const { api, module } = this.host;
    if (id === api.ExpressionIds.Try || id === api._BinaryenTryTableId()) {
      throw new UnknownControlFlowError('it catches exceptions');
    }
    const effects = api.getSideEffects(ref, module);
    if (effects & api.SideEffects.Branches) {
      throw new UnknownControlFlowError('it branches from an instruction that the adapter does not know');
    }
    const instruction = new Instruction('unknown', type);
    instruction.readsLocals = (effects & api.SideEffects.ReadsLocal) !== 0;
    instruction.writesLocals = (effects & api.SideEffects.WritesLocal) !== 0;
    return instruction;
  }
}
