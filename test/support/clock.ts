/** For benchmarks and sweeps. No test depends on a time. */

/** The CPU time of all threads, so the collector's and the compiler's helpers count against us. */
export function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export function collectGarbage(type: 'major' | 'minor'): void {
  const { gc } = globalThis as { gc?: (options?: { type: string }) => void };
  if (gc === undefined) throw new Error('expected Node to run with --expose-gc');
  if (type === 'major') gc();
  else gc({ type });
}
