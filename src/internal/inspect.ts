/** The method by which `console.log` shows an object in Node, Deno and Bun. Browsers ignore it. */
export const INSPECT: unique symbol = Symbol.for('nodejs.util.inspect.custom');
