/** Prints a Markdown table under a heading. The first column is text, and the others are figures. */
export function printTable(
  title: string,
  header: readonly string[],
  rows: readonly (string | number)[][],
): void {
  if (rows.length === 0) return;
  const rule = header.map((_, column) => (column === 0 ? '---' : '---:'));
  const lines = [header, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`\n## ${title}\n\n${lines.join('\n')}`);
}
