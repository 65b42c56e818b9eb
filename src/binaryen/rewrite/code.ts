import { Effect, isRemovable } from '../analysis/notes.js';
import type { Ref } from '../ir/api.js';
import { isSequence } from '../ir/body.js';
import { encodedSize } from '../ir/encoding.js';
import type { Host } from '../ir/host.js';
import { Instruction, walk } from '../ir/instruction.js';

export function getLocal(local: number, type: Ref): Instruction {
  const get = new Instruction('local.get', type);
  get.local = local;
  return get;
}

/** A `local.tee`, or a `local.set` if the type is `none`. */
export function setLocal(local: number, value: Instruction, type: Ref): Instruction {
  const set = new Instruction('local.set', type, [value]);
  set.local = local;
  return set;
}

/** Instructions in a row, as one of the given type. */
export function sequence(instructions: Instruction[], type: Ref): Instruction {
  const [first] = instructions;
  return instructions.length === 1 && first?.type === type
    ? first
    : new Instruction('block', type, instructions);
}

/** Statements that have the effects and traps of an expression, in order, and do not compute its result. */
export function effectsOf({ api }: Host, expression: Instruction): Instruction[] {
  const statements: Instruction[] = [];
  walk(expression, {
    enter(part: Instruction): boolean {
      const { notes, opcode, type } = part;
      if (isRemovable(notes?.effects ?? Effect.other)) return false;
      if (isRemovable(notes?.ownEffects ?? Effect.other)) return true;
      if (type === api.none) statements.push(part);
      else if (opcode === 'local.set') statements.push(setLocal(part.local, part.child(0), api.none));
      else statements.push(new Instruction('drop', api.none, [part]));
      return false;
    },
  });
  return statements;
}

/** Whether new code, with `extraBytes`, has no more bytes and no more operations than the old, and less of one. */
export function isSmaller(
  host: Host,
  code: readonly Instruction[],
  old: readonly Instruction[],
  extraBytes: number = 0,
): boolean {
  const [after, before] = [measure(host, code), measure(host, old)];
  const savedBytes = before.bytes - after.bytes - extraBytes;
  const savedOperations = before.operations - after.operations;
  return savedBytes >= 0 && savedOperations >= 0 && savedBytes + savedOperations > 0;
}

function measure(host: Host, code: readonly Instruction[]): { bytes: number; operations: number } {
  const size = { bytes: 0, operations: 0 };
  const pending = [...code];
  for (const instruction of pending) {
    const { notes } = instruction;
    size.bytes += notes?.bytes ?? encodedSize(host, instruction);
    size.operations += notes?.operations ?? (isSequence(instruction) ? 0 : 1);
    if (notes === undefined) for (const child of instruction.children) pending.push(child);
  }
  return size;
}
