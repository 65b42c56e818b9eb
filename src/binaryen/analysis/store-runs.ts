import type { Access } from '../../mem-pointer/index.js';
import type { Instruction } from '../ir/instruction.js';
import { valueAt } from './evaluator.js';
import { Effect } from './notes.js';
import type { State } from './state.js';
import type { Value } from './values.js';

/** The place in memory of a load or a store that finishes. */
export function accessOf(instruction: Instruction): Access<Value> {
  const { size, offset, notes } = instruction;
  return { address: valueAt(notes?.after as State, instruction.child(0)), size, offset };
}

/**
 * The stretches of a block that hold two or more stores, and between them only loads, arithmetic and
 * assignments to locals. Each is a list of positions.
 */
export function findStoreRuns({ children }: Instruction): number[][] {
  const runs: number[][] = [];
  let [run, stores]: [number[], number] = [[], 0];
  for (let position = 0; position <= children.length; position++) {
    const statement = children[position];
    if (statement !== undefined && isStraight(statement)) {
      run.push(position);
      if (statement.opcode === 'store') stores++;
    } else if (run.length > 0) {
      if (stores > 1) runs.push(run);
      [run, stores] = [[], 0];
    }
  }
  return runs;
}

function isStraight(statement: Instruction): boolean {
  const { opcode, notes, children } = statement;
  if (notes?.after === undefined) return false;
  return opcode === 'store' ? children.every(isStraight) : (notes.effects & Effect.other) === 0;
}
