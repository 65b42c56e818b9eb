import { IntType } from '../../type/index.js';
import type { Host } from '../ir/host.js';
import type { Instruction } from '../ir/instruction.js';
import type { Operator } from '../ir/operators.js';
import type { Flow } from './flow.js';
import { writesGlobals, writesMemory } from './loop-writes.js';
import { Effect, type Notes } from './notes.js';
import { type State, withDefinition } from './state.js';
import type { Value, Values } from './values.js';

/** The result of an instruction that finishes, with the facts known at some later point. */
export function valueAt(state: State, instruction: Instruction): Value {
  return state.scope.refine(instruction.notes?.value as Value);
}

/** Gives values and effects to the instructions that do not branch. */
export class Evaluator {
  /** Loads and reads of globals, by all that their results depend on. */
  private readonly reads = new Map<string, Value>();

  constructor(
    private readonly host: Host,
    private readonly values: Values,
    private readonly flow: Flow,
  ) {}

  /** Fills in the notes, given the state after the children. Returns the state after the instruction. */
  evaluate(instruction: Instruction, notes: Notes, state: State): State {
    const { opcode, operator, local, type } = instruction;
    const { host, values, flow } = this;
    if (opcode === 'local.get') {
      notes.definition = flow.read(state, local);
      notes.value = notes.definition.value;
    } else if (opcode === 'const') notes.value = values.makeConstant(host.kindOf(type), instruction.constant);
    else if (operator !== undefined) this.evaluateOperator(instruction, operator, notes, state);
    else if (opcode === 'local.set') return this.evaluateSet(instruction, notes, state);
    else if (opcode === 'load') this.evaluateLoad(instruction, notes, state);
    else if (opcode === 'select') notes.value = this.evaluateSelect(instruction, state);
    else if (opcode === 'global.get') {
      notes.value = this.read(`${state.globalsVersion} $${instruction.name}`, instruction);
    } else if (opcode !== 'drop' && opcode !== 'nop') return this.evaluateWrite(instruction, notes, state);
    return state;
  }

  private evaluateOperator(instruction: Instruction, operator: Operator, notes: Notes, state: State): void {
    const { op, kind, reversed, through, mayTrap } = operator;
    const { values } = this;
    let inputs = instruction.children.map((child) => valueAt(state, child));
    if (reversed) inputs.reverse();
    if (through !== undefined) inputs = [values.make('trunc', through, inputs)];
    notes.value = op === 'opaque' ? values.makeFresh(op, kind, 'bits') : values.make(op, kind, inputs);
    if (mayTrap && !this.host.trapsNeverHappen && !hasSafeDivisor(inputs)) notes.ownEffects = Effect.other;
  }

  private evaluateSelect(instruction: Instruction, state: State): Value {
    const kind = this.host.kindOf(instruction.type);
    if (kind === 'other') return this.values.makeFresh('opaque', kind, 'select');
    const arms = [valueAt(state, instruction.child(0)), valueAt(state, instruction.child(1))];
    let condition = valueAt(state, instruction.child(2));
    // Binaryen turns the `x < 1` of an unsigned min or max into a test for zero. This turns it back.
    if (condition.op === 'eqz' && arms.includes(condition.input(0))) {
      const one = this.values.makeConstant(kind, 1);
      if (arms.includes(one)) condition = this.values.make('ult', 'i32', [condition.input(0), one]);
    }
    return this.values.make('select', kind, [condition, ...arms]);
  }

  private evaluateSet(instruction: Instruction, notes: Notes, state: State): State {
    const value = valueAt(state, instruction.child(0));
    notes.definition = this.flow.define(state, instruction.local, value);
    notes.ownEffects = Effect.writesLocal;
    if (instruction.type !== this.host.api.none) notes.value = value;
    return { ...state, locals: withDefinition(state.locals, notes.definition) };
  }

  private evaluateLoad(load: Instruction, notes: Notes, state: State): void {
    const { offset, size, signed, type } = load;
    const address = valueAt(state, load.child(0)).plain;
    notes.value = this.read(`${state.memoryVersion} ${address.id} ${offset} ${size} ${signed} ${type}`, load);
    notes.mayTrap = this.mayTrap(load, state);
    notes.ownEffects = Effect.readsMemory | (notes.mayTrap ? Effect.loadTrap : Effect.none);
  }

  private evaluateWrite(instruction: Instruction, notes: Notes, state: State): State {
    const { host, flow } = this;
    notes.ownEffects = Effect.other;
    if (instruction.opcode === 'store') notes.mayTrap = this.mayTrap(instruction, state);
    const hasResult = instruction.type !== host.api.none && instruction.type !== host.api.unreachable;
    if (hasResult) notes.value = this.makeResult(instruction, 'result');
    if (instruction.readsLocals) flow.hidesReads = true;
    const memoryVersion = writesMemory(instruction) ? flow.newVersion() : state.memoryVersion;
    const globalsVersion = writesGlobals(instruction) ? flow.newVersion() : state.globalsVersion;
    const after = { ...state, memoryVersion, globalsVersion };
    if (!instruction.writesLocals) return after;
    notes.ownEffects |= Effect.writesLocal;
    return flow.forgetLocals(after);
  }

  private mayTrap(access: Instruction, state: State): boolean {
    const { trapsNeverHappen, memory } = this.host;
    if (trapsNeverHappen) return false;
    const address = valueAt(state, access.child(0));
    const end = access.offset + access.size;
    if (address.op === 'const' && (Number(address.constant) >>> 0) + end <= (memory?.leastSize ?? 0))
      return false;
    return !state.scope.reach(address, end);
  }

  private read(key: string, instruction: Instruction): Value {
    const known = this.reads.get(key);
    if (known !== undefined) return known;
    const value = this.makeResult(instruction, instruction.opcode === 'load' ? 'load' : 'global');
    this.reads.set(key, value);
    return value;
  }

  /** An opaque value, with the range of a narrow load where it is one. */
  private makeResult({ type, size, signed }: Instruction, source: string): Value {
    const kind = this.host.kindOf(type);
    const value = this.values.makeFresh('opaque', kind, source);
    if (size > 0 && ((kind === 'i32' && size < 4) || (kind === 'i64' && size < 8))) {
      const count = 2 ** (8 * size);
      value.type = signed
        ? IntType.range(kind, -count / 2, count / 2 - 1)
        : IntType.range(kind, 0, count - 1);
    }
    return value;
  }
}

/** A division traps only on a divisor of 0 or -1. */
function hasSafeDivisor([, divisor]: readonly Value[]): boolean {
  return divisor?.op === 'const' && (divisor.constant > 0 || divisor.constant < -1);
}
