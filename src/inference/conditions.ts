import type { IntComparisonOp } from '../graph/op.js';
import { isBoolean, truthIn } from './facts.js';
import { isIntComparison, REVERSED_NEGATION } from './refine-comparison.js';
import { solve } from './solve.js';
import type { Term } from './term.js';

/** How many parts of one condition are looked at. */
const PARTS = 64;

/** A true comparison of two integers. */
export interface Comparison<N> {
  readonly op: IntComparisonOp;
  readonly left: Term<N>;
  readonly right: Term<N>;
}

/** A part of a condition, and whether it is known to be other than zero or known to be zero. */
type Part<N> = readonly [term: Term<N>, holds: boolean];

/** The comparisons that are true if a condition holds, or fails. Outer ones come first. */
export function comparisonsImplied<N>(condition: Term<N>, holds: boolean): Comparison<N>[] {
  const comparisons: Comparison<N>[] = [];
  const parts: Part<N>[] = [[condition, holds]];
  for (const [term, truth] of parts) {
    const comparison = comparisonAt(term, truth);
    if (comparison !== undefined) comparisons.push(comparison);
    if (parts.length < PARTS) parts.push(...impliedParts(term, truth));
  }
  return comparisons;
}

function comparisonAt<N>(term: Term<N>, holds: boolean): Comparison<N> | undefined {
  const { op } = term;
  const left = term.input(0);
  const right = term.input(1);
  if (op === 'sub' || op === 'xor') return { op: holds ? 'ne' : 'eq', left, right };
  if (!isIntComparison(op) || left.kind === 'ref') return undefined;
  return holds ? { op, left, right } : { op: REVERSED_NEGATION[op], left: right, right: left };
}

function impliedParts<N>(term: Term<N>, holds: boolean): Part<N>[] {
  const { op } = term;
  if (op === 'eqz') return [[term.input(0), !holds]];
  if (op === 'pi' || op === 'copy' || op === 'sext' || op === 'zext') return [[term.input(0), holds]];
  if (op === 'trunc') return holds || isBoolean(solve(term.input(0))) ? [[term.input(0), holds]] : [];
  if (op === 'not') return term.kind === 'i1' ? [[term.input(0), !holds]] : [];
  if (op === 'and' || op === 'or') return partsOfConnective(term, holds);
  if (op === 'select') return partsOfSelect(term, holds);
  if (op === 'eq') return partsOfEquality(term, holds);
  return op === 'ne' || op === 'xor' ? partsOfEquality(term, !holds) : [];
}

/** A true `and` or a false `or` decides both operands. Otherwise one decides only where the other cannot. */
function partsOfConnective<N>(term: Term<N>, holds: boolean): Part<N>[] {
  if (holds === (term.op === 'and')) return term.inputs.map((input) => [input, holds]);
  if (!holds && !term.inputs.every((input) => isBoolean(solve(input)))) return [];
  const neutral = term.inputs.findIndex((input) => truthIn(solve(input)) === !holds);
  return neutral < 0 ? [] : [[term.input(1 - neutral), holds]];
}

/** `a && b` is `select(a, b, 0)` and `a || b` is `select(a, 1, b)`: an arm that would be wrong was not chosen. */
function partsOfSelect<N>(term: Term<N>, holds: boolean): Part<N>[] {
  const isFirstChosen = truthIn(solve(term.input(2))) === !holds;
  if (!isFirstChosen && truthIn(solve(term.input(1))) !== !holds) return [];
  return [
    [term.input(0), isFirstChosen],
    [term.input(isFirstChosen ? 1 : 2), holds],
  ];
}

/** Comparing with a known value can tell whether the other operand is zero. */
function partsOfEquality<N>(term: Term<N>, isEqual: boolean): Part<N>[] {
  return term.inputs.flatMap((input, index): Part<N>[] => {
    const other = solve(term.input(1 - index));
    const isOtherTrue = truthIn(other);
    if (isOtherTrue === undefined || input.op === 'const') return [];
    if (isEqual) return [[input, isOtherTrue]];
    return !isOtherTrue || (isBoolean(other) && isBoolean(solve(input))) ? [[input, !isOtherTrue]] : [];
  });
}
