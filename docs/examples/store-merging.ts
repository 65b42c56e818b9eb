// Store merging on a small IR of its own. docs/store-merging.md walks through it.

import type { Op } from 'latticework/graph';
import { AccessMerger, type MergeBuilder, type MergePlan, type Step } from 'latticework/merge';

/** Every value is a 32-bit integer. */
export type Value =
  { op: 'param'; name: string } | { op: 'const'; value: number } | { op: Op; inputs: Value[] };

export type Statement =
  | { do: 'store'; bytes: number; address: Value; value: Value }
  | { do: 'check'; condition: Value; onFailure: Statement[] }
  | { do: 'call'; name: string };

const OPERATIONS: Op[] = ['add', 'lshr', 'bswap', 'ult'];

const builder: MergeBuilder<Value> = {
  op: (node) => (node.op === 'param' ? 'opaque' : node.op),
  kind: () => 'i32',
  inputs: (node) => ('inputs' in node ? node.inputs : []),
  constant: (node) => ('value' in node ? node.value : 0),
  describe: print,
  supports: (op) => OPERATIONS.includes(op),
  makeConstant: (_kind, value) => ({ op: 'const', value: Number(value) }),
  make: (op, _kind, inputs) => ({ op, inputs: [...inputs] }),
};

function toStep(statement: Statement): Step<Value> {
  if (statement.do === 'call') return { kind: 'barrier' };
  if (statement.do === 'check') return { kind: 'exit', repairable: true };
  // This language checks its accesses itself, so a store that is reached cannot trap.
  const { address, bytes: size, value } = statement;
  return { kind: 'store', address, size, value, mayTrap: false };
}

export function planBlock(block: Statement[]): MergePlan<Value> {
  const merger = new AccessMerger(builder, {
    byteOrder: 'little',
    valueKinds: ['i32'],
    unaligned: true,
    validAtBothEnds: false,
  });
  return merger.plan(block.map(toStep));
}

export function applyPlan(block: Statement[], plan: MergePlan<Value>): Statement[] {
  const result: Statement[] = [];
  for (const [index, statement] of block.entries()) {
    const { keep = true, insert = [], repairs = [] } = plan.edits[index] ?? {};
    if (statement.do === 'check') {
      const repeated = repairs.flatMap((store) => block[store] ?? []);
      result.push({ ...statement, onFailure: [...repeated, ...statement.onFailure] });
    } else if (keep) {
      result.push(statement);
    }
    for (const { address, size, value } of insert) result.push({ do: 'store', bytes: size, address, value });
  }
  return result;
}

export function print(item: Value | Statement): string {
  if ('op' in item) {
    if ('inputs' in item) return `${item.op}(${item.inputs.map(print).join(', ')})`;
    return 'name' in item ? item.name : String(item.value);
  }
  if (item.do === 'call') return `${item.name}()`;
  if (item.do === 'store') return `store${8 * item.bytes} [${print(item.address)}] = ${print(item.value)}`;
  return `unless ${print(item.condition)} { ${item.onFailure.map(print).join('; ')} }`;
}

/** Writes a tag of two bytes and then `length` in network byte order, checking for room on the way. */
export function writeHeader(): Statement[] {
  const param = (name: string): Value => ({ op: 'param', name });
  const int = (value: number): Value => ({ op: 'const', value });
  const apply = (op: Op, left: Value, right: number): Value =>
    right === 0 ? left : { op, inputs: [left, int(right)] };
  const [out, length, room] = [param('out'), param('length'), param('room')];
  const put = (at: number, value: Value): Statement => {
    return { do: 'store', bytes: 1, address: apply('add', out, at), value };
  };
  const need = (bytes: number): Statement => {
    const condition: Value = { op: 'ult', inputs: [int(bytes - 1), room] };
    return { do: 'check', condition, onFailure: [{ do: 'call', name: 'bailOut' }] };
  };
  return [
    need(1),
    put(0, int(0xca)),
    need(6),
    put(1, int(0xfe)),
    put(2, apply('lshr', length, 24)),
    put(3, apply('lshr', length, 16)),
    put(4, apply('lshr', length, 8)),
    put(5, length),
  ];
}
