import { isSequence } from './body.js';
import type { Host } from './host.js';
import type { Instruction } from './instruction.js';

/** The bytes of an instruction in the binary format, without its children. Exact for all that rewrites build. */
export function encodedSize(host: Host, instruction: Instruction): number {
  const { opcode, local, offset, constant, type } = instruction;
  if (opcode === 'local.get' || opcode === 'local.set') return 1 + unsignedSize(local);
  if (opcode === 'load' || opcode === 'store') return 2 + unsignedSize(offset);
  if (opcode === 'br' || opcode === 'br_if' || opcode === 'global.get') return 2;
  if (opcode !== 'const') return isSequence(instruction) ? 0 : 1;
  const kind = host.kindOf(type);
  if (kind === 'i32' || kind === 'i64') return 1 + signedSize(constant);
  return kind === 'f32' ? 5 : 9;
}

function unsignedSize(value: number): number {
  return Math.ceil((32 - Math.clz32(value | 1)) / 7);
}

function signedSize(value: number | bigint): number {
  let size = 1;
  for (let limit = 64; value >= limit || value < -limit; limit *= 128) size++;
  return size;
}
