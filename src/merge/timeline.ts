import type { Graph } from '../graph/graph.js';
import { readKind } from '../graph/read.js';
import type { Kind } from '../internal/kind.js';
import type { MemPointer, MemPointerParser } from '../mem-pointer/index.js';
import { checkRun } from './check-run.js';
import type { Load, Step, Store } from './run.js';
import type { Target } from './target.js';

/** How many steps the planner looks ahead or back from an access. */
export const WINDOW = 128;
/** Keeps places exact as numbers. It is no power of two, so that round addresses stay apart. */
const PLACES = 10n ** 15n;

/** A load or a store at its place in the run. */
export interface Entry<N> {
  readonly index: number;
  readonly step: Load<N> | Store<N>;
  readonly pointer: MemPointer<N>;
  readonly valueKind: Kind;
  /** The accesses at a fixed distance from this one, itself included. */
  group: readonly Entry<N>[];
  /**
   * Its distance from the first of its group, modulo `PLACES`. That rests on an access whose facts need not
   * hold where two others run, so it finds candidates but proves nothing.
   */
  place: number;
  /** The cache of `provedAlignmentOf`. */
  alignment: number | undefined;
  /** The cache of `canTrap`. */
  canTrap: boolean | undefined;
}

/** A checked run with its addresses parsed. Every question of the planner is about this, the original order. */
export class Timeline<N> {
  /** The entry of each step that accesses memory, at the step's index. */
  readonly entries: readonly (Entry<N> | undefined)[];
  readonly groups: readonly (readonly Entry<N>[])[];
  /** The first load that gives each result. */
  readonly loads = new Map<N, Entry<N>>();

  constructor(
    graph: Graph<N>,
    pointers: MemPointerParser<N>,
    readonly target: Target,
    readonly steps: readonly Step<N>[],
  ) {
    checkRun(graph, steps);
    const byPointer = new Map<MemPointer<N>, Entry<N>>();
    this.entries = steps.map((step, index) => {
      if (step.kind !== 'load' && step.kind !== 'store') return undefined;
      const pointer = pointers.parse(step);
      const valueKind = readKind(graph, step.value);
      const entry: Entry<N> = {
        index,
        step,
        pointer,
        valueKind,
        group: [],
        place: 0,
        alignment: undefined,
        canTrap: undefined,
      };
      byPointer.set(pointer, entry);
      if (step.kind === 'load' && !this.loads.has(step.value)) this.loads.set(step.value, entry);
      return entry;
    });
    this.groups = pointers
      .group([...byPointer.keys()])
      .map((group) => group.flatMap((pointer) => byPointer.get(pointer) ?? []));
    for (const group of this.groups) {
      for (const entry of group) {
        entry.group = group;
        entry.place = Number((group[0]?.pointer.distanceTo(entry.pointer) ?? 0n) % PLACES);
      }
    }
  }
}

/** Whether the host says that the access may trap. */
export function mayTrap<N>({ step }: Entry<N>): boolean {
  return step.mayTrap ?? true;
}

/** The greatest power of two that is proved or promised to divide the address. */
export function alignmentOf<N>(entry: Entry<N>): number {
  return Math.max(entry.step.alignment ?? 1, provedAlignmentOf(entry));
}

/** The alignment that follows from the address alone. */
export function provedAlignmentOf<N>(entry: Entry<N>): number {
  entry.alignment ??= entry.pointer.alignment;
  return entry.alignment;
}
