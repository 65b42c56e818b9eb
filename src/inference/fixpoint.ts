import { EMPTY, type Type } from '../type/type.js';
import { fullType } from './full-type.js';
import type { Cycle, Term } from './term.js';
import { computeType } from './term-type.js';
import { inBoth, inEither } from './transfer/any-kinds.js';
import { transferUnchecked } from './transfer/index.js';
import { Widening } from './widening.js';

/** Each phase may do the work of this many full rounds, and this much more for the sake of small loops. */
const ROUNDS = 64;
const SPARE_WORK = 50_000;
/** Passing a turn in which nothing is to do, as a share of evaluating one input. */
const WORK_OF_IDLE_TURN = 1 / 32;
/** How often narrowing may shrink one loop head, and once more for each head of the cycle. */
const NARROWINGS = 8;

/** The state of one term while its cycle is being solved. */
class Member<N> {
  type: Type = EMPTY;
  /** A type that is known to hold every value. */
  ceiling: Type;
  widenings = 0;
  narrowings = 0;
  isQueued = false;
  /** The members that have looked at the type since it last changed. */
  readonly readers: Member<N>[] = [];

  constructor(
    readonly term: Term<N>,
    readonly turn: number,
    /** For a loop head, the inputs that come from before the loop. */
    readonly entries: readonly Term<N>[] | undefined,
  ) {
    this.ceiling = term.declared ?? fullType(term.kind);
  }
}

/** The types of the members of a cycle whose operands are known. */
export function solveCycle<N>(cycle: Cycle<N>): Iterable<{ term: Term<N>; type: Type }> {
  return new Fixpoint(cycle).solve();
}

/** A loop runs from a turn of heads to the last of their inputs. Of loops that end together, the outer counts. */
function findLoops<N>({ turns }: Cycle<N>): (number | undefined)[] {
  const ends = new Map<number, number>();
  for (const [term, turn] of turns) {
    for (const input of term.inputs) {
      const end = turns.get(input) ?? -1;
      if (end >= (ends.get(turn) ?? turn)) ends.set(turn, end);
    }
  }
  const starts = new Array<number | undefined>(turns.size);
  for (const [start, end] of ends) starts[end] = Math.min(start, starts[end] ?? start);
  return starts;
}

/**
 * Starts from `EMPTY`, grows the types until they hold all that one more round could give, then shrinks them.
 *
 * Soundness needs no monotonicity. When growth ends, each type holds whatever its term computes from
 * values in the other types, so by induction over a run it holds every value. From then on each type is
 * true, and so is whatever is computed from them: narrowing can stop anywhere.
 *
 * The members of one turn are evaluated simultaneously, so their order does not matter.
 */
class Fixpoint<N> {
  private readonly members = new Map<Term<N>, Member<N>>();
  private readonly queues: Member<N>[][] = [];
  /** For the last turn of each loop, the turn of its heads. */
  private readonly loopStarts: (number | undefined)[];
  private readonly widening: Widening;
  private readonly budget: number;
  private queued = 0;

  constructor(cycle: Cycle<N>) {
    let workOfRound = 0;
    for (const [term, turn] of cycle.turns) {
      const earlier = term.inputs.filter((input) => (cycle.turns.get(input) ?? -1) < turn);
      const entries = earlier.length < term.inputs.length ? earlier : undefined;
      this.members.set(term, new Member(term, turn, entries));
      this.queues[turn] ??= [];
      workOfRound += term.inputs.length;
    }
    this.loopStarts = findLoops(cycle);
    this.widening = new Widening(cycle);
    this.budget = ROUNDS * workOfRound + SPARE_WORK;
  }

  solve(): Iterable<Member<N>> {
    const members = [...this.members.values()];
    const heads = members.filter((member) => member.entries !== undefined);
    const isStable = this.growThenNarrow(members, heads);
    // Widening one head may have made another wrap, and a loop sustains such a loss through narrowing.
    // Growing again, under the bounds found so far, avoids it.
    if (isStable && heads.length > 1 && heads.some((head) => head.narrowings > 0)) {
      for (const member of members) member.ceiling = member.type;
      this.growThenNarrow(members, heads);
    }
    return members;
  }

  /** Returns whether growth ended within the budget. */
  private growThenNarrow(members: readonly Member<N>[], heads: readonly Member<N>[]): boolean {
    for (const member of members) {
      member.type = EMPTY;
      member.widenings = 0;
      member.narrowings = 0;
      this.enqueue(member);
    }
    const isStable = this.iterate((member) => this.grown(member));
    // Types that were still growing prove nothing.
    if (!isStable) for (const member of members) member.type = member.ceiling;
    for (const member of isStable ? heads : members) this.enqueue(member);
    this.iterate((member) => this.narrowed(member, NARROWINGS + heads.length));
    return isStable;
  }

  /**
   * Runs until no type changes, and returns false if the budget runs out first. A loop is repeated until
   * it is stable, so that what follows it does not have to follow each of its steps.
   */
  private iterate(nextType: (member: Member<N>) => Type): boolean {
    const { queues } = this;
    for (let turn = 0, work = 0; this.queued > 0 && work < this.budget; ) {
      const queue = queues[turn] ?? [];
      work += queue.length === 0 ? WORK_OF_IDLE_TURN : this.takeTurn(queue.splice(0), nextType);
      const start = this.loopStarts[turn];
      turn = start !== undefined && queues[start]?.length ? start : (turn + 1) % queues.length;
    }
    return this.queued === 0;
  }

  /** Returns the work done. */
  private takeTurn(members: readonly Member<N>[], nextType: (member: Member<N>) => Type): number {
    let work = 0;
    for (const member of members) {
      member.isQueued = false;
      work += member.term.inputs.length;
    }
    this.queued -= members.length;
    const types = members.map(nextType);
    for (const [index, member] of members.entries()) this.update(member, types[index] as Type);
    return work;
  }

  private update(member: Member<N>, type: Type): void {
    if (type.equals(member.type)) return;
    member.type = type;
    for (const reader of member.readers) this.enqueue(reader);
    member.readers.length = 0;
  }

  private enqueue(member: Member<N>): void {
    if (member.isQueued) return;
    member.isQueued = true;
    this.queues[member.turn]?.push(member);
    this.queued++;
  }

  private grown(member: Member<N>): Type {
    if (member.entries === undefined) return this.compute(member);
    const computed = inBoth(member.ceiling, this.compute(member));
    // Only what comes round the loop is widened, so an inner loop keeps the bounds of an outer one.
    const entries = member.entries.map((entry) => this.members.get(entry)?.type ?? entry.type);
    const entering = transferUnchecked('phi', member.term.kind, entries);
    const settled = inEither(member.type, inBoth(computed, entering));
    const grown = inEither(settled, computed);
    if (grown.equals(settled)) return settled;
    const widened = this.widening.widen(settled, grown, member.widenings++);
    return inBoth(member.ceiling, widened);
  }

  private narrowed(member: Member<N>, limit: number): Type {
    if (member.narrowings === limit) return member.type;
    const type = inBoth(member.type, this.compute(member));
    if (member.entries !== undefined && !type.equals(member.type)) member.narrowings++;
    return type;
  }

  /** A pi or a select looks further than its inputs, so dependence is recorded as it happens. */
  private compute(reader: Member<N>): Type {
    return computeType(reader.term, (term) => {
      const member = this.members.get(term);
      if (member === undefined) return term.type;
      if (member.readers.at(-1) !== reader) member.readers.push(reader);
      return member.type;
    });
  }
}
