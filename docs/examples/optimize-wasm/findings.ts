import { LinearAnalysis, MemPointerParser, MinMaxSimplifier, TypeInference } from 'latticework';
import { type Binaryen, type BinaryenModule, FunctionGraph, type WasmValue } from 'latticework/binaryen';

const EXAMPLES = 3;
const COMPARISONS = new Set(['eq', 'ne', 'slt', 'sle', 'ult', 'ule', 'feq', 'fne', 'flt', 'fle']);

/** Counts findings of one kind, and keeps the shortest few, which read best. */
class Findings {
  count = 0;
  private examples: string[] = [];

  add(graph: FunctionGraph, text: string): void {
    this.count++;
    const examples = new Set(this.examples).add(`  $${graph.name}: ${text}`);
    this.examples = [...examples].sort((a, b) => a.length - b.length).slice(0, EXAMPLES);
  }

  under(heading: string): string {
    return [`${heading}: ${this.count}`, ...this.examples].join('\n');
  }
}

/** What the analyses find in a module, with each function as a graph. */
export function describeFindings(binaryen: Binaryen, module: BinaryenModule): string {
  const [runs, minimal, simplified, decided] = [
    new Findings(),
    new Findings(),
    new Findings(),
    new Findings(),
  ];
  let functions = 0;
  for (const graph of FunctionGraph.all(binaryen, module)) {
    const inference = new TypeInference(graph);
    findAdjacentStores(graph, inference, runs);
    findMinMax(graph, inference, minimal, simplified);
    findDecidedComparisons(graph, inference, decided);
    functions++;
  }
  return [
    `Functions analysed: ${functions}`,
    runs.under('Runs of adjacent stores'),
    minimal.under('Min/max patterns that are minimal'),
    simplified.under('Min/max patterns that simplify'),
    decided.under('Comparisons that are decided'),
  ].join('\n');
}

function findAdjacentStores(graph: FunctionGraph, inference: TypeInference<WasmValue>, runs: Findings): void {
  const parser = new MemPointerParser(graph, inference);
  for (const stores of graph.storeRuns) {
    const pointers = stores.map((store) => parser.parse(store));
    let start = 0;
    for (const [index, pointer] of pointers.entries()) {
      const next = pointers[index + 1];
      if (next !== undefined && (pointer.isAdjacentBefore(next) || next.isAdjacentBefore(pointer))) continue;
      if (index > start) runs.add(graph, pointers.slice(start, index + 1).join(', '));
      start = index + 1;
    }
  }
}

function findMinMax(
  graph: FunctionGraph,
  inference: TypeInference<WasmValue>,
  minimal: Findings,
  simplified: Findings,
): void {
  const simplifier = new MinMaxSimplifier(graph, inference, { maxNodes: 16 });
  for (const value of new Set(graph.values.values())) {
    if (!isMinMax(value)) continue;
    const { changed, node, rules } = simplifier.rewrite(value);
    if (changed)
      simplified.add(graph, `${show(graph, value)} -> ${show(graph, node)} by ${rules.join(', ')}`);
    else minimal.add(graph, show(graph, value));
  }
}

/** A float min or max, or a select between the two operands of its comparison. */
function isMinMax({ op, inputs: [condition, ...arms] }: WasmValue): boolean {
  if (op !== 'select' || condition === undefined) return op === 'fmin' || op === 'fmax';
  return /^[suf]l[te]$/.test(condition.op) && condition.inputs.every((operand) => arms.includes(operand));
}

function findDecidedComparisons(
  graph: FunctionGraph,
  inference: TypeInference<WasmValue>,
  decided: Findings,
): void {
  const linear = new LinearAnalysis(graph, inference);
  for (const value of new Set(graph.values.values())) {
    const truth = COMPARISONS.has(value.op) ? linear.truthOf(value) : undefined;
    if (truth === undefined) continue;
    const types = value.inputs.map((operand) => inference.typeOf(operand)).join(' and ');
    decided.add(graph, `${show(graph, value)} is ${truth}, on ${types}`);
  }
}

/** The top of an expression. Branch facts are left out, and deeper operands go by name. */
function show(graph: FunctionGraph, value: WasmValue, depth: number = 3): string {
  const { op, inputs } = value;
  if (op === 'pi') return show(graph, inputs[0] as WasmValue, depth);
  if (op === 'const') return String(graph.constant(value));
  if (op === 'opaque' || op === 'phi' || depth === 0) return graph.describe(value);
  return `(${op} ${inputs.map((input) => show(graph, input, depth - 1)).join(' ')})`;
}
