import type { TermProblem, Variables } from '../cases.js';
import type { Random } from '../random.js';
import { takeInTurn } from './families.js';

type Problem = Omit<TermProblem, 'family'>;

/** How one family draws the leaves and the inner nodes of its trees. */
interface Shape {
  vars: Variables;
  join(left: string, right: string): string;
  /** Turns a variable into a leaf; by default it is one already. */
  leaf?(name: string): string;
  maxOps?: number;
}

const SIGNED = ['smin', 'smax'];
const UNSIGNED = ['umin', 'umax'];
const LIMITS = [-128, -1, 0, 1, 16, 100, 255, 4096];
const OFFSETS = [-8, -1, 1, 4, 16];

function declare(count: number, declaration: () => string): Variables {
  return Object.fromEntries([...'abcde'.slice(0, count)].map((name) => [name, declaration()]));
}

function anyOf(random: Random, ops: readonly string[]): Shape['join'] {
  return (left, right) => `(${random.pick(ops)} ${left} ${right})`;
}

const SHAPES = {
  pure: (random, kind) => ({
    vars: declare(random.int(2, 5), () => kind),
    join: anyOf(random, random.chance(0.7) ? SIGNED : UNSIGNED),
  }),
  clamps: (random, kind) => ({
    vars: declare(random.int(1, 3), () => kind),
    join: anyOf(random, random.chance(0.7) ? SIGNED : UNSIGNED),
    leaf: (name) => (random.chance(0.4) ? `${random.pick(LIMITS)}:${kind}` : name),
  }),
  ranged: (random, kind) => ({
    vars: declare(random.int(2, 5), () => {
      const lo = random.int(-50, 100);
      return `${kind} ${lo}..${lo + random.int(1, 70)}`;
    }),
    join: anyOf(random, SIGNED),
  }),
  offsets: (random, kind) => {
    const declaration = random.chance(0.6) ? `${kind} 0..1000000` : kind;
    return {
      vars: declare(random.int(1, 3), () => declaration),
      join: anyOf(random, SIGNED),
      leaf: (name) => (random.chance(0.5) ? `(add ${name} ${random.pick(OFFSETS)})` : name),
    };
  },
  'mixed-sign': (random, kind) => ({
    vars: declare(random.int(2, 4), () => (random.chance(0.8) ? `${kind} 0..2147483647` : kind)),
    join: anyOf(random, [...SIGNED, ...UNSIGNED]),
  }),
  selects: (random, kind) => ({
    vars: declare(random.int(2, 4), () => kind),
    join: (left, right) => {
      const arms = random.chance(0.5) ? `${left} ${right}` : `${right} ${left}`;
      return `(select (${random.pick(['slt', 'sle'])} ${left} ${right}) ${arms})`;
    },
    maxOps: 5,
  }),
  floats: (random) => {
    const kind = random.pick(['f32', 'f64']);
    return {
      vars: declare(random.int(2, 4), () => (random.chance(0.4) ? `${kind} notnan` : kind)),
      join: anyOf(random, random.chance(0.7) ? ['fmin', 'fmax'] : ['fminnum', 'fmaxnum']),
    };
  },
} satisfies Record<string, (random: Random, kind: string) => Shape>;

type MinMaxFamily = keyof typeof SHAPES;

export const MIN_MAX_FAMILIES = Object.keys(SHAPES) as MinMaxFamily[];

function tree(random: Random, shape: Shape, ops: number): string {
  if (ops === 0) {
    const name = random.pick(Object.keys(shape.vars));
    return shape.leaf?.(name) ?? name;
  }
  const leftOps = random.int(0, ops - 1);
  return shape.join(tree(random, shape, leftOps), tree(random, shape, ops - 1 - leftOps));
}

function generate(random: Random, family: MinMaxFamily): Problem {
  const shape: Shape = SHAPES[family](random, random.chance(0.65) ? 'i32' : 'i64');
  return { vars: shape.vars, expr: tree(random, shape, random.int(2, shape.maxOps ?? 10)) };
}

/** Fresh problems like those of min-max.jsonl. */
export function minMaxProblems(
  seed: number,
  count: number,
  families: readonly MinMaxFamily[] = MIN_MAX_FAMILIES,
): TermProblem[] {
  return takeInTurn(seed, count, families, generate);
}
