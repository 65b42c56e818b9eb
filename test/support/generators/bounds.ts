import type { TermProblem, Variables } from '../cases.js';
import type { Random } from '../random.js';
import { takeInTurn } from './families.js';

const NUMBERS = [1, 3, 8, 10, 100, 255, -7];
const MASKS = [1, 7, 15, 85, 240, 255, -4, -16];
const DIVISORS = [3, 4, 10, 100];

/** The operations that may join two subterms. `add` and `and` are commoner, as in real code. */
const JOINING = 'add add sub mul and or xor smin smax umin umax'.split(' ');
const WITH_CONSTANT = [
  ...'add sub mul and and or xor smin smax umin umax'.split(' '),
  ...'shl shl lshr lshr ashr ashr sdiv udiv srem urem'.split(' '),
];

function constantFor(random: Random, op: string, kind: string): number {
  if (/sh/.test(op)) return random.pick([1, 2, 4, 8, kind === 'i64' ? 56 : 24]);
  if (/div|rem/.test(op)) return random.pick(DIVISORS);
  return random.pick(/and|or/.test(op) ? MASKS : NUMBERS);
}

function declaration(random: Random, kind: string): string {
  if (random.chance(0.27)) return random.pick(['i8', 'i16']);
  if (random.chance(0.2)) return kind;
  if (random.chance(0.33)) return `${kind} 0..${random.pick([7, 255, 1000, 65535])}`;
  const lo = random.int(-50, 100);
  return `${kind} ${lo}..${lo + random.int(1, random.pick([20, 1000]))}`;
}

/** A tree that uses each leaf once, so that exact bounds are within reach node by node. */
function tree(random: Random, kind: string, leaves: readonly string[], wrapChance: number): string {
  const split = random.int(1, Math.max(1, leaves.length - 1));
  const subtree = (part: readonly string[]) => tree(random, kind, part, 0.36);
  let term =
    leaves.length === 1
      ? `${leaves[0]}`
      : `(${random.pick(JOINING)} ${subtree(leaves.slice(0, split))} ${subtree(leaves.slice(split))})`;
  for (let chance = wrapChance; random.chance(chance); chance /= 2.2) {
    const op = random.pick(WITH_CONSTANT);
    term = `(${op} ${term} ${constantFor(random, op, kind)})`;
  }
  return term;
}

function arithmetic(random: Random): Omit<TermProblem, 'family'> {
  const kind = random.chance(0.75) ? 'i32' : 'i64';
  const vars: Variables = {};
  const leaves = [...'abcd'.slice(0, random.int(2, 4))].map((name) => {
    const declared = declaration(random, kind);
    vars[name] = declared;
    return declared.startsWith(kind) ? name : `(${random.pick(['sext', 'zext'])} ${kind} ${name})`;
  });
  return { vars, expr: tree(random, kind, leaves, 1) };
}

/** Fresh problems like those of bounds.jsonl. */
export function boundsProblems(seed: number, count: number): TermProblem[] {
  return takeInTurn(seed, count, ['arithmetic'], arithmetic);
}
