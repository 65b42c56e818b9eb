import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import type Binaryen from 'binaryen';

// binaryen.js keeps the console methods that it finds as it loads, and prints pages when a module is invalid.
const { log, error } = console;
console.log = console.error = (): void => {};
export const { default: binaryen } = await import('binaryen');
Object.assign(console, { log, error });

const MAGIC = Buffer.from('\0asm');

/** Reads a valid module, with its names, and enables only the features that it uses. */
export function readModule(path: string): { module: Binaryen.Module; size: number } {
  const bytes = explained(`cannot read ${path}`, () => readFileSync(path));
  if (!bytes.subarray(0, MAGIC.length).equals(MAGIC)) throw new Error(`${path} is not a WebAssembly binary`);
  const module = explained(`${path} is malformed`, () => binaryen.readBinary(bytes));
  binaryen.setDebugInfo(true);
  if (!module.validate()) {
    module.setFeatures(binaryen.Features.All);
    if (!module.validate()) throw new Error(`${path} is not a valid module`);
    dropUnusedFeatures(module, 0, 32);
  }
  return { module, size: bytes.length };
}

/** Binaryen's writer uses whatever is enabled. This tries a range of feature bits at once, and else each half. */
function dropUnusedFeatures(module: Binaryen.Module, from: number, to: number): void {
  const features = module.getFeatures();
  module.setFeatures(features & ~(2 ** to - 2 ** from));
  if (module.validate()) return;
  module.setFeatures(features);
  if (to - from === 1) return;
  // Later features build on earlier ones, so they go first.
  dropUnusedFeatures(module, (from + to) / 2, to);
  dropUnusedFeatures(module, from, (from + to) / 2);
}

/** Writes a file whole or not at all. */
export function writeWhole(path: string, bytes: Uint8Array): void {
  const draft = `${path}.${process.pid}.tmp`;
  explained(`cannot write ${path}`, () => {
    try {
      writeFileSync(draft, bytes);
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}

function explained<T>(problem: string, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    const { errno = 0, message } = cause as NodeJS.ErrnoException;
    throw new Error(`${problem}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`, { cause });
  }
}
