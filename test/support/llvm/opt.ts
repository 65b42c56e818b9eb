import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';

/** The first release that reads `range` attributes, through which LLVM gets the variables' facts. */
const OLDEST_MAJOR = 19;

/** An installation of LLVM: the one whose programs are in `$LLVM_BIN`, or else on the PATH. */
export class Llvm {
  private constructor(readonly version: string) {}

  /** The installation, or undefined after printing why there is none to compare with. */
  static find(): Llvm | undefined {
    const { stdout } = spawnSync(Llvm.program('opt'), ['--version'], { encoding: 'utf8' });
    const version = stdout?.match(/LLVM version ([\d.]+)/)?.[1];
    if (version !== undefined && Number.parseInt(version, 10) >= OLDEST_MAJOR) return new Llvm(version);
    console.log(
      `No comparison with LLVM: expected opt ${OLDEST_MAJOR} or later on the PATH or in the directory ` +
        `$LLVM_BIN, found ${version ?? 'none'}.`,
    );
    return undefined;
  }

  private static program(name: string): string {
    return join(process.env.LLVM_BIN ?? '', name);
  }

  /** Runs `opt` on a module. Passes print their reports to `stderr`. */
  opt(module: string, flags: readonly string[]): { stdout: string; stderr: string } {
    const result = spawnSync(Llvm.program('opt'), flags, {
      input: module,
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
    });
    if (result.status !== 0) throw new Error(`opt failed: ${result.error ?? result.stderr.slice(0, 2000)}`);
    return result;
  }

  /** The words that `llvm-config` prints. */
  config(...flags: string[]): string[] {
    return execFileSync(Llvm.program('llvm-config'), flags, { encoding: 'utf8' }).trim().split(/\s+/);
  }

  /** The CPU nanoseconds of one pass, without parsing and without the analyses that it asks for first. */
  timePass(module: string, pipeline: string, passName: string): number {
    const flags = [`-passes=${pipeline}`, '-aa-pipeline=basic-aa', '-time-passes', '-disable-output'];
    const row = this.opt(module, flags)
      .stderr.split('\n')
      .find((line) => line.endsWith(`  ${passName}`));
    // The last two columns of times are user plus system, and wall clock.
    const seconds = row?.match(/[\d.]+(?= \()/g)?.at(-2);
    if (seconds === undefined) throw new Error(`opt reported no time for ${passName}`);
    return Number(seconds) * 1e9;
  }
}
