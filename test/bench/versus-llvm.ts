/** The same work for us and for LLVM, in turns. Our rounds each start a fresh analysis. */
import {
  type Expression,
  type ExpressionGraph,
  type IntType,
  MemPointerParser,
  MinMaxSimplifier,
  TypeInference,
  transfer,
} from 'latticework';
import { boundsProblems, minMaxProblems } from '../support/generators/index.js';
import { Llvm } from '../support/llvm/opt.js';
import { printTable } from '../support/table.js';
import { arrayAddresses, type Indices, intTypePairs, termBatch } from './inputs.js';
import { compileLattice, timeAliasQuery, timeLattice, timeTerm } from './llvm-side.js';
import { type Filter, figure, leastNanoseconds, onEach, type Round, type Workload } from './measure.js';

const TURNS = 4;
const ROUNDS_A_TURN = 6;
const ADDRESSES = 200;
const TERMS = 1000;

interface Contest {
  name: string;
  peer: string;
  /** How many times as fast as the peer we aim to be. */
  target: number;
  /** `theirs` gives LLVM's nanoseconds for one operation on the round's inputs. */
  workload: Workload<Round & { theirs(llvm: Llvm): number | undefined }>;
}

const INDICES: Record<string, Indices> = {
  'sums cannot wrap': { count: 1, declaration: 'i32 0..1000000' },
  'sums can wrap': { count: 1, declaration: 'i32' },
  'four indices': { count: 4, declaration: 'i32 0..1000000' },
};

/** These count the disjoint pairs, so that every answer is used. */
type CompareAddresses = (graph: ExpressionGraph, addresses: readonly Expression[]) => number;

const compareAllPairs: CompareAddresses = (graph, addresses) => {
  const parser = new MemPointerParser(graph);
  const pointers = addresses.map((address) => parser.parse({ address, size: 4 }));
  let disjoint = 0;
  for (const p of pointers) {
    for (const q of pointers) {
      if (q === p) break;
      if (p.neverOverlaps(q)) disjoint++;
    }
  }
  return disjoint;
};

const compareNewPairs: CompareAddresses = (graph, addresses) => {
  const parser = new MemPointerParser(graph);
  const parse = (index: number) => parser.parse({ address: addresses[index] as Expression, size: 4 });
  let disjoint = 0;
  for (let index = 0; index < addresses.length; index += 2) {
    if (parse(index).neverOverlaps(parse(index + 1))) disjoint++;
  }
  return disjoint;
};

function aliasContests(
  name: string,
  target: number,
  pairsAnArray: number,
  compare: CompareAddresses,
): Contest[] {
  return Object.entries(INDICES).map(([variant, indices]) => ({
    name: `${name}, ${variant}`,
    peer: 'BasicAA',
    target,
    workload: (seed) => {
      const { graph, groups } = arrayAddresses(seed, 10, ADDRESSES, indices);
      return {
        count: groups.length * pairsAnArray,
        run: () => groups.map((addresses) => compare(graph, addresses)),
        theirs: (llvm) => timeAliasQuery(llvm, graph, groups.slice(0, 2)),
      };
    },
  }));
}

const simplify: Contest['workload'] = (seed) => {
  const { graph, roots } = termBatch(minMaxProblems(seed, TERMS));
  // By default opt runs the pass a second time, to check it.
  const pass = { pipeline: 'instcombine<no-verify-fixpoint>', name: 'InstCombinePass' };
  return {
    count: roots.length,
    run: () => {
      const simplifier = new MinMaxSimplifier(graph);
      return roots.map((root) => simplifier.simplify(root));
    },
    theirs: (llvm) => timeTerm(llvm, graph, roots, pass),
  };
};

const inferTypes: Contest['workload'] = (seed) => {
  const { graph, roots } = termBatch(boundsProblems(seed, TERMS));
  return {
    count: roots.length,
    run: () => {
      const inference = new TypeInference(graph);
      return roots.map((root) => inference.typeOf(root));
    },
    theirs: (llvm) => timeTerm(llvm, graph, roots, { pipeline: 'sccp', name: 'SCCPPass' }),
  };
};

let lattice: { program: string | undefined } | undefined;

function latticeContest(operation: string, apply: (pair: [IntType, IntType]) => unknown): Contest {
  return {
    name: `lattice: ${operation}`,
    peer: 'Two ConstantRanges and KnownBits',
    target: 1,
    workload: (seed) => {
      const pairs = intTypePairs(seed, 30_000);
      const theirs = (llvm: Llvm) => {
        lattice ??= { program: compileLattice(llvm) };
        return lattice.program === undefined ? undefined : timeLattice(lattice.program, operation, pairs);
      };
      return { ...onEach(pairs, apply), theirs };
    },
  };
}

const CONTESTS: Contest[] = [
  ...aliasContests('all-pairs: 200 addresses', 20, (ADDRESSES * (ADDRESSES - 1)) / 2, compareAllPairs),
  ...aliasContests('new-pair: parse two and compare', 1, ADDRESSES / 2, compareNewPairs),
  { name: 'simplify: a min/max term', peer: 'instcombine', target: 2, workload: simplify },
  { name: 'infer: the type of an expression', peer: 'sccp', target: 2, workload: inferTypes },
  latticeContest('meet', ([a, b]) => a.meet(b)),
  latticeContest('join', ([a, b]) => a.join(b)),
  latticeContest('add', (pair) => transfer('add', 'i64', pair)),
];

function play({ name, peer, target, workload }: Contest, llvm: Llvm | undefined): string[] {
  let [ours, theirs] = [Infinity, Infinity];
  for (let turn = 1; turn <= TURNS; turn++) {
    ours = Math.min(ours, leastNanoseconds(workload, ROUNDS_A_TURN));
    theirs = Math.min(theirs, (llvm && workload(turn).theirs(llvm)) ?? Infinity);
  }
  const comparison = theirs === Infinity ? ['', ''] : [figure(theirs), figure(theirs / ours)];
  return [`${name} (${peer})`, figure(ours), ...comparison, `${target}`];
}

export function benchVersusLlvm(isWanted: Filter): void {
  const contests = CONTESTS.filter(({ name }) => isWanted(`llvm ${name}`));
  if (contests.length === 0) return;
  const llvm = Llvm.find();
  printTable(
    `Beside LLVM ${llvm?.version ?? '(not found)'}`,
    ['Work (peer)', 'Ours, ns', 'LLVM, ns', 'Times as fast', 'Target'],
    contests.map((contest) => play(contest, llvm)),
  );
}
