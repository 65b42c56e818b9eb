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

/** Throws unless the value is a boolean or left out. */
export function checkFlag(value: boolean | undefined, name: string): void {
  if (value !== undefined && typeof value !== 'boolean')
    throw new TypeError(mistake(name, 'a boolean', value));
}

/**
 * Throws unless this is an object of options, so that a misspelt one cannot silently take its default.
 * By default an instance of a class may have fields of its own.
 */
export function checkFields(
  options: object,
  known: readonly string[],
  name: string,
  sparesInstances = true,
): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new TypeError(mistake(name, 'an object', options));
  }
  if (sparesInstances && options.constructor !== Object) return;
  const unknown = Object.keys(options).find((field) => !known.includes(field));
  if (unknown !== undefined)
    throw new TypeError(mistake(name, `only the fields ${known.join(', ')}`, unknown));
}

/** Throws unless the object has these functions. The message puts `prefix` before the name. */
export function checkFunctions<T>(subject: T, names: readonly (keyof T & string)[], prefix = ''): void {
  for (const name of names) {
    const member = subject?.[name];
    if (typeof member !== 'function') throw new TypeError(mistake(prefix + name, 'a function', member));
  }
}
