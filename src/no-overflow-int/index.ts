/**
 * Signed machine integers that turn into a sticky NaN where they would overflow.
 *
 * @module no-overflow-int
 */

export type { NoOverflow } from './no-overflow.js';
export { NoOverflowInt } from './no-overflow-int.js';
export { NoOverflowLong } from './no-overflow-long.js';
