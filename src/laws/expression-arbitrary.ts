import * as fc from 'fast-check';
import { isTest } from '../expression/notation.js';
import { makeConstant, makeOperation } from '../graph/build.js';
import type { GraphBuilder } from '../graph/graph.js';
import type { Op } from '../graph/op.js';
import { checkGraph, readKind } from '../graph/read.js';
import { isOp, OPS, signatureOf } from '../graph/signature.js';
import { checkFunctions, mistake } from '../internal/arguments.js';
import type { Kind } from '../internal/kind.js';
import { isIntKind } from '../internal/width.js';
import { cyclic, isList, itemOf } from './cases.js';
import { arbitraryDraw, type Draw, valueOfDraw } from './draws.js';
import { checkCount } from './law.js';
import { TOWARD_FIRST } from './number-arbitraries.js';
import { holdsNumber } from './term-law.js';

/** What generated expressions are made of. */
export interface ExpressionOptions<N> {
  /** The leaves, beside constants: integers and floats. Their kinds are the kinds that are used. */
  readonly variables: readonly N[];
  /** The operations, of which only those that the builder supports are used. Default: all that compute a number. */
  readonly ops?: readonly Op[] | undefined;
  /** The most operations in one expression. Default: 6. */
  readonly maxOps?: number | undefined;
}

/** One operation at definite kinds. */
interface Form {
  readonly op: Op;
  readonly kind: Kind;
  readonly inputs: readonly Kind[];
}

/** An operand: the variable or earlier result of the right kind at an index, the latest one, or a constant. */
type OperandPlan = number | 'latest' | Draw;

const NOT_ARITHMETIC: readonly Op[] = ['opaque', 'const', 'phi', 'pi', 'copy', 'offset'];

/**
 * Expressions built in any graph, with shared subterms and constants at the edges. They are generated as
 * straight-line programs, so they shrink by dropping operations. Each run leaves its nodes in the graph.
 */
export function arbitraryExpression<N>(
  builder: GraphBuilder<NoInfer<N>>,
  options: ExpressionOptions<N>,
): fc.Arbitrary<N> {
  checkGraph(builder);
  checkFunctions(builder, ['supports', 'make', 'makeConstant']);
  const { variables, ops = OPS.filter((op) => !NOT_ARITHMETIC.includes(op)), maxOps = 6 } = options;
  if (!isList(variables) || variables.length === 0 || !variables.every((one) => holdsNumber(builder, one))) {
    throw new TypeError(mistake('variables', 'an array of at least one integer or float node', variables));
  }
  const kinds = [...new Set(variables.map((variable) => readKind(builder, variable)))];
  const formsByOp = ops.map((op) => formsOf(builder, op, kinds)).filter((forms) => forms.length > 0);
  if (formsByOp.length === 0) {
    throw new RangeError(`ops: expected one that the builder supports on ${kinds.join(' or ')}, got none`);
  }

  checkCount(maxOps, 'maxOps');
  const earlier = fc.nat(variables.length + maxOps);
  const operand = fc.oneof(TOWARD_FIRST, earlier, fc.constant('latest' as const), arbitraryDraw());
  const step = fc.tuple(itemOf(formsByOp), fc.nat(), fc.tuple(operand, operand, operand));
  const program = fc.array(step, { minLength: 1, maxLength: maxOps, size: 'max' });
  // Shrinking the number of steps that are used turns an expression into one of its subterms.
  const used = fc.oneof(TOWARD_FIRST, fc.integer({ min: 1, max: maxOps }), fc.constant(maxOps));
  return fc.tuple(program, used).map(([steps, count]) => {
    const nodes = [...variables];
    for (const [forms, choice, plans] of steps.slice(0, count)) {
      const { op, kind, inputs } = cyclic(forms, choice);
      const operands = inputs.map((wanted, at) => makeOperand(builder, nodes, wanted, cyclic(plans, at)));
      nodes.push(makeOperation(builder, op, kind, operands, cyclic(operands, 0)));
    }
    return cyclic(nodes, nodes.length - 1);
  });
}

function makeOperand<N>(builder: GraphBuilder<N>, nodes: readonly N[], kind: Kind, plan: OperandPlan): N {
  const candidates = nodes.filter((node) => builder.kind(node) === kind);
  if (typeof plan !== 'object' && candidates.length > 0) {
    return cyclic(candidates, plan === 'latest' ? candidates.length - 1 : plan);
  }
  // Only a condition can lack a candidate, before the first comparison.
  const value = typeof plan === 'object' ? valueOfDraw(plan, kind) : Number(plan === 'latest');
  const origin = candidates[0] ?? cyclic(nodes, 0);
  return makeConstant(builder, kind, isIntKind(kind) ? BigInt(value) : value, origin);
}

/** Every way to use the operation on the variables' kinds. */
function formsOf<N>(builder: GraphBuilder<N>, op: Op, kinds: readonly Kind[]): Form[] {
  if (!isOp(op)) throw new TypeError(mistake('ops', 'known operations', op));
  const { arity, accepts } = signatureOf(op);
  if (arity === 'many' || arity === 0) return [];
  const condition = builder.conditionKind ?? 'i1';
  const operandKinds = op === 'zext' ? [...kinds, condition] : kinds;
  const resultKinds = isTest(op) ? [condition] : kinds;
  return operandKinds
    .filter((operand) => builder.supports(op, operand))
    .flatMap((operand) => {
      const inputs = Array.from({ length: arity }, () => operand);
      if (op === 'select') inputs[0] = condition;
      if (op === 'pi') inputs[1] = condition;
      const [a = '', b = '', c = ''] = inputs;
      return resultKinds.filter((kind) => accepts(kind, a, b, c)).map((kind) => ({ op, kind, inputs }));
    });
}
