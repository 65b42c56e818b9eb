import { deepStrictEqual, ok } from 'node:assert';
import { AccessMerger, type MergePlan, type MergeTarget } from 'latticework';
import { Random } from '../support/random.js';
import { postOrder } from '../support/terms.js';
import { Scenario } from './generate.js';
import { type Changes, Machine } from './machine.js';
import { applySome } from './partial.js';

const WORLDS = 16;

/** How often each rule, refusal and kind of ending came up. */
export type Tally = Record<string, number>;

/** Runs generated scenarios before and after their plans. `lie` is told to the planner but not to the machine. */
export function checkScenarios(firstSeed: number, count: number, lie: Partial<MergeTarget> = {}): Tally {
  const tally: Tally = {};
  const note = (what: string) => {
    tally[what] = (tally[what] ?? 0) + 1;
  };
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    const random = new Random(seed);
    const scenario = new Scenario(random);
    const { graph, target, run, memory } = scenario;
    const oldNodes = graph.nodes.length;
    const plan = new AccessMerger(graph, { ...target, ...lie }, memory.parser()).plan(run);
    for (const { rule, swapsBytes } of plan.merges) note(swapsBytes ? `swapped ${rule}` : rule);
    for (const { reason } of plan.refusals) note(`refused: ${reason}`);
    try {
      checkNothingIsWasted(scenario, plan, oldNodes);
      for (let round = 0; round < WORLDS && plan.merges.length > 0; round++) {
        const isPartial = round % 4 === 3;
        const ending = compare(
          scenario,
          isPartial ? applySome(graph, run, plan, () => random.chance(0.6)) : plan,
        );
        note(ending === undefined ? 'world skipped' : `compared at ${ending}`);
        if (ending === undefined) continue;
        for (const feature of memory.features) note(`compared with ${feature}`);
        if (isPartial) note('compared with some merges left out');
      }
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

/** How the run ends in a random world, unless that breaks a promise of the host's. */
function compare(
  { graph, target, run, memory, data }: Scenario,
  changes: Changes<number>,
): string | undefined {
  const world = memory.world(run, data);
  if (world === undefined) return undefined;
  const before = new Machine(graph, target, world, run);
  const expected = before.execute();
  if (before.brokenPromises.size > 0) return undefined;
  const after = new Machine(graph, target, world, run, changes);
  deepStrictEqual(after.execute(), expected);
  const [ending, , index] = expected.end.split(' ');
  // On its way to a trap that it has delayed, a run may reach accesses whose promises rest on the one that traps.
  const excused = {
    distinct: ['base'],
    alike: ['base', 'alignment'],
    fatal: ['base', 'alignment', 'mayTrap'],
  };
  for (const promise of after.brokenPromises) {
    ok(ending === 'trap' && excused[target.traps ?? 'distinct'].includes(promise), `a false ${promise}`);
  }
  const isRepaired = ending === 'exit' && changes.edits[Number(index)]?.repairs.length;
  return isRepaired ? 'repaired exit' : ending;
}
