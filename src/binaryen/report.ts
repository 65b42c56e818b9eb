/**
 * A kind of rewrite. The `decided-` ones fold a comparison, a select, or an `if` or `br_if` whose outcome is
 * known. `dead-set` removes assignments that nothing reads, in functions that another rule has changed.
 */
export type OptimizeRule =
  | ('decided-comparison' | 'decided-select' | 'decided-branch')
  | ('min-max' | 'merge-stores' | 'merge-loads' | 'dead-set');

/** How often each rule applied. Those that never did are absent. */
export type RuleCounts = Partial<Record<OptimizeRule, number>>;

/** What changed in one function. */
export interface FunctionReport {
  /** The function's name in the module. */
  readonly name: string;
  /** The rules that applied. */
  readonly rules: Readonly<RuleCounts>;
  /** How many instructions fewer it has. */
  readonly operationsRemoved: number;
}

/** A function that was left alone because its control flow is unknown. */
export interface SkippedFunction {
  /** The function's name in the module. */
  readonly name: string;
  /** Such as `it catches exceptions`. */
  readonly reason: string;
}

/** What {@link optimizeModule} did. */
export interface OptimizeReport {
  /** The functions that changed, in the module's order. */
  readonly functions: readonly FunctionReport[];
  /** The functions that were not looked at. */
  readonly skipped: readonly SkippedFunction[];
  /** The rules that applied, over all functions. */
  readonly rules: Readonly<RuleCounts>;
  /** How many instructions the functions that were looked at had. An unknown one counts once with its operands. */
  readonly operationsBefore: number;
  /** How many they have now. */
  readonly operationsAfter: number;
  /** The totals, then one line for each rule and each skipped function. */
  toString(): string;
}

export function makeReport(
  functions: readonly FunctionReport[],
  skipped: readonly SkippedFunction[],
  operationsBefore: number,
): OptimizeReport {
  const rules: RuleCounts = {};
  let operationsAfter = operationsBefore;
  for (const func of functions) {
    operationsAfter -= func.operationsRemoved;
    for (const [rule, count] of Object.entries(func.rules) as [OptimizeRule, number][]) {
      rules[rule] = (rules[rule] ?? 0) + count;
    }
  }
  const lines = [
    `operations: ${operationsBefore} -> ${operationsAfter}, functions changed: ${functions.length}`,
    ...Object.entries(rules)
      .map(([rule, count]) => `  ${rule}: ${count}`)
      .sort(),
    ...skipped.map(({ name, reason }) => `  skipped $${name}: ${reason}`),
  ];
  return {
    functions,
    skipped,
    rules,
    operationsBefore,
    operationsAfter,
    toString: (): string => lines.join('\n'),
  };
}
