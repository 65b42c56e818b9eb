import { checkFunctions, mistake } from '../internal/arguments.js';
import { type Cases, combine, combineAll, cyclic, isList } from './cases.js';
import { covers, elementsOf, type SetLattice, samplesOf, valuesToTry } from './lattice.js';
import {
  type CheckOptions,
  type CheckReport,
  checkLaws,
  judgeEach,
  type Law,
  law,
  settingsOf,
} from './law.js';

/** An operation on values, and the function on elements that is meant to predict it. */
export interface Transfer<T, V, R = T, W = V> {
  /** The lattice of each operand. */
  readonly inputs: readonly SetLattice<T, V>[];
  /** The lattice of the result. */
  readonly output: SetLattice<R, W>;
  /** The transfer function. */
  abstract(...operands: T[]): R;
  /** The operation. Undefined means that it has no result, as after a division by zero. */
  concrete(...values: V[]): W | undefined;
}

/** What `checkTransfer` resolves to. */
export interface TransferReport extends CheckReport {
  /**
   * The share, from 0 to 1, of the operands with a result for which the function gave the least sound element.
   * It is measured only if the `values` of every input list all values and the output has `constant`.
   */
  readonly optimal: number | undefined;
}

/** Checks that a transfer function is sound and is monotone in each operand, and measures how often it is optimal. */
export async function checkTransfer<T, V, R = T, W = V>(
  transfer: Transfer<T, V, R, W>,
  options: CheckOptions = {},
): Promise<TransferReport> {
  checkFunctions(transfer, ['abstract', 'concrete']);
  const { inputs, output } = transfer;
  if (!isList(inputs)) throw new TypeError(mistake('inputs', 'an array of lattices', inputs));
  checkFunctions(output, ['meet', 'equals', 'contains']);

  const operands = combineAll(inputs.map(elementsOf));
  const constant = inputs.every(({ values }) => isList(values)) ? output.constant?.bind(output) : undefined;
  const tally = { measured: 0, optimal: 0 };
  const measure = (predicted: R, results: readonly W[]): void => {
    if (constant === undefined || results.length === 0) return;
    const best = results.map((result) => constant(result)).reduce((a, b) => output.meet(a, b));
    tally.measured++;
    if (output.equals(best, predicted)) tally.optimal++;
  };

  const laws = [
    soundness(transfer, operands, measure),
    ...inputs.map((_, position) => monotonicity(transfer, operands, position)),
  ];
  const report = await checkLaws(laws, settingsOf(options));
  return { ...report, optimal: tally.measured === 0 ? undefined : tally.optimal / tally.measured };
}

function soundness<T, V, R, W>(
  transfer: Transfer<T, V, R, W>,
  elements: Cases<T[]>,
  measure: (predicted: R, results: readonly W[]) => void,
): Law {
  const { inputs, output } = transfer;
  const cases = combine(elements, combineAll(inputs.map(samplesOf)), (operands, samples) => ({
    operands,
    samples,
  }));
  const statement = 'for values in the operands, concrete(values) is in abstract(operands)';
  return law('the transfer function is sound', statement, cases, ({ operands, samples }) => {
    const predicted = transfer.abstract(...operands);
    const members = inputs.map((input, position) => {
      const operand = cyclic(operands, position);
      return valuesToTry(input, [operand], cyclic(samples, position)).filter((value) =>
        input.contains(operand, value),
      );
    });
    const results: W[] = [];
    const verdict = judgeEach(product(members), (values) => {
      const result = transfer.concrete(...values);
      if (result === undefined) return 'vacuous';
      results.push(result);
      if (output.contains(predicted, result)) return 'holds';
      return { operands, 'abstract(operands)': predicted, values, 'concrete(values)': result };
    });
    measure(predicted, results);
    return verdict;
  });
}

function monotonicity<T, V, R, W>(
  transfer: Transfer<T, V, R, W>,
  elements: Cases<T[]>,
  position: number,
): Law {
  const input = cyclic(transfer.inputs, position);
  const cases = combine(elements, elementsOf(input), (operands, growth) => ({ operands, growth }));
  const statement = `as operand ${position} grows, abstract(wider) covers abstract(operands)`;
  return law('the transfer function is monotone', statement, cases, ({ operands, growth }) => {
    const wider = operands.with(position, input.meet(cyclic(operands, position), growth));
    const [before, after] = [transfer.abstract(...operands), transfer.abstract(...wider)];
    if (covers(transfer.output, after, before)) return 'holds';
    return { operands, wider, 'abstract(operands)': before, 'abstract(wider)': after };
  });
}

function product<V>(lists: readonly (readonly V[])[]): V[][] {
  return lists.reduce<V[][]>((rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])), [[]]);
}
