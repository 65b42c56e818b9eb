import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

let directory: string | undefined;

/** A temporary directory that goes when the process ends. */
export function scratchDirectory(): string {
  if (directory !== undefined) return directory;
  const created = mkdtempSync(join(tmpdir(), 'latticework-bench-'));
  process.on('exit', () => rmSync(created, { recursive: true }));
  directory = created;
  return created;
}
