/**
 * Every entry point on every large shape: CPU milliseconds, and how many times the time for a tenth of the size.
 *
 *     npm run sweep -- scale [--shape word] [--query word] [--size 100000] [--patience seconds]
 *
 * It fails on an error, on a time-out and on growth that is nearer to quadratic than to linear.
 */
import { parseArgs } from 'node:util';
import { runInNewContext } from 'node:vm';
import { collectGarbage, cpuMilliseconds } from '../support/clock.js';
import { PASSES, QUERIES, type Query } from '../support/scale/queries.js';
import { buildShape, SHAPES, type Shape } from '../support/scale/shapes.js';
import { printTable } from '../support/table.js';

/** Caches and the collector make linear work grow by more than 10; quadratic work grows by 100. */
const STEEPEST_GROWTH = 50;
/** Below this, the ratio of two times is noise. */
const SHORTEST_JUDGED_MS = 500;
/** These take minutes at full size, or more than the heap, and so run at a tenth of it. See docs/figures.md. */
const TOO_COSTLY = [
  'group all on random graph',
  'plan all on random graph',
  'step each on random graph',
  'plan all on chain of shifted ors',
];

const { values } = parseArgs({
  options: {
    shape: { type: 'string', default: '' },
    query: { type: 'string', default: '' },
    size: { type: 'string', default: '100000' },
    patience: { type: 'string', default: '60' },
  },
});
const fullSize = Number(values.size);
const queries = Object.entries({ ...QUERIES, ...PASSES }).filter(([name]) => name.match(values.query));
const faults: string[] = [];

function milliseconds(shape: Shape, query: Query, size: number): number {
  const { graph, root } = buildShape(shape, size);
  const ask = query(graph, root);
  collectGarbage('major');
  const start = cpuMilliseconds();
  // Only a script can be given a time-out.
  runInNewContext('ask()', { ask }, { timeout: 1000 * Number(values.patience) });
  return cpuMilliseconds() - start;
}

function cell(shape: Shape, name: string, query: Query): string {
  const size = TOO_COSTLY.includes(`${name} on ${shape}`) ? fullSize / 10 : fullSize;
  try {
    const small = Math.min(milliseconds(shape, query, size / 10), milliseconds(shape, query, size / 10));
    const large = milliseconds(shape, query, size);
    const text = `${large.toFixed(0)} ×${(large / small).toFixed(0)}${size < fullSize ? ` at ${size}` : ''}`;
    if (large > SHORTEST_JUDGED_MS && large > STEEPEST_GROWTH * small)
      faults.push(`${name} on ${shape}: ${text}`);
    return text;
  } catch (error) {
    faults.push(`${name} on ${shape}: ${String(error).slice(0, 200)}`);
    return 'failed';
  }
}

const rows = SHAPES.filter((shape) => shape.match(values.shape)).map((shape) => {
  console.error(`${shape}...`);
  return [shape, ...queries.map(([name, query]) => cell(shape, name, query))];
});
printTable(
  `Milliseconds at size ${fullSize}, and growth from a tenth of it`,
  ['Shape', ...queries.map(([name]) => name)],
  rows,
);
for (const fault of faults) console.log(`- FAULT ${fault}`);
if (faults.length > 0) process.exitCode = 1;
