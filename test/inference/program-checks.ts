/** Compares an inference with runs of a program, and with other inferences of the same program. */
import { type Type, TypeInference } from 'latticework';
import { oracleOp } from '../support/oracle.js';
import type { Random } from '../support/random.js';
import { isMember } from '../support/values.js';
import { type Path, type Program, runProgram } from './programs.js';

const RUNS = 6;
const FUEL = 600;

/** Runs the program, and reports each value outside its type, plain or in the view of its path. */
export function checkRuns(program: Program, random: Random, inference = new TypeInference(program.graph)) {
  const views = new Map<Path, TypeInference<number>>();
  const viewAt = (path: Path | undefined): TypeInference<number> => {
    if (path === undefined) return inference;
    const view = views.get(path) ?? viewAt(path.outer).assuming(path.condition, path.holds);
    views.set(path, view);
    return view;
  };
  const faults: string[] = [];
  let observed = 0;
  for (let run = 0; run < RUNS; run++) {
    runProgram(program, random, FUEL, (node, path, values) => {
      observed++;
      const view = viewAt(path);
      const { op, inputs } = program.graph.at(node);
      for (const seen of op === 'phi' ? [node] : [node, ...inputs]) {
        const wrong = [inference, view].find((types) => !isMember(types.typeOf(seen), values[seen] ?? 0n));
        if (wrong !== undefined)
          faults.push(`node ${seen} was ${values[seen]}, not in ${wrong.typeOf(seen)}`);
      }
      for (const { op, left, right } of view.comparisonsAssumed()) {
        const truth = oracleOp(op, 'i1', [values[left.node], values[right.node]], [left.kind, right.kind]);
        if (truth === 0n) faults.push(`${op} of nodes ${left.node} and ${right.node} was false`);
      }
    });
  }
  return { faults, observed };
}

/** Reports each node on which an inference, asked in a random order, differs from a fresh one asked in another. */
export function checkAgainstFresh({ graph }: Program, random: Random, inference = new TypeInference(graph)) {
  const answersOf = (types: TypeInference<number>) => {
    const answers: Type[] = [];
    for (const node of random.shuffle([...graph.nodes.keys()])) answers[node] = types.typeOf(node);
    return answers;
  };
  const fresh = answersOf(new TypeInference(graph));
  return answersOf(inference).flatMap((type, node) =>
    fresh[node]?.equals(type) ? [] : [`node ${node} is ${type}, but ${fresh[node]} afresh`],
  );
}

/** Changes constants and rewires inputs, with queries in between, and then compares with a fresh inference. */
export function checkEdits(program: Program, random: Random): string[] {
  const { graph } = program;
  const inference = new TypeInference(graph);
  const anyNode = () => random.int(0, graph.nodes.length - 1);
  for (const node of graph.nodes.keys()) inference.typeOf(node);
  for (let edit = 0; edit < 12; edit++) {
    const node = anyNode();
    const record = graph.at(node);
    if (record.op === 'const') record.constant = random.value(record.kind);
    // Only a phi may use a later node, so that every cycle keeps one.
    record.inputs = record.inputs.map((input) => {
      const other = record.op === 'phi' ? anyNode() : random.int(0, node - 1);
      return graph.at(other).kind === graph.at(input).kind ? other : input;
    });
    inference.invalidate(node);
    if (random.chance(0.6)) inference.typeOf(anyNode());
  }
  return checkAgainstFresh(program, random, inference);
}
