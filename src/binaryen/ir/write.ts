import type { Ref } from './api.js';
import type { Body } from './body.js';
import type { Host } from './host.js';
import { type Instruction, walk } from './instruction.js';

/** Brings the module up to date with edited copies. Nothing in it changes until all new expressions exist. */
export function writeBodies(host: Host, bodies: readonly Body[]): void {
  const { api, layouts } = host;
  const edited: Instruction[] = [];
  for (const { root } of bodies) {
    walk(root.child(0), {
      leave(instruction: Instruction): void {
        if (instruction.ref === 0) instruction.ref = create(host, instruction);
        else if (instruction.edited) edited.push(instruction);
      },
    });
  }
  for (const { ref, children } of edited)
    layouts.get(api.getExpressionId(ref))?.setChildren(ref, refsOf(children));
  for (const { func, root, addedLocals } of bodies) {
    for (const type of addedLocals) api._BinaryenFunctionAddVar(func, type);
    api.Function.setBody(func, root.child(0).ref);
  }
}

function refsOf(instructions: readonly Instruction[]): Ref[] {
  return instructions.map(({ ref }) => ref);
}

/** A wide access promises no alignment. */
const UNALIGNED = 1;

function create(host: Host, instruction: Instruction): Ref {
  const { api, module } = host;
  const { opcode, type, local, size, offset, operator, targets } = instruction;
  const children = refsOf(instruction.children);
  const [first = 0, second = 0, third = 0] = children;
  if (operator !== undefined) {
    if (second === 0) return api._BinaryenUnary(module.ptr, operator.code, first);
    return api._BinaryenBinary(module.ptr, operator.code, first, second);
  }
  if (opcode === 'const') return createConstant(host, instruction);
  if (opcode === 'block') return createSequence(host, children, type);
  if (opcode === 'select') return module.select(third, first, second);
  if (opcode === 'drop') return module.drop(first);
  if (opcode === 'br') return module.br(targets[0]?.name as string, 0, first);
  if (opcode === 'local.get') return module.local.get(local, type);
  if (opcode === 'local.set') {
    return type === api.none ? module.local.set(local, first) : module.local.tee(local, first, type);
  }
  if (opcode === 'load') {
    return api._BinaryenLoad(module.ptr, size, instruction.signed, offset, UNALIGNED, type, first, 0);
  }
  return api._BinaryenStore(module.ptr, size, offset, UNALIGNED, first, second, instruction.child(1).type, 0);
}

function createConstant({ api, module }: Host, { type, constant }: Instruction): Ref {
  if (type === api.i64) return module.i64.const(BigInt(constant));
  const builder = type === api.i32 ? module.i32 : type === api.f32 ? module.f32 : module.f64;
  return builder.const(Number(constant));
}

/** A block may keep a wider type than Binaryen would infer, and then its ancestors need no new types. */
function createSequence({ api, module }: Host, children: readonly Ref[], type: Ref): Ref {
  const block = module.block(null, children, type);
  api.Expression.setType(block, type);
  return block;
}
