import { mistake } from '../internal/arguments.js';
import { INSPECT } from '../internal/inspect.js';
import type { FloatKind, IntKind } from '../internal/kind.js';

/** The family of a type. Types combine only within one kind, or with `EMPTY` and `ANY`. */
export type TypeKind = IntKind | FloatKind | 'ref' | 'tuple' | 'empty' | 'any';

/**
 * An immutable set of values, with exactly one representation for each set.
 *
 * `meet` is union and `join` is intersection, as in HotSpot and Graal and opposite to most textbooks.
 */
export abstract class Type {
  /** The family of this type. */
  abstract readonly kind: TypeKind;

  /** Whether this is `EMPTY`, the only type without a value. */
  get isEmpty(): boolean {
    return false;
  }

  /** Whether this type holds exactly one value. */
  abstract get isConstant(): boolean;

  /** Union: the least type that holds the values of both. Throws if their kinds are unrelated. */
  meet(other: this | EmptyType): this;
  /** Union: the least type that holds the values of both. Throws if their kinds are unrelated. */
  meet(other: Type): Type;
  meet(other: Type): Type {
    if (this.isAlike(other)) return this.meetAlike(other);
    return this.isBelowByExtreme(other, 'meet') ? other : this;
  }

  /** Intersection: exactly the values in both. Throws if their kinds are unrelated. */
  join(other: this | EmptyType): this | EmptyType;
  /** Intersection: exactly the values in both. Throws if their kinds are unrelated. */
  join(other: Type): Type;
  join(other: Type): Type {
    if (this.isAlike(other)) return this.joinAlike(other);
    return this.isBelowByExtreme(other, 'join') ? this : other;
  }

  /** Whether every value of this type is in the other. Throws if their kinds are unrelated. */
  isSubsetOf(other: Type): boolean {
    return this.isAlike(other) ? this.isSubsetOfAlike(other) : this.isBelowByExtreme(other, 'compare');
  }

  /** Whether both hold the same values. Types of different kinds are unequal. */
  equals(other: Type): boolean {
    return this === other || (this.isAlike(other) && this.equalsAlike(other));
  }

  /** Whether the value is in this type. */
  abstract contains(value: unknown): boolean;

  /** A short description, such as `i32 0..255`. */
  abstract toString(): string;

  /** @internal */
  [INSPECT](): string {
    return this.toString();
  }

  protected abstract meetAlike(other: this): Type;
  protected abstract joinAlike(other: this): Type;
  protected abstract isSubsetOfAlike(other: this): boolean;

  protected equalsAlike(other: this): boolean {
    return this.isSubsetOfAlike(other) && other.isSubsetOfAlike(this);
  }

  private isAlike(other: Type): other is this {
    return other?.kind === this.kind;
  }

  /** Types of different kinds are ordered only where one of them is `EMPTY` or `ANY`. */
  private isBelowByExtreme(other: Type, action: string): boolean {
    if (typeof other?.isEmpty !== 'boolean') throw new TypeError(mistake(action, 'a Type', other));
    if (this.kind === 'empty' || other.kind === 'any') return true;
    if (this.kind === 'any' || other.kind === 'empty') return false;
    throw new TypeError(`cannot ${action} ${this} with ${other}: expected types of one kind`);
  }
}

/** `EMPTY` or `ANY`: the only type of its kind, and the only ones that combine with every kind. */
export class ExtremeType<K extends 'empty' | 'any'> extends Type {
  /** Which extreme this is. */
  readonly kind: K;

  /** @internal */
  constructor(kind: K) {
    super();
    this.kind = kind;
  }

  override get isEmpty(): boolean {
    return this.kind === 'empty';
  }

  get isConstant(): boolean {
    return false;
  }

  contains(_value: unknown): boolean {
    return !this.isEmpty;
  }

  toString(): string {
    return this.kind;
  }

  protected meetAlike(): Type {
    return this;
  }

  protected joinAlike(): Type {
    return this;
  }

  protected isSubsetOfAlike(): boolean {
    return true;
  }
}

/** The type of `EMPTY`. In TypeScript, `type.kind === 'empty'` tells it from the rest of a union. */
export type EmptyType = ExtremeType<'empty'>;

/** No value at all: the type of code that is never reached. Neutral for `meet` (union). */
export const EMPTY: EmptyType = /* @__PURE__ */ new ExtremeType('empty');

/** Every value of every kind. Neutral for `join` (intersection). */
export const ANY: ExtremeType<'any'> = /* @__PURE__ */ new ExtremeType('any');
