// The whole of docs/testing-a-lattice.md: two bugs found, and mended. It runs on fast-check 4 and 5.

import { checkLattice, checkTransfer, LawViolation } from 'latticework/laws';
import { type Range, range, ranges } from './float-range.js';

async function report(check: Promise<unknown>): Promise<void> {
  try {
    await check;
    console.log('Every law holds');
  } catch (error) {
    if (!(error instanceof LawViolation)) throw error;
    console.log(error.message);
  }
}

await report(checkLattice(ranges, { seed: 1 }));

const join = (a: Range, b: Range): Range => range(Math.max(a.lo, b.lo), Math.min(a.hi, b.hi), a.nan && b.nan);
const mended = { ...ranges, join };
await report(checkLattice(mended, { seed: 1 }));

const sqrt = { inputs: [mended], output: mended, concrete: Math.sqrt };
const root = (a: Range, nan: boolean): Range => range(Math.sqrt(Math.max(a.lo, 0)), Math.sqrt(a.hi), nan);
await report(checkTransfer({ ...sqrt, abstract: (a) => root(a, a.nan) }, { seed: 1 }));
await report(checkTransfer({ ...sqrt, abstract: (a) => root(a, a.nan || a.lo < 0) }, { seed: 1 }));
