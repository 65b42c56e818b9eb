// Numbers as text, in expressions and declarations.

import { mistake } from '../internal/arguments.js';
import { roundTo } from '../internal/float.js';
import { type FloatKind, isFloatKind, type Kind } from '../internal/kind.js';

const HEX_OR_BINARY = /^0x[\da-f]+$|^0b[01]+$/;
const DECIMAL = /^(?=\.?\d)(?<whole>\d*)(?:\.(?<fraction>\d*))?(?:e(?<exponent>[-+]?\d+))?$/;

/** No 64-bit integer has more decimal digits. */
const MOST_DIGITS = 20;

/** The integer that the text spells exactly, such as `-5`, `0xFF` or `1e6`. */
export function readInteger(text: string): bigint {
  const { isNegative, digits } = splitSign(text);
  const magnitude = HEX_OR_BINARY.test(digits) ? BigInt(digits) : readDecimalInteger(digits);
  if (magnitude === undefined)
    throw new RangeError(mistake('literal', 'an integer of at most 64 bits', text));
  return isNegative ? -magnitude : magnitude;
}

function readDecimalInteger(digits: string): bigint | undefined {
  const parts = DECIMAL.exec(digits)?.groups;
  if (parts === undefined) return undefined;
  const { whole = '', fraction = '', exponent = '0' } = parts;
  const significand = BigInt(whole + fraction);
  if (significand === 0n) return 0n;
  const scale = Number(exponent) - fraction.length;
  if (scale > MOST_DIGITS || -scale > digits.length) return undefined;
  const power = 10n ** BigInt(Math.abs(scale));
  if (scale >= 0) return significand * power;
  return significand % power === 0n ? significand / power : undefined;
}

/** The nearest value of the kind. A number that would round to an infinity or a zero is refused. */
export function readFloat(kind: FloatKind, text: string): number {
  const { isNegative, digits } = splitSign(text);
  if (digits === 'nan') return Number.NaN;
  if (digits === 'infinity') return isNegative ? -Infinity : Infinity;
  if (!DECIMAL.test(digits) && !HEX_OR_BINARY.test(digits)) {
    throw new RangeError(mistake('literal', 'a number, NaN or Infinity', text));
  }
  const magnitude = roundTo(kind, Number(digits));
  if (magnitude === Infinity || (magnitude === 0 && /^[\d.]*?[1-9]/.test(digits))) {
    throw new RangeError(mistake('literal', `a number within the range of ${kind}`, text));
  }
  return isNegative ? -magnitude : magnitude;
}

function splitSign(text: string): { isNegative: boolean; digits: string } {
  return { isNegative: text.startsWith('-'), digits: text.replace(/^[-+]/, '').toLowerCase() };
}

/** A short text that reads back as the value, without its kind. */
export function formatLiteral(kind: Kind, value: number | bigint): string {
  if (!isFloatKind(kind)) return String(kind === 'i1' ? BigInt(value) & 1n : value);
  if (Object.is(value, -0)) return '-0';
  // Nine digits tell any two f32 values apart, where the double that holds one may need seventeen.
  for (let digits = 1; kind === 'f32' && !Number.isSafeInteger(value) && digits <= 9; digits++) {
    const short = Number(Number(value).toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return String(value);
}
