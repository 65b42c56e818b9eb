import type { Graph } from '../graph/graph.js';
import { describeNode } from '../graph/graph-error.js';
import type { Op } from '../graph/op.js';
import { checkGraph, checkRoots, readConstant, readInputs, readKind, readOp } from '../graph/read.js';
import { checkFields } from '../internal/arguments.js';
import type { Kind } from '../internal/kind.js';
import { formatOp } from './format.js';
import { formatLiteral } from './literal.js';

/** What to add to a drawing. */
export interface GraphvizOptions<N> {
  /** More text for a node, such as its type. Unless it is undefined, it is drawn as it prints, below the operation. */
  readonly label?: ((node: N) => unknown) | undefined;
}

/** Graphviz refuses a quoted string of about 16,000 bytes, and a label this long is of no use in a drawing. */
const LONGEST_LABEL = 2000;

/**
 * The roots and all that they reach, in Graphviz's DOT language. An edge leads from an input to its user,
 * numbered where there are several. Wrong arities, kinds and cycles are drawn as they are.
 */
export function toGraphviz<N>(graph: Graph<N>, roots: Iterable<N>, options: GraphvizOptions<N> = {}): string {
  checkGraph(graph);
  checkRoots(roots);
  checkFields(options, ['label'], 'options');
  const ids = new Map<N, string>();
  const idOf = (node: N): string => {
    const id = ids.get(node) ?? `n${ids.size}`;
    ids.set(node, id);
    return id;
  };
  for (const root of roots) idOf(root);

  const lines = ['digraph {', '  node [shape=box];'];
  // The loop also visits the nodes that it adds to the map.
  for (const [node, id] of ids) {
    const kind = readKind(graph, node);
    const op = readOp(graph, node, kind);
    const title = `${titleOf(graph, node, op, kind)}: ${kind}`;
    const extra = options.label?.(node);
    lines.push(`  ${id} [label=${quote(extra === undefined ? title : `${title}\n${extra}`)}];`);
    const inputs = readInputs(graph, node, op);
    for (const [position, input] of inputs.entries()) {
      lines.push(`  ${idOf(input)} -> ${id}${inputs.length > 1 ? ` [label=${position}]` : ''};`);
    }
  }
  return `${lines.join('\n')}\n}\n`;
}

function titleOf<N>(graph: Graph<N>, node: N, op: Op, kind: Kind): string {
  if (op === 'const') return formatLiteral(kind, readConstant(graph, node, kind));
  if (op === 'opaque') return describeNode(graph, node);
  return op === 'phi' ? `phi ${describeNode(graph, node)}` : formatOp(graph, node, op);
}

/** In a label, Graphviz expands backslash escapes such as `\N` and entities such as `&lt;`. */
function quote(label: string): string {
  const text = (label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL)}...` : label)
    .replace(/["\\]/g, '\\$&')
    .replaceAll('&', '&amp;')
    .replace(/\r\n?|\n/g, '\\n')
    .replace(/[\p{Cc}\p{Cs}]/gu, ' ');
  return `"${text}"`;
}
