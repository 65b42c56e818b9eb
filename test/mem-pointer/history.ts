import { TypeInference } from 'latticework/inference';
import { MemPointerParser } from 'latticework/mem-pointer';
import { IntType } from 'latticework/type';
import { RelatedTerms } from '../linear/related-terms.js';
import { ArrayGraph } from '../support/array-graph.js';
import { fitToKind } from '../support/values.js';

const QUESTIONS = [
  (p, q) => p.neverOverlaps(q),
  (p, q) => p.distanceTo(q),
  (p, q) => p.aliasing(q),
  (p) => `${p} aligned to ${p.alignment}`,
];

/**
 * Asks about pointers of a mutable host in a random order, between edits and failures of its adapter.
 * Each answer must be that of a parser which has been asked nothing else.
 */
export function checkHistory(seed, Inference = TypeInference) {
  const terms = new RelatedTerms(seed, 'i8', 'i16');
  const { random } = terms;
  const graph = new ArrayGraph();
  const copies = new Map();
  const copy = (node) => graph.copy(terms.graph, node, copies);
  const addresses = [...terms.addresses(), ...terms.addresses()].map(copy);
  const accesses = addresses.map((address) => ({ address, size: random.int(1, 2) }));
  const conditions = random.chance(0.5) ? [copy(terms.condition())] : [];
  const parserOf = (inference) =>
    new MemPointerParser(
      graph,
      conditions.reduce((view, condition) => view.assuming(condition), inference),
    );
  const inference = new Inference(graph);
  const parser = parserOf(inference);
  const pointers = accesses.map((access) => parser.parse(access));

  const wrong = [];
  for (let step = 0; step < 12; step++) {
    if (random.chance(0.4)) inference.invalidate(edit(graph, random));
    const [from, to, ask] = [random.int(0, 3), random.int(0, 3), random.pick(QUESTIONS)];
    const answer = () => `${ask(pointers[from], pointers[to])}`;
    if (random.chance(0.3)) whileFailing(graph, random.int(1, 12), answer);
    const fresh = parserOf(new TypeInference(graph));
    const expected = `${ask(fresh.parse(accesses[from]), fresh.parse(accesses[to]))}`;
    if (answer() !== expected) wrong.push(`seed ${seed}: ${answer()}, but ${expected} afresh`);
  }
  return { wrong };
}

/** Changes a constant, or what is declared of any other node, and returns the node. */
function edit(graph, random) {
  const node = random.int(0, graph.nodes.length - 1);
  const record = graph.at(node);
  const value = () => fitToKind(record.kind, random.integer(record.kind));
  const constant = () => IntType.constant(record.kind, value());
  if (record.op === 'const') record.constant = value();
  else record.type = random.chance(0.7) ? constant().meet(constant()) : undefined;
  return node;
}

function whileFailing(graph, calls, action) {
  graph.failingCall = graph.calls + calls;
  try {
    action();
  } catch (error) {
    if (error.message !== 'the adapter failed') throw error;
  }
  graph.failingCall = undefined;
}
