// Eight modules from five compilers, all in development dependencies.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const REAL_MODULES = {
  sql: 'sql.js/dist/sql-wasm.wasm',
  gofmt: '@wasm-fmt/gofmt/gofmt.wasm',
  jpeg: '@jsquash/jpeg/codec/enc/mozjpeg_enc.wasm',
  png: '@jsquash/png/codec/pkg/squoosh_png_bg.wasm',
  zig: '@wasm-fmt/zig_fmt/zig_fmt.wasm',
  'source-map': 'source-map/lib/mappings.wasm',
  lexer: 'es-module-lexer/dist/lexer.js',
  sha256: '@chainsafe/as-sha256/build/optimized.wasm',
};

export type ModuleName = keyof typeof REAL_MODULES;

export const MODULE_NAMES = Object.keys(REAL_MODULES) as ModuleName[];

export function bytesOf(name: ModuleName): Buffer {
  const file = readFileSync(new URL(`../../node_modules/${REAL_MODULES[name]}`, import.meta.url));
  const embedded = name === 'lexer' ? /"(AGFzbQ[^"]+)"/.exec(String(file))?.[1] : undefined;
  return embedded === undefined ? file : Buffer.from(embedded, 'base64');
}

/** A digest of what the package computes with the given build of its module. */
export function runWorkload(name: ModuleName, build: Uint8Array = bytesOf(name)): string {
  const script = fileURLToPath(new URL('workload.mjs', import.meta.url));
  const input = JSON.stringify({
    original: bytesOf(name).toString('base64'),
    replacement: Buffer.from(build).toString('base64'),
  });
  return execFileSync(process.execPath, [script, name], { input, encoding: 'utf8', stdio: 'pipe' }).trim();
}
