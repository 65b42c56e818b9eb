import { type Body, isSequence } from '../ir/body.js';
import { encodedSize } from '../ir/encoding.js';
import { type Instruction, type Visitor, walk } from '../ir/instruction.js';
import { Evaluator, valueAt } from './evaluator.js';
import { type Edge, Flow } from './flow.js';
import { findLoopWrites, type Writes } from './loop-writes.js';
import { Effect, Notes } from './notes.js';
import { Scope } from './scope.js';
import type { State } from './state.js';
import { type Value, Values } from './values.js';

/** A function whose instructions have their {@link Notes}. */
export interface Analysis {
  readonly body: Body;
  readonly values: Values;
  readonly flow: Flow;
  /** The outermost instructions that no path reaches. What is under them may have stale notes. */
  readonly unreached: Set<Instruction>;
}

/** Numbers the values of a function in one pass, which structured control flow allows. */
export function analyze(body: Body): Analysis {
  const values = new Values(body.host.operators);
  const analysis = { body, values, flow: new Flow(body, values), unreached: new Set<Instruction>() };
  walk(body.root, new Analyzer(analysis));
  analysis.flow.markEscapes();
  return analysis;
}

class Analyzer implements Visitor {
  /** Undefined in code that no path reaches. */
  private state: State | undefined;
  private readonly evaluator: Evaluator;
  private readonly loopWrites: ReadonlyMap<Instruction, Writes>;
  /** The edges seen so far into the ends of open blocks and ifs, and into the starts of open loops. */
  private readonly edges = new Map<Instruction, Edge[]>();
  /** The state at the start of each open loop, and on the false edge of each open if. */
  private readonly saved = new Map<Instruction, State>();

  constructor(private readonly analysis: Analysis) {
    const { body, values, flow } = analysis;
    this.state = flow.entry;
    this.evaluator = new Evaluator(body.host, values, flow);
    this.loopWrites = findLoopWrites(body.root);
  }

  enter(instruction: Instruction): boolean {
    const { state } = this;
    const changed = instruction.notes === undefined || instruction.notes.edited;
    instruction.notes = undefined;
    if (state === undefined) {
      this.analysis.unreached.add(instruction);
      return false;
    }
    instruction.notes = new Notes(changed);
    if (instruction.opcode === 'loop') {
      this.addEdge(instruction, state, undefined);
      this.state = this.analysis.flow.openLoop(state, this.loopWrites.get(instruction) as Writes);
      this.saved.set(instruction, this.state);
    }
    return true;
  }

  beforeChild(parent: Instruction, position: number): void {
    if (parent.opcode !== 'if' || position === 0) return;
    if (position === 2) this.switchToFalseEdge(parent);
    else if (this.state !== undefined) {
      this.saved.set(parent, this.branch(this.state, parent.child(0), false));
      this.state = this.branch(this.state, parent.child(0), true);
    }
  }

  leave(instruction: Instruction): void {
    const { opcode, type } = instruction;
    const notes = instruction.notes as Notes;
    if (opcode === 'block' || opcode === 'if') this.leaveBlock(instruction, notes);
    else if (opcode === 'loop') this.leaveLoop(instruction, notes);
    else if (this.state === undefined) notes.ownEffects = Effect.other;
    else if (instruction.targets.length > 0) this.leaveBranch(instruction, notes, this.state);
    else this.state = this.evaluator.evaluate(instruction, notes, this.state);
    if (type === this.analysis.body.host.api.unreachable) this.state = undefined;
    notes.after = this.state;
    this.addUp(instruction, notes);
  }

  private leaveBlock(block: Instruction, notes: Notes): void {
    if (block.opcode === 'if' && block.children.length === 2) this.switchToFalseEdge(block);
    this.saved.delete(block);
    if (isSequence(block)) {
      notes.value = block.children.at(-1)?.notes?.value;
      return;
    }
    notes.ownEffects = Effect.other;
    if (this.state !== undefined) this.addEdge(block, this.state, block.children.at(-1));
    const edges = this.takeEdges(block);
    const { flow } = this.analysis;
    this.state = edges.length > 1 ? flow.join(edges) : edges[0]?.state;
    const results = new Set(edges.map(({ value }) => value));
    if (results.size === 0 || results.has(undefined)) return;
    notes.value = edges.length > 1 ? flow.choose([...results] as Value[], 'result') : edges[0]?.value;
  }

  private switchToFalseEdge(conditional: Instruction): void {
    if (this.state !== undefined) this.addEdge(conditional, this.state, conditional.child(1));
    this.state = this.saved.get(conditional);
  }

  private leaveLoop(loop: Instruction, notes: Notes): void {
    const [start, writes] = [this.saved.get(loop) as State, this.loopWrites.get(loop) as Writes];
    this.analysis.flow.closeLoop(start, writes, this.takeEdges(loop));
    this.saved.delete(loop);
    notes.ownEffects = Effect.other;
    notes.value = loop.child(0).notes?.value;
  }

  private leaveBranch(branch: Instruction, notes: Notes, state: State): void {
    const { opcode, children, targets } = branch;
    const carried = children.length > (opcode === 'br' ? 0 : 1) ? children[0] : undefined;
    notes.ownEffects = Effect.other;
    if (opcode === 'br_if') {
      this.addEdge(targets[0] as Instruction, this.branch(state, branch.child(-1), true), carried);
      this.state = this.branch(state, branch.child(-1), false);
      notes.value = carried?.notes?.value;
    } else {
      for (const target of targets)
        this.addEdge(target, { ...state, scope: new Scope(state.scope) }, carried);
    }
  }

  private branch(state: State, condition: Instruction, holds: boolean): State {
    return { ...state, scope: state.scope.branch(this.analysis.values, valueAt(state, condition), holds) };
  }

  private addEdge(target: Instruction, state: State, result: Instruction | undefined): void {
    const value = result?.notes?.value;
    const edges = this.edges.get(target) ?? [];
    if (edges.length === 0) this.edges.set(target, edges);
    edges.push({ state, value: value && state.scope.refine(value) });
  }

  private takeEdges(target: Instruction): Edge[] {
    const edges = this.edges.get(target) ?? [];
    this.edges.delete(target);
    return edges;
  }

  private addUp(instruction: Instruction, notes: Notes): void {
    notes.effects = notes.ownEffects;
    notes.bytes = encodedSize(this.analysis.body.host, instruction);
    notes.operations = isSequence(instruction) ? 0 : 1;
    for (const child of instruction.children) {
      notes.effects |= child.notes?.effects ?? Effect.other;
      notes.changed ||= child.notes?.changed === true;
      notes.bytes += child.notes?.bytes ?? 0;
      notes.operations += child.notes?.operations ?? 0;
    }
  }
}
