import { type Instruction, walk } from '../ir/instruction.js';

/** Where more locals than this would need a phi at one place, all are forgotten. This keeps the time linear. */
export const MAX_PHIS = 256;

/** What a loop may write. */
export class Writes {
  /** Undefined for any local. */
  locals: Set<number> | undefined = new Set();
  memory = false;
  globals = false;

  addInstruction(instruction: Instruction): void {
    this.memory ||= writesMemory(instruction);
    this.globals ||= writesGlobals(instruction);
    if (instruction.writesLocals) this.locals = undefined;
    if (instruction.opcode === 'local.set') this.addLocal(instruction.local);
  }

  addLoop({ locals, memory, globals }: Writes): void {
    this.memory ||= memory;
    this.globals ||= globals;
    if (locals === undefined) this.locals = undefined;
    else for (const local of locals) this.addLocal(local);
  }

  private addLocal(local: number): void {
    if (this.locals !== undefined && this.locals.add(local).size > MAX_PHIS) this.locals = undefined;
  }
}

export function writesMemory({ opcode }: Instruction): boolean {
  return opcode === 'store' || opcode === 'barrier' || opcode === 'unknown';
}

export function writesGlobals({ opcode }: Instruction): boolean {
  return opcode === 'global.set' || opcode === 'barrier' || opcode === 'unknown';
}

/** What each loop of a function may write. */
export function findLoopWrites(root: Instruction): Map<Instruction, Writes> {
  const byLoop = new Map<Instruction, Writes>();
  const open: Writes[] = [];
  walk(root, {
    enter(instruction: Instruction): boolean {
      if (instruction.opcode === 'loop') open.push(new Writes());
      return true;
    },
    leave(instruction: Instruction): void {
      if (instruction.opcode === 'loop') {
        const writes = open.pop() as Writes;
        byLoop.set(instruction, writes);
        open.at(-1)?.addLoop(writes);
      } else open.at(-1)?.addInstruction(instruction);
    },
  });
  return byLoop;
}
