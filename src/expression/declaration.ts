import { mistake } from '../internal/arguments.js';
import { isFloatKind, type Kind } from '../internal/kind.js';
import { isIntKind, isKind } from '../internal/width.js';
import { FloatType } from '../type/float-type.js';
import { IntType } from '../type/int-type.js';
import type { Type } from '../type/type.js';
import { readFloat, readInteger } from './literal.js';

/** What a variable holds: a kind (`i32`), a signed range (`i32 0..100`), `f64 notnan`, or any `Type`. */
export type Declaration = string | Type;

/** The kind of a variable, and its type if the declaration says more. */
export interface Declared {
  readonly kind: Kind;
  readonly type?: Type;
}

const FORMS = "a declaration like 'i32', 'i32 0..100' or 'f64 notnan'";

/** Reads the declaration of the named variable. */
export function readDeclaration(name: string, declaration: Declaration): Declared {
  const subject = `variable ${name}`;
  // Not `instanceof`: a program may hold both the ES and the CommonJS copy of the library.
  if (typeof declaration === 'object' && typeof declaration?.isEmpty === 'boolean') {
    const kind = declaration.kind === 'tuple' ? 'other' : declaration.kind;
    if (isKind(kind)) return { kind, type: declaration };
    throw new TypeError(`${subject}: expected a type that has a kind, got ${declaration}`);
  }
  if (typeof declaration !== 'string')
    throw new TypeError(mistake(subject, `${FORMS}, or a Type`, declaration));
  const [kind = '', ...words] = declaration.trim().toLowerCase().split(/\s+/);
  if (isKind(kind) && words.length === 0) return { kind };
  const facts = words.join(' ');
  if (isFloatKind(kind) && facts === 'notnan')
    return { kind, type: FloatType.range(kind, -Infinity, Infinity) };
  const [, lo, hi] = /^(\S*[^\s.]) ?\.\. ?([^\s.]\S*)$/.exec(facts) ?? [];
  if (lo === undefined || hi === undefined || !(isIntKind(kind) || isFloatKind(kind))) {
    throw new TypeError(mistake(subject, FORMS, declaration));
  }
  try {
    const type = isFloatKind(kind)
      ? FloatType.range(kind, readFloat(kind, lo), readFloat(kind, hi))
      : IntType.range(kind, readInteger(lo), readInteger(hi));
    return { kind, type };
  } catch (error) {
    throw new RangeError(`${subject}, declared '${declaration}': ${(error as Error).message}`);
  }
}
