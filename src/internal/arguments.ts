/** A value as an error message shows it. */
export function show(value: unknown): string {
  if (typeof value === 'string') return `'${value}'`;
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return 'an array';
  if (typeof value === 'object' && value !== null) return 'an object';
  return Object.is(value, -0) ? '-0' : String(value);
}

/** The wording of every complaint about an argument. */
export function mistake(name: string, expected: string, received: unknown): string {
  return `${name}: expected ${expected}, got ${show(received)}`;
}

/** An integer argument as a bigint. A number beyond 2^53 is refused, as it may have been rounded. */
export function toInteger(value: number | bigint, name: string): bigint {
  if (typeof value === 'bigint') return value;
  if (Number.isSafeInteger(value)) return BigInt(value);
  const Problem = typeof value === 'number' ? RangeError : TypeError;
  throw new Problem(mistake(name, 'a safe integer or a bigint', value));
}

/** The argument, if it is one of the choices. */
export function checkChoice<T extends string>(value: T, choices: readonly T[], name: string): T {
  if (choices.includes(value)) return value;
  throw new TypeError(mistake(name, `one of ${choices.map(show).join(', ')}`, value));
}
