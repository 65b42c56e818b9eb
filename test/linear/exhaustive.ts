import { TypeInference } from 'latticework/inference';
import { LinearAnalysis } from 'latticework/linear';
import { allAssignments, oracleFor, oracleOp } from '../support/oracle.js';
import { variablesOf } from '../support/terms.js';
import { widthOf } from '../support/values.js';
import { RelatedTerms } from './related-terms.js';

const COMPARISONS = ['eq', 'ne', 'slt', 'sle', 'ult', 'ule'];

const MAX_EXHAUSTIVE_BITS = 9;
const SAMPLES = 200;

/** Every assignment where there are few, and otherwise a sample that leans to the edges. */
function assignmentsOf({ graph, random, wide }, roots) {
  const variables = variablesOf(graph, roots);
  const bits = variables.reduce((sum, { kind }) => sum + (kind === 'ref' ? Infinity : widthOf(kind)), 0);
  if (bits <= MAX_EXHAUSTIVE_BITS) return allAssignments(graph, roots);
  const sample = ({ kind, type }) => random.value(kind === 'ref' ? wide : kind, type);
  return Array.from({ length: SAMPLES }, () => new Map(variables.map((node) => [node, sample(node)])));
}

/** The values of the nodes under the assignments in which all have one and the conditions are as assumed. */
export function outcomes(terms, nodes, assumptions = []) {
  const { graph } = terms;
  const roots = [...nodes, ...assumptions.map(({ condition }) => condition)];
  const oracles = roots.map((root) => oracleFor(graph, root));
  const rows = [];
  for (const assignment of assignmentsOf(terms, roots)) {
    const values = oracles.map((oracle) => oracle(assignment));
    const isAsAssumed = assumptions.every(
      ({ holds }, index) => (values[nodes.length + index] !== 0n) === holds,
    );
    if (isAsAssumed && !values.includes(undefined)) rows.push({ assignment, values });
  }
  return rows;
}

/** Up to two random conditions, and the view that assumes them. */
export function randomView(terms) {
  const assumptions = Array.from({ length: terms.random.pick([0, 0, 1, 2]) }, () => ({
    condition: terms.condition(),
    holds: terms.random.chance(0.5),
  }));
  const assume = (view, { condition, holds }) => view.assuming(condition, holds);
  return { assumptions, view: assumptions.reduce(assume, new TypeInference(terms.graph)) };
}

/** The value of a form under any assignment. */
export function oracleForForm(graph, { constant, summands }) {
  const parts = summands.map(({ scale, variable }) => ({ scale, oracle: oracleFor(graph, variable) }));
  return (assignment) => parts.reduce((sum, { scale, oracle }) => sum + scale * oracle(assignment), constant);
}

/** Checks every answer about two random terms against their values. Returns the wrong ones. */
export function checkOrder(seed, bits, Analysis = LinearAnalysis) {
  const kind = `i${bits}`;
  const terms = new RelatedTerms(seed, kind, kind);
  const { graph } = terms;
  const [a, b] = [terms.index(), terms.index()];
  const { assumptions, view } = randomView(terms);
  const linear = new Analysis(graph, view);
  const rows = outcomes(terms, [a, b], assumptions);
  const wrong = [];
  const claim = (name, holds) => {
    if (rows.every(({ values, assignment }) => holds(values[0], values[1], assignment))) return;
    const given = assumptions.map(({ condition, holds }) => `${condition} is ${holds}`);
    wrong.push(`seed ${seed}: ${name} of ${a} and ${b}, given ${given}`);
  };

  const wrapped = linear.difference(a, b);
  claim(`difference ${wrapped}`, (x, y) => wrapped.contains(BigInt.asIntN(bits, x - y)));
  const form = linear.formOf(a);
  const valueOfForm = oracleForForm(graph, form);
  claim(`form ${form}`, (x, _, at) => BigInt.asIntN(bits, valueOfForm(at)) === x);
  for (const signedness of ['signed', 'unsigned']) {
    const read = (value) =>
      signedness === 'signed' ? BigInt.asIntN(bits, value) : BigInt.asUintN(bits, value);
    const exact = linear.difference(a, b, signedness);
    claim(`${signedness} difference ${exact}`, (x, y) => exact.contains(read(x) - read(y)));
    const exactForm = linear.exactFormOf(a, signedness);
    const exactValue = exactForm && oracleForForm(graph, exactForm);
    if (exactValue) claim(`${signedness} form`, (x, _, at) => exactValue(at) === read(x));
    for (const [op, apply] of Object.entries({
      add: (x, y) => x + y,
      sub: (x, y) => x - y,
      mul: (x, y) => x * y,
    })) {
      const fits = (x, y) => read(apply(read(x), read(y))) === apply(read(x), read(y));
      if (linear.cannotWrap(op, a, b, signedness)) claim(`${signedness} ${op} fits`, fits);
    }
  }

  const condition = terms.compound();
  const truth = linear.truthOf(condition);
  const conditionRows = truth === undefined ? [] : outcomes(terms, [condition], assumptions);
  if (conditionRows.some(({ values }) => (values[0] !== 0n) !== truth))
    wrong.push(`seed ${seed}: ${condition} is not always ${truth}`);

  const tally = { wrong, decided: 0, decidable: 0 };
  for (const op of rows.length > 0 ? COMPARISONS : []) {
    const holds = (x, y) => oracleOp(op, 'i1', [x, y], [kind, kind]) !== 0n;
    const verdict = linear.decide(op, a, b);
    if (verdict !== undefined) claim(`${op} is ${verdict}`, (x, y) => holds(x, y) === verdict);
    if (verdict !== undefined) tally.decided++;
    if (new Set(rows.map(({ values }) => holds(values[0], values[1]))).size === 1) tally.decidable++;
  }
  return tally;
}
