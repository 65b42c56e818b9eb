/**
 * Addresses as linear forms: aliasing, adjacency, and checks for loops.
 *
 * @module mem-pointer
 */

export type { Access, AddressBounds, InBounds } from './access.js';
export { Aliasing } from './aliasing.js';
export { Dependence, LoopRefusal, RuntimeCheck, StridedAddress } from './loop/answers.js';
export type { Loop, LoopRange } from './loop/loop.js';
export { LoopAnalysis } from './loop/loop-analysis.js';
export { MemPointer } from './mem-pointer.js';
export type { MemPointerOptions } from './options.js';
export { MemPointerParser } from './parser.js';
