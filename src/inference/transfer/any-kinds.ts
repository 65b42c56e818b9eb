// Nodes of kind 'other' may be declared with unrelated types, on which meet and join would throw.

import { TupleType } from '../../type/tuple-type.js';
import { ANY, type Type } from '../../type/type.js';

/** A type for a value that is in one of two: their meet, or `ANY` if they are unrelated. */
export function inEither(a: Type, b: Type): Type {
  return areRelated(a, b) ? a.meet(b) : ANY;
}

/** A type for a value that is in both: their join, or the first if they are unrelated. */
export function inBoth(a: Type, b: Type): Type {
  return areRelated(a, b) ? a.join(b) : a;
}

/** Whether it is `EMPTY` or `ANY`, which combine with every type. */
export function isExtreme(type: Type): boolean {
  return type.kind === 'any' || type.kind === 'empty';
}

function areRelated(a: Type, b: Type): boolean {
  if (a.kind !== b.kind) return isExtreme(a) || isExtreme(b);
  return a instanceof TupleType && b instanceof TupleType ? haveRelatedFields(a, b) : true;
}

function haveRelatedFields(a: TupleType, b: TupleType): boolean {
  return (
    a.fields.length === b.fields.length &&
    a.fields.every((field, index) => areRelated(field, b.fields[index] as Type))
  );
}
