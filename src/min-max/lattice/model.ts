// Why a finite table decides min/max terms.
//
// Take any threshold, and call a value high if it is at least that. The map from values to "high or not"
// commutes with min and max, which become AND and OR, and some threshold separates any two values. So two
// terms are equal for all values exactly if they agree on every assignment of high and low to their leaves.
//
// Where orders mix, a value maps to two bits: whether it is marked (negative, or NaN), and whether it is
// high within its class. That map commutes with all eight operations, by the rule given at `Extremum`.

import type { Extremum, Order } from '../terms/extremum.js';

/**
 * A term's value in every row, 32 rows to a word. The words of the high bits come first, and then, in a
 * model with marks, those of the marks. A set of rows has the same form, with both halves alike.
 */
export type Column = readonly number[];

/** The rows of each of a word's own five index bits. */
const BIT_PATTERNS = [0xaaaaaaaa | 0, 0xcccccccc | 0, 0xf0f0f0f0 | 0, 0xff00ff00 | 0, 0xffff0000 | 0];

const MODELS: Model[] = [];

/** All assignments to a number of leaves. Small models repeat their rows to fill one word. */
export class Model {
  /** The column of each leaf. */
  readonly leaves: readonly Column[];
  readonly allRows: Column;
  private readonly words: number;

  private constructor(
    leafCount: number,
    readonly hasMarks: boolean,
  ) {
    this.words = 2 ** Math.max(0, (hasMarks ? 2 * leafCount : leafCount) - 5);
    this.leaves = Array.from({ length: leafCount }, (_, leaf) =>
      hasMarks ? [...this.rowsWithBit(2 * leaf), ...this.rowsWithBit(2 * leaf + 1)] : this.rowsWithBit(leaf),
    );
    this.allRows = this.rows(() => -1);
  }

  /** The model, which is computed on first use. */
  static of(leafCount: number, hasMarks: boolean): Model {
    const index = 2 * leafCount + (hasMarks ? 1 : 0);
    MODELS[index] ??= new Model(leafCount, hasMarks);
    return MODELS[index];
  }

  /** The column of a min or a max. */
  apply({ isMax, prefersMarked }: Extremum, a: Column, b: Column): Column {
    const { words, hasMarks } = this;
    const result = a.slice();
    for (let word = 0; word < words; word++) {
      const highA = a[word] as number;
      const highB = b[word] as number;
      // An operand is out in the rows where the other one has the preferred class and it has not.
      let outA = 0;
      let outB = 0;
      if (hasMarks) {
        const markA = a[words + word] as number;
        const markB = b[words + word] as number;
        const mark = prefersMarked ? markA | markB : markA & markB;
        result[words + word] = mark;
        outA = markA ^ mark;
        outB = markB ^ mark;
      }
      result[word] = isMax ? (highA & ~outA) | (highB & ~outB) : (highA | outA) & (highB | outB);
    }
    return result;
  }

  /** The rows in which `a` is greater than `b`. In a float order, a NaN is neither greater nor less. */
  greater(order: Order, a: Column, b: Column): Column {
    return this.rows((word) => {
      const higher = (a[word] as number) & ~(b[word] as number);
      if (!this.hasMarks) return higher;
      const markA = a[this.words + word] as number;
      const markB = b[this.words + word] as number;
      const withinClass = higher & ~(markA ^ markB);
      if (order === 'signed') return withinClass | (~markA & markB);
      return order === 'unsigned' ? withinClass | (markA & ~markB) : withinClass & ~markA;
    });
  }

  /** The rows in which the column is high. */
  high(column: Column): Column {
    return this.rows((word) => column[word] as number);
  }

  /** The rows in which the column is marked. */
  marked(column: Column): Column {
    return this.rows((word) => column[this.words + word] as number);
  }

  private rows(wordAt: (word: number) => number): Column {
    const rows: number[] = [];
    for (let word = 0; word < this.words; word++) rows.push(wordAt(word));
    return this.hasMarks ? rows.concat(rows) : rows;
  }

  private rowsWithBit(bit: number): Column {
    return Array.from(
      { length: this.words },
      (_, word) => BIT_PATTERNS[bit] ?? -((word >> (bit - 5)) & 1) | 0,
    );
  }
}

/** Whether two columns are the same in the given rows. */
export function agree(a: Column, b: Column, rows: Column): boolean {
  for (let word = 0; word < rows.length; word++) {
    if ((((a[word] as number) ^ (b[word] as number)) & (rows[word] as number)) !== 0) return false;
  }
  return true;
}

/** The rows in both sets. */
export function both(a: Column, b: Column): Column {
  return a.map((word, index) => word & (b[index] as number));
}

/** The rows in either set. */
export function either(a: Column, b: Column): Column {
  return a.map((word, index) => word | (b[index] as number));
}

/** The rows in the first set but not in the second. */
export function without(a: Column, b: Column): Column {
  return a.map((word, index) => word & ~(b[index] as number));
}

/** Whether the set has no row. */
export function isEmpty(rows: Column): boolean {
  return rows.every((word) => word === 0);
}
