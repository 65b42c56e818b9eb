/** Proofs about any graph's terms at full width. Await one proof before asking for the next. */
import type { Graph, Type, Value } from 'latticework';
import { init, type Z3_context, Z3_error_code, Z3_lbool, type Z3_model } from 'z3-solver';
import { SmtScript } from './smt.js';
import { type Assignment, fitToKind, floatFromBits, isFloatKind, widthOf } from './values.js';

/** Only `proved` counts: `unknown` is a time-out. A `refuted` claim fails under the witness. */
export type Verdict<N> = { status: 'proved' | 'unknown' } | { status: 'refuted'; witness: Assignment<N> };

export interface ProofOptions<N> {
  /** Conditions that have a value and are not zero. */
  assuming?: readonly N[];
  timeoutMs?: number;
}

/** The bytes from an address on. */
export interface ByteRange<N> {
  address: N;
  size: number;
}

type Z3 = Awaited<ReturnType<typeof init>>['Z3'];

let started: Promise<Z3> | undefined;

function readValue<N>(
  z3: Z3,
  context: Z3_context,
  model: Z3_model,
  graph: Graph<N>,
  node: N,
  name: string,
): Value {
  const kind = graph.kind(node);
  const variable = z3.mk_const(
    context,
    z3.mk_string_symbol(context, name),
    z3.mk_bv_sort(context, widthOf(kind)),
  );
  const numeral = z3.model_eval(context, model, variable, true);
  if (numeral === null) throw new Error(`Z3's model lacks ${name}`);
  const bits = BigInt(z3.get_numeral_string(context, numeral));
  return isFloatKind(kind) ? floatFromBits(kind, bits) : fitToKind(kind, bits);
}

/** Proves that a claim, in SMT-LIB, holds wherever all the `given` nodes have a value. */
export async function prove<N>(
  graph: Graph<N>,
  given: readonly N[],
  claim: (smt: SmtScript<N>) => string,
  { assuming = [], timeoutMs = 30_000 }: ProofOptions<N> = {},
): Promise<Verdict<N>> {
  const smt = new SmtScript(graph);
  for (const node of [...given, ...assuming]) smt.assume(smt.hasValue(node));
  for (const condition of assuming) smt.assume(smt.isTrue(condition));
  smt.assume(`(not ${claim(smt)})`);

  started ??= init().then((api) => api.Z3);
  const z3 = await started;
  // A context for each proof frees all that the proof made, and keeps proofs from affecting each other.
  const config = z3.mk_config();
  z3.set_param_value(config, 'timeout', `${timeoutMs}`);
  const context = z3.mk_context(config);
  z3.del_config(config);
  const solver = z3.mk_solver(context);
  z3.solver_inc_ref(context, solver);
  try {
    z3.solver_from_string(context, solver, `${smt}`);
    const error = z3.get_error_code(context);
    if (error !== Z3_error_code.Z3_OK) throw new SyntaxError(z3.get_error_msg(context, error));
    const result = await z3.solver_check(context, solver);
    if (result !== Z3_lbool.Z3_L_TRUE)
      return { status: result === Z3_lbool.Z3_L_FALSE ? 'proved' : 'unknown' };
    const model = z3.solver_get_model(context, solver);
    z3.model_inc_ref(context, model);
    const witness = new Map<N, Value>();
    for (const [node, name] of smt.variables)
      witness.set(node, readValue(z3, context, model, graph, node, name));
    z3.model_dec_ref(context, model);
    return { status: 'refuted', witness };
  } finally {
    z3.solver_dec_ref(context, solver);
    z3.del_context(context);
  }
}

/** Wherever the original has a value, the replacement has the same. NaN equals NaN, and -0 is not 0. */
export function proveEqual<N>(graph: Graph<N>, original: N, replacement: N, options?: ProofOptions<N>) {
  const claim = (smt: SmtScript<N>) =>
    `(and ${smt.hasValue(replacement)} (= ${smt.value(original)} ${smt.value(replacement)}))`;
  return prove(graph, [original], claim, options);
}

/** The type holds every value of the node. */
export function proveInType<N>(graph: Graph<N>, node: N, type: Type, options?: ProofOptions<N>) {
  return prove(graph, [node], (smt) => smt.isIn(node, type), options);
}

/** The condition always holds, or never does. */
export function proveTruth<N>(graph: Graph<N>, condition: N, holds: boolean, options?: ProofOptions<N>) {
  return prove(graph, [condition], (smt) => `(= ${holds} ${smt.isTrue(condition)})`, options);
}

/** q - p is always the distance, modulo the width. */
export function proveDistance<N>(graph: Graph<N>, p: N, q: N, distance: bigint, options?: ProofOptions<N>) {
  const claim = (smt: SmtScript<N>) =>
    `(= (bvsub ${smt.value(q)} ${smt.value(p)}) ${smt.literalLike(p, distance)})`;
  return prove(graph, [p, q], claim, options);
}

/** The two accesses never share a byte, in an address space that wraps. */
export function proveDisjoint<N>(
  graph: Graph<N>,
  p: ByteRange<N>,
  q: ByteRange<N>,
  options?: ProofOptions<N>,
) {
  const claim = (smt: SmtScript<N>) => {
    const startsOutside = (other: N, { address, size }: ByteRange<N>) =>
      `(bvuge (bvsub ${smt.value(other)} ${smt.value(address)}) ${smt.literalLike(address, size)})`;
    return `(and ${startsOutside(q.address, p)} ${startsOutside(p.address, q)})`;
  };
  return prove(graph, [p.address, q.address], claim, options);
}
