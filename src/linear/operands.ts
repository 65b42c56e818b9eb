import type { Term } from '../inference/term.js';

/** How many terms one walk below a term meets. */
const MAX_WALKED = 16;

/** How many leading inputs the form of a term is made from. */
export function linearOperandCount<N>({ op, kind }: Term<N>): number {
  switch (op) {
    case 'add':
    case 'sub':
    case 'mul':
    case 'shl':
    case 'and':
    case 'or':
    case 'xor':
    case 'offset':
      return 2;
    case 'neg':
    case 'not':
    case 'sext':
    case 'zext':
    case 'trunc':
    case 'copy':
      return 1;
    case 'pi':
      return kind === 'ref' ? 1 : 0;
    default:
      return 0;
  }
}

/** The values between which a select chooses. Any other term has none. */
export function armsOf<N>({ op, inputs }: Term<N>): readonly Term<N>[] {
  return op === 'select' ? inputs.slice(1) : [];
}

/** The term and the nearest ones that `operandsOf` leads to from it. */
export function operandsWithin<N>(
  root: Term<N>,
  operandsOf: (term: Term<N>) => readonly Term<N>[],
): Term<N>[] {
  const terms = [root];
  for (const term of terms) {
    if (terms.length >= MAX_WALKED) break;
    terms.push(...operandsOf(term).filter((operand) => !terms.includes(operand)));
  }
  return terms;
}
