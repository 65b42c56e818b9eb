import { printTable } from '../../support/table.js';

/** What one problem adds to each column of a table, and what is amiss with our answer. */
export interface Score {
  family: string;
  /** The problem, in enough detail to repeat it. */
  problem: string;
  /** A column that is undefined for every problem is left out. */
  counts: Record<string, number | boolean | undefined>;
  wrong?: string;
  missed?: string;
}

/** Keeps the problems whose truth is found, and says how many are not. */
export async function withTruths<Problem, Truth>(
  problems: readonly Problem[],
  truthOf: (problem: Problem) => Promise<Truth | undefined>,
): Promise<(Problem & Truth)[]> {
  const cases: (Problem & Truth)[] = [];
  for (const problem of problems) {
    const truth = await truthOf(problem);
    if (truth !== undefined) cases.push({ ...problem, ...truth });
  }
  const undecided = problems.length - cases.length;
  if (undecided > 0) console.log(`\nZ3 timed out on ${undecided} problems, which the next table leaves out.`);
  return cases;
}

/** Prints the totals by family, then every wrong answer and the shortest misses. */
export function printScores(title: string, scores: readonly Score[], missesShown: number): void {
  const columns = Object.keys(scores[0]?.counts ?? {}).filter((column) =>
    scores.some(({ counts }) => counts[column] !== undefined),
  );
  const row = (name: string, group: readonly Score[]) => [
    name,
    group.length,
    ...columns.map((column) => group.reduce((sum, { counts }) => sum + Number(counts[column] ?? 0), 0)),
    group.filter(({ wrong }) => wrong).length,
  ];
  const families = [...new Set(scores.map(({ family }) => family))];
  const rows = families.map((name) =>
    row(
      name,
      scores.filter(({ family }) => family === name),
    ),
  );
  if (families.length > 1) rows.push(row('**all**', scores));
  printTable(title, ['Family', 'Cases', ...columns, 'Wrong'], rows);

  const wrongs = scores.filter(({ wrong }) => wrong);
  const misses = scores.filter(({ missed }) => missed).sort((a, b) => a.problem.length - b.problem.length);
  const lines = [
    ...wrongs.map(({ problem, wrong }) => `- WRONG \`${problem}\`: ${wrong}`),
    ...misses.slice(0, missesShown).map(({ problem, missed }) => `- missed \`${problem}\`: ${missed}`),
  ];
  if (lines.length > 0) console.log(`\n${lines.join('\n')}`);
  if (wrongs.length > 0) process.exitCode = 1;
}
