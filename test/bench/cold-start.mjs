// Plain JavaScript, so that a new process can run it with no loader in the way.
// Reads a query's name and its problems from standard input, and prints milliseconds as JSON.
import { readFileSync } from 'node:fs';

function cpuMilliseconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

const { query, problems } = JSON.parse(readFileSync(0, 'utf8'));

const beforeImport = cpuMilliseconds();
const { ExpressionGraph, MemPointerParser, MinMaxSimplifier, TypeInference } = await import('latticework');
const importing = cpuMilliseconds() - beforeImport;

const ask = {
  typeOf: (graph, [root]) => new TypeInference(graph).typeOf(root),
  simplify: (graph, [root]) => new MinMaxSimplifier(graph).simplify(root),
  aliasing: (graph, addresses) => {
    const parser = new MemPointerParser(graph);
    const [p, q] = addresses.map((address) => parser.parse({ address, size: 4 }));
    return p.aliasing(q);
  },
}[query];

const inputs = problems.map(({ vars, texts }) => {
  const graph = new ExpressionGraph(vars);
  return [graph, texts.map((text) => graph.parse(text))];
});

const start = cpuMilliseconds();
ask(...inputs[0]);
const first = cpuMilliseconds() - start;
for (const input of inputs.slice(1)) ask(...input);
console.log(JSON.stringify({ importing, first, all: cpuMilliseconds() - start }));
