import type { AliasProblem, Variables } from '../cases.js';
import type { Random } from '../random.js';
import { takeInTurn } from './families.js';

/** Writes index arithmetic in the varied ways that compilers leave it, and declares its variables. */
class IndexWriter {
  readonly vars: Variables = {};

  constructor(readonly random: Random) {}

  /** An i32 variable; by default mostly a small one, at times one of which nothing is known. */
  variable(name: string, declaration = this.random.chance(0.7) ? 'i32 0..1000000' : 'i32'): string {
    this.vars[name] ??= declaration;
    return name;
  }

  plus(term: string, constant: number): string {
    if (constant === 0) return term;
    return this.random.chance(0.7) ? `(add ${term} ${constant})` : `(sub ${term} ${-constant})`;
  }

  /** A product as a multiplication, a shift or, for a factor of two bits, a sum. */
  times(term: string, factor: number): string {
    if (factor === 1) return term;
    if (this.random.chance(0.5)) return `(mul ${term} ${factor})`;
    const shift = Math.floor(Math.log2(factor));
    const rest = factor - 2 ** shift;
    if (rest === 0) return `(shl ${term} ${shift})`;
    if (rest & (rest - 1)) return `(mul ${term} ${factor})`;
    return `(add (shl ${term} ${shift}) ${this.times(term, rest)})`;
  }

  sum(...terms: string[]): string {
    return this.random.shuffle(terms).reduce((left, right) => `(add ${left} ${right})`);
  }
}

function twice(index: () => string): string[] {
  return [index(), index()];
}

/** Each family gives the two element indices. */
const INDICES = {
  neighbours: (write, random) => twice(() => write.plus(write.variable('i'), random.int(-3, 3))),

  reassociated: (write, random) => {
    const stride = random.pick([2, 3, 5, 12]);
    return twice(() =>
      write.sum(
        write.plus(write.variable('i'), random.int(0, 2)),
        write.times(write.plus(write.variable('j'), random.int(0, 1)), stride),
        write.variable('k'),
      ),
    );
  },

  strided: (write, random) => {
    const stride = random.pick([2, 3, 4, 6, 12]);
    return ['i', 'j'].map((name) =>
      write.plus(write.times(write.variable(name), stride), random.int(0, stride - 1)),
    );
  },

  matrix: (write, random) => {
    const columns = random.pick([10, 64, 100]);
    const cell = (row: string, column: string, lo: number, hi: number) =>
      write.sum(write.times(row, columns), write.variable(column, `i32 ${lo}..${hi}`));
    const row = write.variable('r');
    const overlap = random.int(0, 1);
    if (random.chance(0.5)) {
      const nextRow = `(add ${row} 1)`;
      return [cell(nextRow, 'j', 0, columns - 1), cell(row, 'k', 0, columns - 1 + overlap)];
    }
    const split = random.int(1, columns - 2);
    const otherRow = write.variable('s');
    return [cell(row, 'j', 0, split - 1 + overlap), cell(otherRow, 'k', split, columns - 1)];
  },

  ring: (write, random) => {
    const [op, operand] = random.chance(0.7) ? ['and', random.pick([7, 63, 1023])] : ['urem', 10];
    return twice(() => `(${op} ${write.plus(write.variable('i'), random.int(0, 3))} ${operand})`);
  },

  'or-as-add': (write, random) => {
    const shift = random.int(1, 3);
    const scaled = `(shl ${write.variable('i')} ${shift})`;
    return twice(() => `(${random.pick(['add', 'or', 'xor'])} ${scaled} ${random.int(0, 2 ** shift)})`);
  },

  reversed: (write, random) => {
    const [n, i] = [write.variable('n'), write.variable('i')];
    const spellings = [`(sub ${n} ${i})`, `(add ${n} (xor ${i} -1))`, `(add (mul ${i} -1) ${n})`];
    return twice(() => write.plus(random.pick(spellings), random.int(-1, 1)));
  },

  clamped: (write, random) => {
    const limit = random.pick([15, 99, 255]);
    const [i, j] = [write.variable('i'), write.variable('j')];
    const low = [`(smin (smax ${i} 0) ${limit})`, `(and ${i} ${limit})`, `(umin ${i} ${limit})`];
    const high = [`(umin ${j} ${limit})`, `(lshr ${j} 20)`];
    return [random.pick(low), write.plus(random.pick(high), limit + random.int(-1, 2))];
  },

  chosen: (write, random) => {
    const near = (most: number) => write.plus(write.variable('i'), random.int(0, most));
    const choice = (most: number) => `(select ${write.variable('c', 'i1')} ${near(most)} ${near(most)})`;
    return [choice(3), random.chance(0.5) ? choice(5) : near(5)];
  },
} satisfies Record<string, (write: IndexWriter, random: Random) => string[]>;

type AliasFamily = keyof typeof INDICES;

export const ALIAS_FAMILIES = Object.keys(INDICES) as AliasFamily[];

function generate(random: Random, family: AliasFamily): Omit<AliasProblem, 'family'> {
  const write = new IndexWriter(random);
  const extension = random.pick(['sext', 'zext', undefined]);
  const base = write.variable('base', extension ? 'i64' : 'i32');
  const size = random.pick([1, 2, 4, 8]);
  const header = random.pick([0, 8, 16]);
  const [p = '', q = ''] = INDICES[family](write, random).map((index) => {
    const wide = extension ? `(${extension} i64 ${index})` : index;
    return write.plus(`(add ${base} ${write.times(wide, size)})`, header);
  });
  return { vars: write.vars, p, q, sizeP: size, sizeQ: size };
}

/** Fresh problems like those of alias.jsonl. */
export function aliasProblems(
  seed: number,
  count: number,
  families: readonly AliasFamily[] = ALIAS_FAMILIES,
): AliasProblem[] {
  return takeInTurn(seed, count, families, generate);
}
