import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import binaryen from 'binaryen';

const MAGIC = Buffer.from('\0asm');

/** Reads a valid module, with its names, and enables only the features that it uses. */
export function readModule(path: string): { module: binaryen.Module; size: number } {
  const bytes = explained(`cannot read ${path}`, () => readFileSync(path));
  if (!bytes.subarray(0, MAGIC.length).equals(MAGIC)) throw new Error(`${path} is not a WebAssembly binary`);
  const module = quietly(() => explained(`${path} is malformed`, () => binaryen.readBinary(bytes)));
  binaryen.setDebugInfo(true);
  if (!isValid(module)) {
    module.setFeatures(binaryen.Features.All);
    if (!isValid(module)) throw new Error(`${path} is not a valid module`);
    dropUnusedFeatures(module, 0, 32);
  }
  return { module, size: bytes.length };
}

function isValid(module: binaryen.Module): boolean {
  return quietly(() => Boolean(module.validate()));
}

/** Binaryen prints pages about a module that it cannot read or that lacks a feature. */
function quietly<T>(action: () => T): T {
  const { write } = process.stderr;
  process.stderr.write = (): boolean => true;
  try {
    return action();
  } finally {
    process.stderr.write = write;
  }
}

/** Binaryen's writer uses whatever is enabled. This tries a range of feature bits at once, and else each half. */
function dropUnusedFeatures(module: binaryen.Module, from: number, to: number): void {
  const features = module.getFeatures();
  module.setFeatures(withSubsets(features & ~(2 ** to - 2 ** from)));
  if (isValid(module)) return;
  module.setFeatures(features);
  if (to - from === 1) return;
  // Later features build on earlier ones, so they go first.
  dropUnusedFeatures(module, (from + to) / 2, to);
  dropUnusedFeatures(module, from, (from + to) / 2);
}

/** Binaryen aborts where a feature is enabled without the smaller one that it contains. */
function withSubsets(features: number): number {
  const { BulkMemory, BulkMemoryOpt, ReferenceTypes, CallIndirectOverlong } = binaryen.Features;
  return (
    features |
    (features & BulkMemory ? BulkMemoryOpt : 0) |
    (features & ReferenceTypes ? CallIndirectOverlong : 0)
  );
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
