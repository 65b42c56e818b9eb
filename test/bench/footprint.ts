/** Memory for each node, and the size of each subpath in a user's bundle. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'tsup';
import { collectGarbage } from '../support/clock.js';
import { PASSES, QUERIES, type Query } from '../support/scale/queries.js';
import { buildShape, type Shape } from '../support/scale/shapes.js';
import { printTable } from '../support/table.js';
import { type Filter, figure } from './measure.js';
import { scratchDirectory } from './scratch.js';

const SHAPES: [Shape, size: number][] = [
  ['random graph', 10_000],
  ['tree of sums', 10_000],
  ['tree of min and max', 10_000],
];
const CACHING_QUERIES = ['typeOf', 'formOf', 'aliasing', 'simplify', 'formOf each'];

function bytesInUse(): number {
  collectGarbage('major');
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** Holds the analysis under measure, which the collector could otherwise free after its last use. */
const kept = new Set<unknown>();

function bytesANode(query: Query, shape: Shape, size: number): number {
  const { graph, root } = buildShape(shape, size);
  const [ask, nodes] = [query(graph, root), graph.nodes.length];
  kept.add(ask);
  const before = bytesInUse();
  ask();
  // What the analysis built belongs to the host.
  graph.nodes.length = nodes;
  const after = bytesInUse();
  kept.clear();
  return (after - before) / nodes;
}

export function benchMemory(isWanted: Filter): void {
  const rows = Object.entries({ ...QUERIES, ...PASSES })
    .filter(([name]) => CACHING_QUERIES.includes(name) && isWanted(`memory ${name}`))
    .map(([name, query]) => [
      name,
      ...SHAPES.map(([shape, size]) => Math.round(bytesANode(query, shape, size))),
    ]);
  const header = ['After', ...SHAPES.map(([shape]) => shape)];
  printTable('Bytes that an analysis keeps for each of 100,000 nodes', header, rows);
}

async function bundle(entry: string): Promise<Buffer> {
  const outDir = scratchDirectory();
  await build({
    config: false,
    entry: { bundle: entry },
    outDir,
    format: 'esm',
    target: 'es2022',
    minify: true,
    noExternal: ['big-integer'],
    silent: true,
  });
  return readFileSync(join(outDir, 'bundle.js'));
}

export async function benchSize(isWanted: Filter): Promise<void> {
  const { name, exports } = JSON.parse(readFileSync('package.json', 'utf8'));
  const rows: string[][] = [];
  for (const subpath of Object.keys(exports)) {
    const specifier = name + subpath.slice(1);
    if (subpath.endsWith('.json') || !isWanted(`size ${specifier}`)) continue;
    const code = await bundle(exports[subpath].import.default);
    rows.push([specifier, figure(code.length / 1000), figure(gzipSync(code).length / 1000)]);
  }
  printTable(
    'Bundled with all that it imports, but fast-check',
    ['Subpath', 'Minified, kB', 'Gzipped, kB'],
    rows,
  );
}
