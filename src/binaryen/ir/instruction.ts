import type { Notes } from '../analysis/notes.js';
import type { Ref } from './api.js';
import type { Operator } from './operators.js';

/**
 * What we tell apart. A `barrier` may do anything to memory and globals, and shows its operands.
 * An `unknown` instruction does not show them either, so it may also read and write locals.
 */
export type Opcode =
  | ('block' | 'loop' | 'if' | 'br' | 'br_if' | 'br_table')
  | ('local.get' | 'local.set' | 'global.get' | 'global.set' | 'load' | 'store')
  | ('const' | 'operator' | 'select' | 'drop' | 'nop' | 'barrier' | 'unknown');

const NO_TARGETS: readonly Instruction[] = [];

/** A copy of a Binaryen expression. Rewrites edit the copies, so that a failure leaves the module alone. */
export class Instruction {
  /** Its handle, or 0 while it exists only here. */
  ref: Ref = 0;
  /** Whether it has other children than its handle has. */
  edited = false;
  /** The label of a block or a loop, or the name of a global. */
  name: string | null = null;
  /** Where a branch may go. */
  targets = NO_TARGETS;
  /** The index of a local. */
  local = 0;
  operator: Operator | undefined = undefined;
  constant: number | bigint = 0;
  /** The size of an access. */
  size = 0;
  offset = 0;
  signed = false;
  /** For an unknown instruction: whether it reads or writes locals out of our sight. */
  readsLocals = false;
  writesLocals = false;
  /** What the analysis found. Undefined for new instructions and for those that no path reaches. */
  notes: Notes | undefined = undefined;

  /** The children are in the order of their evaluation. */
  constructor(
    readonly opcode: Opcode,
    readonly type: Ref,
    readonly children: Instruction[] = [],
  ) {}

  /** A child that must exist. */
  child(position: number): Instruction {
    return this.children.at(position) as Instruction;
  }

  setChild(position: number, child: Instruction): void {
    this.children[position] = child;
    this.edited = true;
    if (this.notes !== undefined) this.notes.edited = true;
  }
}

export interface Visitor {
  /** Returns false to skip the instruction and all under it. */
  enter?(instruction: Instruction): boolean;
  /** May replace the child before it is entered. */
  beforeChild?(parent: Instruction, position: number): void;
  leave?(instruction: Instruction): void;
}

/** Visits a tree of any depth in the order of evaluation. */
export function walk(root: Instruction, visitor: Visitor): void {
  if (visitor.enter?.(root) === false) return;
  const path = [root];
  const positions = [0];
  while (path.length > 0) {
    const top = path.length - 1;
    const [parent, position] = [path[top] as Instruction, positions[top] as number];
    if (position === parent.children.length) {
      path.pop();
      positions.pop();
      visitor.leave?.(parent);
      continue;
    }
    positions[top] = position + 1;
    visitor.beforeChild?.(parent, position);
    const child = parent.children[position] as Instruction;
    if (visitor.enter?.(child) === false) continue;
    path.push(child);
    positions.push(0);
  }
}
