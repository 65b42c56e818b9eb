import { Effect } from '../analysis/notes.js';
import type { Definition } from '../analysis/state.js';
import type { Value } from '../analysis/values.js';
import type { Ref } from '../ir/api.js';
import type { Host } from '../ir/host.js';
import { Instruction } from '../ir/instruction.js';
import { isNumberKind } from '../ir/operators.js';
import { effectsOf, getLocal, isSmaller, sequence, setLocal } from './code.js';
import type { Site } from './site.js';

/** How many values one rewrite may compute. */
const MAX_VALUES = 256;
/** The most that declaring a local adds to a function. */
const BYTES_PER_LOCAL = 2;

/** A place among the children of a new instruction. */
type Slot = readonly [parent: Instruction, position: number];

/** A load or a store to emit. */
export interface NewAccess {
  readonly address: Value;
  readonly size: number;
  readonly offset?: number | bigint | undefined;
  readonly signed?: boolean;
  /** What is stored, or the result of the load. */
  readonly value: Value;
}

/**
 * Writes the code that replaces a site: first what its atoms must do, then one new expression. That takes
 * its operands from constants, from locals that hold them there, and from atoms, through new locals.
 * Nothing changes unless all operands are available and the code gets smaller.
 */
export class Emitter {
  /** Plain values to compute as other, equal ones. */
  readonly substitutes = new Map<Value, Value>();
  /** Loads that the new expression must contain, by their results. Each leaves the map once it does. */
  readonly loads = new Map<Value, NewAccess>();
  private readonly host: Host;
  /** Where the new expression first computes a value, and the new local that has it from then on. */
  private readonly computed = new Map<Value, Slot | number>();
  /** The new local that keeps the result of an atom. */
  private readonly spills = new Map<Instruction, number>();
  private readonly newLocals: Ref[] = [];
  private readonly reads: Definition[] = [];
  private budget = MAX_VALUES;

  constructor(private readonly site: Site) {
    this.host = site.analysis.body.host;
  }

  /** The replacement for a site that is one expression. */
  emitValue(value: Value): Instruction | undefined {
    const result = new Instruction('block', this.site.roots[0]?.type as Ref);
    return this.append(result, value) ? this.finish(result)?.[0] : undefined;
  }

  /** The replacements for a site of stores, of which the last becomes the given one. */
  emitStore(access: NewAccess): Instruction[] | undefined {
    const { none } = this.host.api;
    const store = this.makeAccess('store', none, access);
    const isAvailable = this.append(store, access.address) && this.append(store, access.value);
    return isAvailable ? this.finish(new Instruction('block', none, [store])) : undefined;
  }

  /** Adds code for a value to the children of a new instruction. Returns whether it is available. */
  private append(parent: Instruction, { plain }: Value): boolean {
    const value = this.substitutes.get(plain)?.plain ?? plain;
    if (!isNumberKind(value.kind) || this.budget-- === 0) return false;
    const type = this.host.api[value.kind];
    const leaf = this.makeLeaf(value, type);
    const code = leaf ?? this.compute(value, type);
    if (code === undefined) return false;
    if (leaf === undefined) this.computed.set(value, [parent, parent.children.length]);
    parent.children.push(code);
    return true;
  }

  private makeLeaf(value: Value, type: Ref): Instruction | undefined {
    if (value.op === 'const')
      return Object.assign(new Instruction('const', type), { constant: value.constant });
    const local = this.findComputed(value, type) ?? this.findHeld(value) ?? this.spillAtom(value, type);
    return local === undefined ? undefined : getLocal(local, type);
  }

  private findComputed(value: Value, type: Ref): number | undefined {
    const place = this.computed.get(value);
    if (typeof place !== 'object') return place;
    const [parent, position] = place;
    const local = this.addLocal(type);
    parent.setChild(position, setLocal(local, parent.child(position), type));
    this.computed.set(value, local);
    return local;
  }

  private findHeld(value: Value): number | undefined {
    const holder = this.site.findHolder(value);
    if (holder !== undefined) this.reads.push(holder);
    return holder?.local;
  }

  private spillAtom(value: Value, type: Ref): number | undefined {
    const atom = this.site.atoms.flat().find(({ notes }) => notes?.value?.plain === value);
    if (atom !== undefined && !this.spills.has(atom)) this.spills.set(atom, this.addLocal(type));
    return atom && this.spills.get(atom);
  }

  private compute(value: Value, type: Ref): Instruction | undefined {
    const { op, kind, inputs } = value;
    const load = this.loads.get(value);
    let [code, operands] = [new Instruction('operator', type), inputs];
    if (load !== undefined) {
      this.loads.delete(value);
      [code, operands] = [this.makeAccess('load', type, load), [load.address]];
    } else if (op === 'select') {
      [code, operands] = [
        new Instruction('select', type),
        [1, 2, 0].map((position) => value.input(position)),
      ];
      if (value.input(0).kind !== 'i32') return undefined;
    } else {
      code.operator = inputs[0] && this.host.operators.find(op, inputs[0].kind, kind);
      if (code.operator === undefined || inputs.some((input) => input.kind !== inputs[0]?.kind))
        return undefined;
    }
    return operands.every((operand) => this.append(code, operand)) ? code : undefined;
  }

  private makeAccess(
    opcode: 'load' | 'store',
    type: Ref,
    { size, offset = 0, signed = false }: NewAccess,
  ): Instruction {
    return Object.assign(new Instruction(opcode, type), { size, signed, offset: Number(offset) });
  }

  private addLocal(type: Ref): number {
    return this.site.analysis.body.localTypes.length + this.newLocals.push(type) - 1;
  }

  /** Takes a block around the new expression. Returns a replacement for each root. */
  private finish(result: Instruction): Instruction[] | undefined {
    const { host, site } = this;
    if (this.loads.size > 0) return undefined;
    const statements = site.atoms.map((atoms) => atoms.flatMap((atom) => this.statementsFor(atom)));
    const last = statements.at(-1) as Instruction[];
    while (last.length > 0 && this.sink(last.at(-1) as Instruction, result)) last.pop();
    last.push(result.child(0));
    const code = site.roots.map(({ type }, index) => sequence(statements[index] as Instruction[], type));
    if (!isSmaller(host, code, site.roots, BYTES_PER_LOCAL * this.newLocals.length)) return undefined;
    site.analysis.body.localTypes.push(...this.newLocals);
    for (const definition of site.dissolved) definition.removed = true;
    for (const definition of this.reads) definition.reads++;
    return code;
  }

  private statementsFor(atom: Instruction): Instruction[] {
    const local = this.spills.get(atom);
    return local === undefined ? effectsOf(this.host, atom) : [setLocal(local, atom, this.host.api.none)];
  }

  /** Moves a `local.set` that comes right before the new expression to the first read of its local in there. */
  private sink(statement: Instruction, result: Instruction): boolean {
    if (statement.opcode !== 'local.set') return false;
    const { local } = statement;
    const value = statement.child(0);
    const slots = slotsOf(result);
    const code = slots.map(([parent, position]) => parent.child(position));
    const reads = code.filter((each) => each.opcode === 'local.get' && each.local === local && isNew(each));
    const first = code.indexOf(reads[0] as Instruction);
    if (first < 0 || !code.slice(0, first).every((earlier) => mayPrecede(earlier, value))) return false;
    const [parent, position] = slots[first] as Slot;
    const isLastLocal = local === this.site.analysis.body.localTypes.length + this.newLocals.length - 1;
    const isSpill = this.spills.get(value) === local;
    if (isSpill && isLastLocal && reads.length === 1) {
      this.newLocals.pop();
      parent.setChild(position, value);
    } else parent.setChild(position, setLocal(local, value, parent.child(position).type));
    return true;
  }
}

function isNew({ notes }: Instruction): boolean {
  return notes === undefined;
}

/** The places in a new expression, in the order of evaluation. It does not look into old instructions. */
function slotsOf(parent: Instruction): Slot[] {
  return parent.children.flatMap((child, position): Slot[] => [
    ...(isNew(child) ? slotsOf(child) : []),
    [parent, position],
  ]);
}

/** Whether an instruction that ran after `moved` may run before it instead. */
function mayPrecede(instruction: Instruction, moved: Instruction): boolean {
  if (!isNew(instruction)) return false;
  const { opcode } = instruction;
  if (opcode === 'local.get')
    return ((moved.notes?.effects ?? Effect.writesLocal) & Effect.writesLocal) === 0;
  return opcode === 'const' || opcode === 'operator' || opcode === 'select';
}
