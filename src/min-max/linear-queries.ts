import type { Signedness } from '../internal/kind.js';
import type { Host } from './host.js';
import type { Term } from './terms/term.js';

/** How many terms at the top of an operand are looked at to judge whether `linear` can help. */
const NEIGHBOURS = 16;
/** Ids stay below this: more terms would take over 6 GB. */
const MAX_TERMS = 2 ** 25;

/** Questions to `linear`, which costs far more than types, and so is asked only where it may know more. */
export class LinearQueries {
  private readonly answers = new Map<number, boolean>();
  private readonly neighbours = new Map<Term, readonly Term[]>();

  constructor(private readonly host: Host) {}

  /** Whether `a < b`, or `a <= b`, is proved. */
  precedes(order: Signedness, a: Term, b: Term, isStrict: boolean): boolean {
    const isSigned = order === 'signed';
    const key = (a.id * MAX_TERMS + b.id) * 4 + (isSigned ? 2 : 0) + (isStrict ? 1 : 0);
    let holds = this.answers.get(key);
    if (holds === undefined) {
      const op = isSigned ? (isStrict ? 'slt' : 'sle') : isStrict ? 'ult' : 'ule';
      holds = this.mayBeRelated(a, b) && this.host.proves(op, a.node, b.node);
      this.answers.set(key, holds);
    }
    return holds;
  }

  /** Whether the operation is proved not to wrap. */
  cannotWrap(order: Signedness, op: 'add' | 'sub' | 'mul', a: Term, b: Term): boolean {
    return this.mayBeRelated(a, b) && this.host.cannotWrap(op, a.node, b.node, order);
  }

  /** Two values are related by a condition, by a loop, or by a part that they have in common. */
  private mayBeRelated(a: Term, b: Term): boolean {
    if (this.host.hasAssumptions) return true;
    const [ofA, ofB] = [this.neighboursOf(a), this.neighboursOf(b)];
    return ofA.some(hidesFacts) || ofB.some((term) => hidesFacts(term) || ofA.includes(term));
  }

  /** The top of a term, without constants, and not looking into a min or a max, which the lattice does. */
  private neighboursOf(root: Term): readonly Term[] {
    const known = this.neighbours.get(root);
    if (known !== undefined) return known;
    const terms = [root];
    for (const { extremum, inputs } of terms) {
      if (extremum !== undefined || terms.length >= NEIGHBOURS) continue;
      terms.push(...inputs.filter((input) => input.op !== 'const' && !terms.includes(input)));
    }
    this.neighbours.set(root, terms);
    return terms;
  }
}

/** Whether it is a pi, a phi or a node that was not read. */
function hidesFacts({ op, isPlain }: Term): boolean {
  return op === 'pi' || (op === 'opaque' && !isPlain);
}
