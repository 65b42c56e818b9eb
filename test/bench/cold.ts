/** What a short compilation pays: the import and the first queries of a new process. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { aliasProblems, boundsProblems, minMaxProblems } from '../support/generators/index.js';
import { printTable } from '../support/table.js';
import { type Filter, figure } from './measure.js';

const PROCESSES = 5;
const QUERIES = 1000;

const PROBLEMS = {
  typeOf: (seed: number) => boundsProblems(seed, QUERIES).map(({ vars, expr }) => ({ vars, texts: [expr] })),
  aliasing: (seed: number) => aliasProblems(seed, QUERIES).map(({ vars, p, q }) => ({ vars, texts: [p, q] })),
  simplify: (seed: number) =>
    minMaxProblems(seed, QUERIES).map(({ vars, expr }) => ({ vars, texts: [expr] })),
};

function startCold(query: string, problems: unknown): Record<'importing' | 'first' | 'all', number> {
  const script = join(import.meta.dirname, 'cold-start.mjs');
  const input = JSON.stringify({ query, problems });
  return JSON.parse(execFileSync(process.execPath, [script], { input, encoding: 'utf8' }));
}

export function benchCold(isWanted: Filter): void {
  const wanted = Object.entries(PROBLEMS).filter(([query]) => isWanted(`cold ${query}`));
  const rows = wanted.map(([query, generate]) => {
    const runs = Array.from({ length: PROCESSES }, (_, seed) => startCold(query, generate(seed)));
    const parts = ['importing', 'first', 'all'] as const;
    return [query, ...parts.map((part) => figure(Math.min(...runs.map((run) => run[part]))))];
  });
  const header = [
    'Query, each on a new analysis',
    'Importing the root, ms',
    'The first, ms',
    `The first ${QUERIES}, ms`,
  ];
  printTable('Cold', header, rows);
}
