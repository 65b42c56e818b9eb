import { mistake } from '../internal/arguments.js';
import { EMPTY, type EmptyType, Type } from './type.js';

/**
 * Every combination of one value from each field, such as the results of a call.
 *
 * No field is empty. `meet` is union and `join` is intersection, field by field; both throw on
 * tuples of different lengths.
 */
export class TupleType extends Type {
  /** Always `tuple`. */
  readonly kind = 'tuple';

  private constructor(
    /** The type of each position. */
    readonly fields: readonly Type[],
  ) {
    super();
  }

  /** The tuples with these fields: `EMPTY` if one of them is. */
  static of(fields: readonly Type[]): TupleType | EmptyType {
    if (!Array.isArray(fields)) throw new TypeError(mistake('fields', 'an array of types', fields));
    const stray = fields.findIndex((field) => !(field instanceof Type));
    if (stray >= 0) throw new TypeError(mistake(`field ${stray}`, 'a Type', fields[stray]));
    return fields.some((field) => field.isEmpty) ? EMPTY : new TupleType([...fields]);
  }

  get isConstant(): boolean {
    return this.fields.every((field) => field.isConstant);
  }

  /** Whether there is a value for each field, and each is in its field. */
  contains(values: readonly unknown[]): boolean {
    if (!Array.isArray(values)) throw new TypeError(mistake('value', 'an array', values));
    return (
      values.length === this.fields.length && this.fields.every((field, at) => field.contains(values[at]))
    );
  }

  /** Such as `(i32 0..9, f64)`. */
  toString(): string {
    return `(${this.fields.join(', ')})`;
  }

  protected meetAlike(other: TupleType): TupleType {
    return new TupleType(this.zip(other, (a, b) => a.meet(b)));
  }

  protected joinAlike(other: TupleType): TupleType | EmptyType {
    return TupleType.of(this.zip(other, (a, b) => a.join(b)));
  }

  protected isSubsetOfAlike(other: TupleType): boolean {
    return !this.zip(other, (a, b) => a.isSubsetOf(b)).includes(false);
  }

  protected override equalsAlike(other: TupleType): boolean {
    return (
      this.fields.length === other.fields.length && !this.zip(other, (a, b) => a.equals(b)).includes(false)
    );
  }

  private zip<R>(other: TupleType, combine: (a: Type, b: Type) => R): R[] {
    if (this.fields.length !== other.fields.length) {
      throw new TypeError(`expected tuples of one length, got ${this} and ${other}`);
    }
    return this.fields.map((field, at) => combine(field, other.fields[at] as Type));
  }
}
