import { mistake } from '../internal/arguments.js';
import { ClassHierarchy } from './class-hierarchy.js';
import {
  ANY_CLASS,
  exactlyReferenceClass,
  isClassSubset,
  limitClassNesting,
  onlyClass,
  type ReferenceClasses,
  withSubtypes,
} from './class-set.js';
import { checkHeapObject, checkReferenceClass, type HeapObject } from './heap-object.js';
import { IntType } from './int-type.js';
import {
  type Arrays,
  formatArrays,
  formatInstances,
  type Instances,
  isArraySubset,
  isInstanceSubset,
  joinArrays,
  joinInstances,
  meetArrays,
  meetInstances,
} from './object-sets.js';
import { isOptionalSubset, joinOptional, meetOptional } from './optional-set.js';
import type { RuntimeClass } from './runtime-class.js';
import { EMPTY, type EmptyType, Type } from './type.js';

/**
 * A set of references over one class hierarchy: perhaps null, some instances and some arrays.
 *
 * The three parts hold disjoint values and combine one by one, so "a String or an int[]" stays just that.
 * It is never empty. `meet` is union and `join` is intersection; both throw on types of two hierarchies.
 */
export class RefType extends Type {
  /** Always `ref`. */
  readonly kind = 'ref';

  private constructor(
    /** The classes that it speaks of. */
    readonly hierarchy: ClassHierarchy<unknown>,
    /** Whether null is a member. */
    readonly mayBeNull: boolean,
    /** @internal */
    readonly instances: Instances | undefined,
    /** @internal */
    readonly arrays: Arrays | undefined,
  ) {
    super();
  }

  /** Every reference, null included. */
  static all(hierarchy: ClassHierarchy<unknown>): RefType {
    return RefType.instanceOf(checkHierarchy(hierarchy).root).orNull();
  }

  /** Only null. */
  static null(hierarchy: ClassHierarchy<unknown>): RefType {
    return new RefType(checkHierarchy(hierarchy), true, undefined, undefined);
  }

  /** Every array, of primitives or of references. Not null. */
  static anyArray(hierarchy: ClassHierarchy<unknown>): RefType {
    const length = checkHierarchy(hierarchy).lengths;
    return new RefType(hierarchy, false, undefined, { components: ANY_CLASS, length });
  }

  /** The objects that pass `instanceof`, so not null. Throws for a class both abstract and final. */
  static instanceOf(supertype: RuntimeClass): RefType {
    return requireObjects(RefType.castTarget(supertype), supertype);
  }

  /** The objects of just this class, as `new` gives. Throws for an abstract class or an interface. */
  static exactly(exact: RuntimeClass): RefType {
    const classes = exactlyReferenceClass(checkReferenceClass(exact));
    return requireObjects(RefType.nullOr(exact.hierarchy, classes), exact);
  }

  /** One object. */
  static constant(object: HeapObject): RefType {
    const constant = checkHeapObject(object);
    const { hierarchy, instances, arrays } = RefType.exactly(constant.class);
    const length = IntType.constant(hierarchy.lengths.kind, constant.length ?? 0);
    return new RefType(
      hierarchy,
      false,
      instances && { ...instances, constant },
      arrays && { ...arrays, length, constant },
    );
  }

  private static castTarget(supertype: RuntimeClass): RefType {
    const classes = exactlyReferenceClass(checkReferenceClass(supertype));
    return RefType.nullOr(supertype.hierarchy, withSubtypes(classes));
  }

  private static nullOr(
    hierarchy: ClassHierarchy<unknown>,
    { named, components }: ReferenceClasses,
  ): RefType {
    const hasInstances = named !== undefined && (!named.isExact || named.base.sort === 'concrete');
    const arrays = components && { components, length: hierarchy.lengths };
    return new RefType(hierarchy, true, hasInstances ? { classes: named } : undefined, arrays);
  }

  /** Whether null is the only member. */
  get isNull(): boolean {
    return this.instances === undefined && this.arrays === undefined;
  }

  get isConstant(): boolean {
    return this.constant !== undefined;
  }

  /** The only member, if there is just one: an object, or `null`. */
  get constant(): HeapObject | null | undefined {
    if (this.mayBeNull) return this.isNull ? null : undefined;
    return this.instances && this.arrays ? undefined : (this.instances ?? this.arrays)?.constant;
  }

  /** The class of every member but null, if they all have the same: a virtual call then has one target. */
  get exactClass(): RuntimeClass | undefined {
    return onlyClass({
      sort: 'references',
      named: this.instances?.classes,
      components: this.arrays?.components,
    });
  }

  /** The lengths of the members that are arrays: `EMPTY` if there are none. */
  get length(): IntType | EmptyType {
    return this.arrays?.length ?? EMPTY;
  }

  /** What loading a reference from one of its arrays may give: `EMPTY` if none is an array of references. */
  get element(): RefType | EmptyType {
    const components = this.arrays?.components;
    if (components === undefined || components.sort === 'primitive') return EMPTY;
    if (components.sort === 'any') return RefType.all(this.hierarchy);
    return RefType.nullOr(this.hierarchy, withSubtypes(components));
  }

  /** The same objects, and null. */
  orNull(): RefType {
    return new RefType(this.hierarchy, true, this.instances, this.arrays);
  }

  /** The type where a null check has passed. */
  withoutNull(): RefType | EmptyType {
    return this.withParts(false, this.instances, this.arrays);
  }

  /** The type where a test has shown it to be null. */
  onlyNull(): RefType | EmptyType {
    return this.withParts(this.mayBeNull, undefined, undefined);
  }

  /** Drops the arrays whose length is not in this type, which has the hierarchy's `lengthKind`. */
  withLength(length: IntType): RefType | EmptyType {
    const arrays = this.arrays && joinArrays(this.arrays, { components: ANY_CLASS, length });
    return this.withParts(this.mayBeNull, this.instances, arrays);
  }

  /**
   * A supertype that says nothing of the components more than `levels` arrays down. A solver whose
   * operations wrap types in arrays widens with it, as `T`, `T[]`, `T[][]` and so on ascend without end.
   */
  limitNesting(levels: number): RefType {
    if (!Number.isInteger(levels) || levels < 0) throw new RangeError(mistake('levels', 'a count', levels));
    if (this.arrays === undefined) return this;
    const components = limitClassNesting(this.arrays.components, levels);
    if (isClassSubset(components, this.arrays.components)) return this;
    return new RefType(this.hierarchy, this.mayBeNull, this.instances, {
      components,
      length: this.arrays.length,
    });
  }

  /** Whether `instanceof` is always true or always false, or undefined if it depends. Null fails it. */
  isInstanceOf(supertype: RuntimeClass): boolean | undefined {
    return this.isAlwaysIn(RefType.castTarget(supertype).withoutNull());
  }

  /** Whether a cast always succeeds or always fails, or undefined if it depends. Null passes it. */
  passesCastTo(supertype: RuntimeClass): boolean | undefined {
    return this.isAlwaysIn(RefType.castTarget(supertype));
  }

  /** Whether null or the object is a member. */
  contains(value: HeapObject | null): boolean {
    return value === null ? this.mayBeNull : RefType.constant(value).isSubsetOfAlike(this);
  }

  /** Such as `ref Number & Comparable|null` or `ref String|int[] length 0..9`. */
  toString(): string {
    const { instances, arrays, mayBeNull, hierarchy } = this;
    const parts = [
      instances && formatInstances(instances),
      arrays && formatArrays(arrays, hierarchy.lengths),
      mayBeNull && 'null',
    ];
    return `ref ${parts.filter(Boolean).join('|')}`;
  }

  protected meetAlike(other: RefType): RefType {
    this.checkSameHierarchy(other);
    return new RefType(
      this.hierarchy,
      this.mayBeNull || other.mayBeNull,
      meetOptional(this.instances, other.instances, meetInstances),
      meetOptional(this.arrays, other.arrays, meetArrays),
    );
  }

  protected joinAlike(other: RefType): RefType | EmptyType {
    this.checkSameHierarchy(other);
    return this.withParts(
      this.mayBeNull && other.mayBeNull,
      joinOptional(this.instances, other.instances, joinInstances),
      joinOptional(this.arrays, other.arrays, joinArrays),
    );
  }

  protected isSubsetOfAlike(other: RefType): boolean {
    this.checkSameHierarchy(other);
    return (
      (other.mayBeNull || !this.mayBeNull) &&
      isOptionalSubset(this.instances, other.instances, isInstanceSubset) &&
      isOptionalSubset(this.arrays, other.arrays, isArraySubset)
    );
  }

  private checkSameHierarchy(other: RefType): void {
    if (this.hierarchy === other.hierarchy) return;
    throw new TypeError(`expected types of one class hierarchy, got ${this} and ${other} from two`);
  }

  private withParts(mayBeNull: boolean, instances?: Instances, arrays?: Arrays): RefType | EmptyType {
    return mayBeNull || instances || arrays
      ? new RefType(this.hierarchy, mayBeNull, instances, arrays)
      : EMPTY;
  }

  private isAlwaysIn(target: RefType | EmptyType): boolean | undefined {
    if (this.isSubsetOf(target)) return true;
    return this.join(target).isEmpty ? false : undefined;
  }
}

function checkHierarchy(hierarchy: ClassHierarchy<unknown>): ClassHierarchy<unknown> {
  if (hierarchy instanceof ClassHierarchy) return hierarchy;
  throw new TypeError(mistake('hierarchy', 'a ClassHierarchy', hierarchy));
}

function requireObjects(nullable: RefType, source: RuntimeClass): RefType {
  const type = nullable.withoutNull();
  if (type.kind !== 'empty') return type;
  throw new TypeError(`class: expected one with instances, got ${source.sort} ${source}`);
}
