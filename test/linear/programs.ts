import { TypeInference } from 'latticework/inference';
import { LinearAnalysis } from 'latticework/linear';
import { randomProgram, runProgram } from '../inference/programs.js';
import { Random } from '../support/random.js';
import { widthOf } from '../support/values.js';

const RUNS = 4;
const FUEL = 400;

/**
 * Runs a random program with nested loops, and checks how each value differs from some that it is computed
 * from, in the view of its path.
 */
export function checkProgram(seed, Analysis = LinearAnalysis) {
  const random = new Random(seed);
  const program = randomProgram(random);
  const { graph } = program;
  const inference = new TypeInference(graph);
  const viewAt = (path) => (path ? viewAt(path.outer).assuming(path.condition, path.holds) : inference);
  const analyses = new Map();
  const claims = new Map();
  const claimsAt = (node, path) => {
    if (!analyses.has(path)) analyses.set(path, new Analysis(graph, viewAt(path)));
    return random
      .shuffle(sourcesOf(program, node))
      .slice(0, 2)
      .flatMap((source) =>
        ['signed', 'unsigned'].map((reading) => ({
          source,
          reading,
          differences: analyses.get(path).difference(node, source, reading),
        })),
      );
  };

  const tally = { wrong: [], checked: 0 };
  for (let run = 0; run < RUNS; run++) {
    runProgram(program, random, FUEL, (node, path, values) => {
      const { kind } = graph.at(node);
      if (kind[0] !== 'i') return;
      if (!claims.has(node)) claims.set(node, claimsAt(node, path));
      for (const { source, reading, differences } of claims.get(node)) {
        const read = (of) => BigInt[reading === 'signed' ? 'asIntN' : 'asUintN'](widthOf(kind), values[of]);
        tally.checked++;
        if (!differences.contains(read(node) - read(source)))
          tally.wrong.push(`seed ${seed}: ${read(node)} - ${read(source)} is not in ${differences}`);
      }
    });
  }
  return tally;
}

/** Nodes of the same kind that dominate a node: its operands, theirs, and the values that loops start from. */
function sourcesOf({ graph }, node) {
  const sources = new Set([node]);
  for (const source of sources) {
    const { op, inputs } = graph.at(source);
    const isLoopPhi = op === 'phi' && inputs[1] >= source;
    const dominating = op !== 'phi' ? inputs : isLoopPhi ? [inputs[0]] : [];
    if (sources.size < 12) for (const input of dominating) sources.add(input);
  }
  return [...sources].filter((source) => source !== node && graph.at(source).kind === graph.at(node).kind);
}
