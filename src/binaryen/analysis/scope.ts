import { type IdMap, lookUp, withEntry } from '../../inference/id-map.js';
import { isComparison } from '../ir/operators.js';
import type { Value, Values } from './values.js';

/** How many values one branch tells something about. */
const MAX_SUBJECTS = 12;

/** A basic block in the dominator tree, with what is known in it. It inherits all that its parent knows. */
export class Scope {
  private readonly parent: Scope;
  /** A farther ancestor, placed as in a skew-binary list so that any other is O(log depth) steps away. */
  private readonly jump: Scope;
  private readonly depth: number;
  /** The innermost pi of each plain value. */
  private facts: IdMap<Value>;
  /** For each plain address, how many bytes from it on are known to lie inside memory, which never shrinks. */
  private reaches: IdMap<number>;

  constructor(parent?: Scope) {
    this.parent = parent ?? this;
    this.depth = parent === undefined ? 0 : parent.depth + 1;
    this.facts = parent?.facts;
    this.reaches = parent?.reaches;
    if (parent === undefined) this.jump = this;
    else {
      const { jump } = parent;
      this.jump = parent.depth - jump.depth === jump.depth - jump.jump.depth ? jump.jump : parent;
    }
  }

  /** The value with what the branches that lead here say about it. */
  refine(value: Value): Value {
    return value.op === 'const' ? value : (lookUp(this.facts, value.plain.id) ?? value);
  }

  /** The block on one edge of a branch that ends this one. */
  branch(values: Values, condition: Value, holds: boolean): Scope {
    const scope = new Scope(this);
    const fact = holds ? condition : values.make('eqz', 'i32', [condition]);
    for (const subject of subjectsOf(condition)) {
      const pi = values.make('pi', subject.kind, [this.refine(subject), fact]);
      scope.facts = withEntry(scope.facts, subject.plain.id, pi);
    }
    return scope;
  }

  /** Notes an access that ends `end` bytes after an address. Returns whether an earlier one went as far. */
  reach(address: Value, end: number): boolean {
    const { id } = address.plain;
    if (end <= (lookUp(this.reaches, id) ?? 0)) return true;
    this.reaches = withEntry(this.reaches, id, end);
    return false;
  }

  /** The nearest block that dominates both. */
  commonDominator(other: Scope): Scope {
    let [a, b] = [this.ancestorAt(other.depth), other.ancestorAt(this.depth)];
    while (a !== b) [a, b] = a.jump === b.jump ? [a.parent, b.parent] : [a.jump, b.jump];
    return a;
  }

  private ancestorAt(depth: number): Scope {
    let scope: Scope = this;
    while (scope.depth > depth) scope = scope.jump.depth >= depth ? scope.jump : scope.parent;
    return scope;
  }
}

/** The condition, and the values under it that it may say something about. */
function subjectsOf(condition: Value): Value[] {
  const subjects = condition.op === 'const' ? [] : [condition];
  for (const subject of subjects) {
    if (!passesFactsOn(subject.plain)) continue;
    for (const input of subject.inner.inputs) {
      if (input.op !== 'const' && subjects.length < MAX_SUBJECTS) subjects.push(input);
    }
  }
  return subjects;
}

/** Whether knowing the result of an operation tends to tell something about its operands. */
function passesFactsOn({ op, inputs }: Value): boolean {
  if (op === 'add' || op === 'sub') return inputs.some((input) => input.op === 'const');
  return isComparison(op) || op === 'and' || op === 'or' || op === 'sext' || op === 'zext';
}
