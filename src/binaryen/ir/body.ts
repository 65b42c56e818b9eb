import type { Ref } from './api.js';
import type { Host } from './host.js';
import { Instruction, walk } from './instruction.js';

/** The copy of one function. */
export class Body {
  readonly name: string;
  /** A block of our own around the code, so that every instruction has a parent. */
  readonly root: Instruction;
  readonly parameterCount: number;
  /** The types of the parameters, of the other locals, and of those that rewrites have added. */
  readonly localTypes: Ref[];
  private readonly originalLocalCount: number;

  constructor(
    readonly host: Host,
    readonly func: Ref,
    code: Instruction,
  ) {
    const { api } = host;
    this.name = api.Function.getName(func);
    this.root = new Instruction('block', code.type, [code]);
    this.localTypes = api.expandType(api.Function.getParams(func));
    this.parameterCount = this.localTypes.length;
    const variableCount = api.Function.getNumVars(func);
    for (let index = 0; index < variableCount; index++)
      this.localTypes.push(api.Function.getVar(func, index));
    this.originalLocalCount = this.localTypes.length;
  }

  get addedLocals(): Ref[] {
    return this.localTypes.slice(this.originalLocalCount);
  }

  /** Lets go of the analysis, which is many times the size of the code. */
  dropNotes(): void {
    walk(this.root, {
      leave(instruction: Instruction): void {
        instruction.notes = undefined;
      },
    });
  }

  countOperations(): number {
    let count = 0;
    walk(this.root, {
      leave(instruction: Instruction): void {
        if (!isSequence(instruction)) count++;
      },
    });
    return count;
  }
}

/** Whether it is a block without a label, which leaves no trace in the binary. */
export function isSequence({ opcode, name }: Instruction): boolean {
  return opcode === 'block' && name === null;
}
