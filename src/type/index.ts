/**
 * Types as sets of values. `meet` is union and `join` is intersection.
 *
 * @module type
 */

export type { FloatKind, IntKind } from '../internal/kind.js';
export {
  type ArrayOptions,
  type ClassDeclaration,
  ClassHierarchy,
  type ClassSource,
} from './class-hierarchy.js';
export { type FloatParts, FloatType } from './float-type.js';
export type { HeapObject } from './heap-object.js';
export { type IntConstraints, IntType } from './int-type.js';
export { RefType } from './ref-type.js';
export type { ClassSort, RuntimeClass } from './runtime-class.js';
export { TupleType } from './tuple-type.js';
export { ANY, EMPTY, type EmptyType, type ExtremeType, Type, type TypeKind } from './type.js';
