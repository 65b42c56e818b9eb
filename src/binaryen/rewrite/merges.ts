import type { Op } from '../../graph/op.js';
import type { MemPointerParser } from '../../mem-pointer/index.js';
import { AccessMerger, type Load, type MergeTarget, type Step } from '../../merge/index.js';
import type { Analysis } from '../analysis/analyze.js';
import { valueAt } from '../analysis/evaluator.js';
import { Effect, type Notes } from '../analysis/notes.js';
import type { State } from '../analysis/state.js';
import { accessOf, findStoreRuns } from '../analysis/store-runs.js';
import type { Value } from '../analysis/values.js';
import type { PlainMemory } from '../ir/host.js';
import { type Instruction, walk } from '../ir/instruction.js';
import { Emitter } from './emitter.js';
import { Site } from './site.js';

/** How many instructions an expression that combines loads may have. */
const MAX_COMBINATION = 128;
const JOINS: ReadonlySet<Op | undefined> = new Set(['or', 'add', 'xor']);
const SLICES: ReadonlySet<Op | undefined> = new Set(['lshr', 'ashr', 'rotl', 'rotr', 'trunc', 'and']);
const PLACEMENTS: ReadonlySet<Op | undefined> = new Set(['shl', 'mul', 'zext', 'sext', 'and']);

/** Makes wide accesses out of narrow ones. */
export class Merges {
  private readonly merger: AccessMerger<Value>;

  constructor(
    private readonly analysis: Analysis,
    memory: PlainMemory,
    pointers: MemPointerParser<Value>,
  ) {
    const target: MergeTarget = {
      byteOrder: 'little',
      valueKinds: ['i32', 'i64'],
      unaligned: true,
      byteSwap: 'expand',
      linearMemory: true,
      pageSize: memory.pageSize,
      validAtBothEnds: memory.validAtBothEnds,
      traps: analysis.body.host.trapsNeverHappen ? 'fatal' : 'alike',
    };
    this.merger = new AccessMerger(analysis.values, target, pointers);
  }

  /** Merges stores among the statements of a block. Returns how many wide stores it made. */
  mergeStores(block: Instruction): number {
    return findStoreRuns(block).reduce((count, run) => count + this.mergeRun(block, run), 0);
  }

  /** The replacement for an expression that puts narrow loads together. */
  mergeLoads(expression: Instruction): Instruction | undefined {
    const { value, effects, operations } = expression.notes as Notes;
    // With nothing visible in between, it does not matter which of the loads traps, or when.
    if (value === undefined || !JOINS.has(expression.operator?.op) || effects & Effect.other)
      return undefined;
    if (!(effects & Effect.readsMemory) || operations > MAX_COMBINATION) return undefined;
    const loads = combinedLoads(expression);
    if (loads.length < 2 || !haveNewResults(loads)) return undefined;
    // A load that an earlier one proved safe is checked all the same, so it may run first and trap in its stead.
    const mayTrap = loads.some(({ notes }) => notes?.mayTrap);
    const steps = loads.map((load) => ({ ...loadStep(load, load.notes?.value as Value, false), mayTrap }));
    const { merges } = this.merger.plan([...steps, { kind: 'use', value }]);
    if (merges.length === 0) return undefined;
    const absorbed = merges.flatMap(({ members }) => members.map((member) => loads[member] as Instruction));
    const emitter = new Emitter(new Site(this.analysis, [expression], absorbed));
    for (const { access, replacement } of merges) {
      emitter.loads.set(access.value, access);
      if (replacement !== undefined) emitter.substitutes.set(replacement[0].plain, replacement[1]);
    }
    return emitter.emitValue(value);
  }

  private mergeRun(block: Instruction, run: readonly number[]): number {
    if (!mayMerge(run.map((position) => block.child(position)))) return 0;
    const steps: Step<Value>[] = [];
    const positions: number[] = [];
    for (const position of run) {
      this.addSteps(block.child(position), steps);
      while (positions.length < steps.length) positions.push(position);
    }
    let count = 0;
    for (const { members, access } of this.merger.plan(steps).merges) {
      if (access.kind !== 'store') continue;
      const places = members.map((member) => positions[member] as number);
      const stores = places.map((position) => block.child(position));
      const code = new Emitter(new Site(this.analysis, stores, stores)).emitStore(access);
      if (code === undefined) continue;
      for (const [index, position] of places.entries()) block.setChild(position, code[index] as Instruction);
      count++;
    }
    return count;
  }

  /** A statement's loads, and then its store. The loads are only obstacles, so their results are kept secret. */
  private addSteps(statement: Instruction, steps: Step<Value>[]): void {
    const { values } = this.analysis;
    walk(statement, {
      enter: ({ notes }: Instruction): boolean => ((notes as Notes).effects & Effect.readsMemory) !== 0,
      leave(part: Instruction): void {
        if (part.opcode !== 'load') return;
        steps.push(loadStep(part, values.makeLoad(part.notes?.value?.kind ?? 'other'), true));
      },
    });
    if (statement.opcode !== 'store') return;
    const { after, mayTrap } = statement.notes as Notes;
    const value = valueAt(after as State, statement.child(1));
    steps.push({ kind: 'store', ...accessOf(statement), value, mayTrap });
  }
}

/** Whether narrow stores that may be neighbours have values that may be parts of one. It spares the merger. */
function mayMerge(statements: readonly Instruction[]): boolean {
  const stores = statements.filter(({ opcode, size }) => opcode === 'store' && size < 8);
  const constants = stores.filter((store) => operandOf(store, 1).op === 'const');
  const hasSlice = stores.some((store) => SLICES.has(operandOf(store, 1).op));
  return mayHaveNeighbours(hasSlice ? stores : constants);
}

/** Stores at one address are neighbours by their offsets. Of other addresses we cannot tell. */
function mayHaveNeighbours(stores: readonly Instruction[]): boolean {
  if (new Set(stores.map((store) => operandOf(store, 0))).size > 1) return true;
  const sorted = stores.toSorted((a, b) => a.offset - b.offset);
  return sorted.some(({ offset, size }, index) => (sorted[index + 1]?.offset ?? Infinity) <= offset + size);
}

function operandOf(store: Instruction, position: number): Value {
  return valueAt(store.notes?.after as State, store.child(position)).plain;
}

function loadStep(load: Instruction, value: Value, usedElsewhere: boolean): Load<Value> {
  const { mayTrap } = load.notes as Notes;
  return { kind: 'load', ...accessOf(load), value, signed: load.signed, mayTrap, usedElsewhere };
}

/** The loads that an expression shifts and joins, in order. None if it shifts nothing. */
function combinedLoads(expression: Instruction): Instruction[] {
  const loads: Instruction[] = [];
  let shifts = false;
  walk(expression, {
    enter(part: Instruction): boolean {
      const op = part.operator?.op;
      if (part.opcode === 'load' && part.size < 8) loads.push(part);
      shifts ||= op === 'shl' || op === 'mul';
      return JOINS.has(op) || PLACEMENTS.has(op) || part.opcode === 'local.set';
    },
  });
  return shifts ? loads : [];
}

/** The merger wants results that no earlier step uses, which a repeated load may break. Operands have lower ids. */
function haveNewResults(loads: readonly Instruction[]): boolean {
  let newest = -1;
  return loads.every((load) => {
    const { id } = (load.notes as Notes).value as Value;
    const isNew = id > Math.max(newest, accessOf(load).address.id);
    newest = id;
    return isNew;
  });
}
