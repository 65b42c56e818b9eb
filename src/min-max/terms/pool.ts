import type { NoWrap } from '../../graph/graph.js';
import type { Op } from '../../graph/op.js';
import type { Value } from '../../graph/semantics.js';
import type { Kind } from '../../internal/kind.js';
import type { Type } from '../../type/type.js';
import { baseOf, isCommutative } from './ops.js';
import { Term } from './term.js';

const NO_INPUTS: readonly Term[] = [];

/** Hash-conses terms, so that equal structure is `===` even if the host's nodes are not. */
export class Pool {
  private constants: Map<Value, Term> | undefined = undefined;
  // A table of its own is several times quicker to fill than a `Map`, and most pools stay small.
  private buckets = new Array<Term | undefined>(32);
  private size = 0;
  private marks = 0;

  /** The reader is given each new select, to note the min or max that it computes. */
  constructor(private readonly reader: { readSelect(select: Term): void }) {}

  /** A mark that no term bears yet. */
  newMark(): number {
    return ++this.marks;
  }

  /** A value that equals no other. */
  variable(kind: Kind): Term {
    return new Term(this.size++, 'opaque', kind, NO_INPUTS);
  }

  /** A constant. Integers are signed. */
  constant(kind: Kind, value: Value): Term {
    this.constants ??= new Map();
    const first = this.constants.get(value);
    for (let term = first; term !== undefined; term = term.next) {
      if (term.kind === kind && Object.is(term.value, value)) return term;
    }
    const term = new Term(this.size++, 'const', kind, NO_INPUTS);
    term.value = value;
    term.isPlain = true;
    term.next = first;
    this.constants.set(value, term);
    return term;
  }

  /**
   * An operation. A promise may hold in only one arm of a select, so terms with different promises stay
   * apart, and what the simplifier makes up never inherits one.
   */
  operation(op: Op, kind: Kind, inputs: readonly Term[], declared?: Type, noWrap?: NoWrap): Term {
    const first = this.buckets[hash(inputs) & (this.buckets.length - 1)];
    for (let term = first; term !== undefined; term = term.next) {
      if (term.op !== op || term.kind !== kind || term.noWrap !== noWrap) continue;
      if (hasInputs(term, inputs) && isSameClaim(term.declared, declared)) return term;
    }
    const term = new Term(this.size++, op, kind, inputs);
    term.declared = declared;
    term.noWrap = noWrap;
    if (op === 'select') this.reader.readSelect(term);
    term.isPlain = term.extremum ? term.left.isPlain && term.right.isPlain : isPlainOffset(term);
    if (this.size > this.buckets.length) this.grow();
    this.insert(term);
    return term;
  }

  private insert(term: Term): void {
    const bucket = hash(term.inputs) & (this.buckets.length - 1);
    term.next = this.buckets[bucket];
    this.buckets[bucket] = term;
  }

  private grow(): void {
    const old = this.buckets;
    this.buckets = new Array<Term | undefined>(4 * old.length);
    for (let term of old) {
      while (term !== undefined) {
        const { next } = term;
        this.insert(term);
        term = next;
      }
    }
  }
}

/** The same for operands in any order. */
function hash(inputs: readonly Term[]): number {
  let sum = 0;
  for (const { id } of inputs) {
    const mixed = Math.imul(id + 1, 0x9e3779b1);
    sum = (sum + Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b)) | 0;
  }
  return sum ^ (sum >>> 16);
}

function hasInputs({ op, inputs: own }: Term, inputs: readonly Term[]): boolean {
  if (own.every((input, index) => input === inputs[index])) return true;
  return own[0] === inputs[1] && own[1] === inputs[0] && isCommutative(op);
}

function isSameClaim(a: Type | undefined, b: Type | undefined): boolean {
  return a === undefined || b === undefined ? a === b : a.equals(b);
}

function isPlainOffset(term: Term): boolean {
  const base = baseOf(term);
  return base.op === 'opaque' && base.isPlain && term.noWrap === undefined;
}
