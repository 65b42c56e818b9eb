import type { Analysis } from '../analysis/analyze.js';
import type { Notes } from '../analysis/notes.js';
import { type Definition, definitionAt, type State } from '../analysis/state.js';
import type { Value } from '../analysis/values.js';
import type { Instruction } from '../ir/instruction.js';

/** How many instructions of one site are taken apart. The rest stay whole. */
const MAX_DISSOLVED = 256;
/** How many locals outside the site are tried for a value. */
const MAX_HOLDERS = 8;

/**
 * Code that a rewrite replaces: one expression, or some statements of a block. Its arithmetic dissolves, as
 * do the tees that only this arithmetic reads. What remains are its atoms: calls, loads, other assignments
 * and so on, which must still run in their order.
 */
export class Site {
  /** The atoms of each root, in the order of evaluation. */
  readonly atoms: readonly (readonly Instruction[])[];
  /** The definitions whose tees dissolve. */
  readonly dissolved = new Set<Definition>();
  /** How many of the dissolved `local.get`s read each definition. */
  private readonly reads = new Map<Definition, number>();
  /** The plain values of the dissolved arithmetic. */
  private readonly arithmetic = new Set<Value | undefined>();
  private readonly end: State;
  private budget = MAX_DISSOLVED;

  /** The `absorbed` accesses dissolve too, because the new code has one that stands for them. */
  constructor(
    readonly analysis: Analysis,
    readonly roots: readonly Instruction[],
    private readonly absorbed: readonly Instruction[] = [],
  ) {
    this.end = roots.at(-1)?.notes?.after as State;
    // Going backwards, all the reads of a tee have been counted by the time that it is met.
    this.atoms = roots
      .toReversed()
      .map((root) => this.takeApart(root, []).reverse())
      .reverse();
  }

  /** Whether the site computes a plain value itself, so that doing without it saves an instruction. */
  computes(value: Value): boolean {
    return this.arithmetic.has(value);
  }

  /** A definition of a plain value that a local still holds at the end of the site. */
  findHolder(value: Value): Definition | undefined {
    const inside = [...this.reads.keys()].filter((definition) => definition.value.plain === value);
    const outside = this.analysis.flow.holders.get(value)?.slice(0, MAX_HOLDERS) ?? [];
    return [...inside, ...outside].find(
      (definition) => this.currentDefinition(definition.local) === definition,
    );
  }

  private currentDefinition(local: number): Definition | undefined {
    let definition = definitionAt(this.end, local);
    for (let steps = 0; definition?.removed || (definition && this.dissolved.has(definition)); steps++) {
      if (steps === MAX_DISSOLVED) return undefined;
      definition = definition.overwrote;
    }
    return definition;
  }

  private takeApart(instruction: Instruction, atoms: Instruction[]): Instruction[] {
    const { notes, children } = instruction;
    if (this.dissolve(instruction)) {
      if (notes?.definition === undefined) this.arithmetic.add(notes?.value?.plain);
      for (const child of children.toReversed()) this.takeApart(child, atoms);
    } else atoms.push(instruction);
    return atoms;
  }

  private dissolve(instruction: Instruction): boolean {
    const { opcode, operator } = instruction;
    const { value, definition } = instruction.notes as Notes;
    const { values, flow } = this.analysis;
    if (this.absorbed.includes(instruction)) return true;
    if (this.budget-- <= 0 || value === undefined || value.kind === 'other') return false;
    if (operator !== undefined)
      return !operator.through && values.supports(operator.op, operator.operandKind);
    if (definition === undefined) return opcode === 'select' || (opcode === 'const' && value.op === 'const');
    const reads = this.reads.get(definition) ?? 0;
    if (opcode === 'local.get') {
      this.reads.set(definition, reads + 1);
      return true;
    }
    if (flow.hidesReads || definition.escapes || definition.reads > reads) return false;
    this.dissolved.add(definition);
    return true;
  }
}
