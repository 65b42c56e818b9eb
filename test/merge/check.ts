import { deepStrictEqual, ok } from 'node:assert';
import { AccessMerger, type MergePlan, type MergeTarget } from 'latticework';
import { Random } from '../support/random.js';
import { postOrder } from '../support/terms.js';
import { Scenario } from './generate.js';
import { Machine } from './machine.js';

/** How often each rule, refusal and kind of ending came up. */
export type Tally = Record<string, number>;

/** Runs generated scenarios before and after their plans. `lie` is told to the planner but not to the machine. */
export function checkScenarios(firstSeed: number, count: number, lie: Partial<MergeTarget> = {}): Tally {
  const tally: Tally = {};
  const note = (what: string) => {
    tally[what] = (tally[what] ?? 0) + 1;
  };
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    const scenario = new Scenario(new Random(seed));
    const { graph, target, run } = scenario;
    const oldNodes = graph.nodes.length;
    const plan = new AccessMerger(graph, { ...target, ...lie }).plan(run);
    for (const { rule, swapsBytes } of plan.merges) note(swapsBytes ? `swapped ${rule}` : rule);
    for (const { reason } of plan.refusals) note(`refused: ${reason}`);
    try {
      checkNothingIsWasted(scenario, plan, oldNodes);
      for (let round = 0; round < (plan.merges.length > 0 ? 16 : 0); round++) note(compare(scenario, plan));
    } catch (cause) {
      throw new Error(`seed ${seed}, ${JSON.stringify(target)}\n${plan}`, { cause });
    }
  }
  return tally;
}

function checkNothingIsWasted({ graph }: Scenario, plan: MergePlan<number>, oldNodes: number): void {
  const roots = [...plan.merges.map(({ access }) => access.value), ...plan.replacements.values()];
  const used = postOrder(graph, roots).filter((node) => node >= oldNodes);
  ok(used.length === graph.nodes.length - oldNodes, 'a node was built that the plan does not use');
}

function compare(scenario: Scenario, plan: MergePlan<number>): string {
  const { graph, target, run } = scenario;
  const world = scenario.world();
  const [before, after] = [
    new Machine(graph, target, world, run),
    new Machine(graph, target, world, run, plan),
  ];
  const expected = before.execute();
  if (before.brokePromise) return 'world skipped';
  deepStrictEqual(after.execute(), expected);
  ok(!after.brokePromise || target.traps === 'fatal', 'an access trapped that said that it could not');
  const [ending, , index] = expected.end.split(' ');
  const isRepaired = ending === 'exit' && plan.edits[Number(index)]?.repairs.length;
  return `compared at ${isRepaired ? 'repaired exit' : ending}`;
}
