import { mistake } from '../internal/arguments.js';
import { RuntimeClass } from './runtime-class.js';

/** One object of the host's heap: what a reference that is not null points to. */
export interface HeapObject {
  /** The host's handle. Two objects are the same exactly when their identities are `===`. */
  readonly identity: unknown;
  /** Its exact class: a concrete class or an array class. */
  readonly class: RuntimeClass;
  /** Its length, if it is an array. */
  readonly length?: number | bigint | undefined;
}

/** Throws unless this is a class that a reference can be an instance of. */
export function checkReferenceClass(value: RuntimeClass): RuntimeClass {
  if (!(value instanceof RuntimeClass)) throw new TypeError(mistake('class', 'a RuntimeClass', value));
  if (value.sort !== 'primitive') return value;
  throw new TypeError(
    `class: expected a reference class, got primitive ${value} (its arrays are \`.array\`)`,
  );
}

/** A copy that later edits by the host cannot reach. Throws if a field is missing or out of range. */
export function checkHeapObject(object: HeapObject): HeapObject {
  if (object?.identity === undefined) throw new TypeError(mistake('object', 'one with an identity', object));
  const { identity, length } = object;
  const exact = checkReferenceClass(object.class);
  if (exact.sort !== 'array') return { identity, class: exact };
  const { lengths } = exact.hierarchy;
  if (length !== undefined && length >= 0 && lengths.contains(length))
    return { identity, class: exact, length };
  throw new RangeError(mistake('length', `an integer in 0..${lengths.hi}`, length));
}

/** Whether both are one object. Throws if the host has described that object in two ways. */
export function isSameObject(a: HeapObject | undefined, b: HeapObject | undefined): boolean {
  if (a === undefined || b === undefined || a.identity !== b.identity) return false;
  if (a.class === b.class && BigInt(a.length ?? 0) === BigInt(b.length ?? 0)) return true;
  throw new TypeError(
    `expected one class and length for one identity, got ${formatObject(a)} and ${formatObject(b)}`,
  );
}

/** Such as `String@7` or `int[]@table length 4`. An identity that is an object shows as `@constant`. */
export function formatObject({ identity, class: exact, length }: HeapObject): string {
  const label = Object(identity) === identity ? 'constant' : String(identity);
  return `${exact}@${label}${length === undefined ? '' : ` length ${length}`}`;
}
