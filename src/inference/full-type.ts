import { isFloatKind, type Kind } from '../internal/kind.js';
import { FloatType } from '../type/float-type.js';
import { IntType } from '../type/int-type.js';
import { ANY, type Type } from '../type/type.js';

/** The type of a node of which only the kind is known. */
export function fullType(kind: Kind): Type {
  if (kind === 'ref' || kind === 'other') return ANY;
  return isFloatKind(kind) ? FloatType.all(kind) : IntType.all(kind);
}
