import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import binaryen from 'binaryen';
import { afterAll, expect, test } from 'vitest';
import { readModule, writeWhole } from '../../docs/examples/optimize-wasm/files.js';
import { bytesOf } from './real-modules.js';
import { parse, WebAssembly } from './wasm.js';

const folder = mkdtempSync(join(tmpdir(), 'latticework-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, contents: Uint8Array | string) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

/** As `npm start` would from the folder, but on the sources. */
function start(...parameters: string[]) {
  const cwd = fileURLToPath(new URL('../..', import.meta.url));
  const env = { ...process.env, INIT_CWD: folder, TSX_TSCONFIG_PATH: 'test/tsconfig.json' };
  const command = ['--import=binaryen', '--import=tsx', 'docs/examples/optimize-wasm.ts', ...parameters];
  return spawnSync(process.execPath, command, { cwd, env, encoding: 'utf8' });
}

test('it writes a valid module where the user is, and prints before and after', () => {
  file('in.wasm', bytesOf('source-map'));
  const { status, stdout } = start('in.wasm', '-o', 'out.wasm');
  expect([status, stdout]).toEqual([0, expect.stringMatching(/operations: \d+ -> \d+/)]);
  expect(WebAssembly.validate(readFileSync(join(folder, 'out.wasm')))).toBe(true);
});

test('a malformed file gets one line and no output', () => {
  file('cut.wasm', bytesOf('sha256').subarray(0, 500));
  const { status, stdout, stderr } = start('cut.wasm', '-o', 'none.wasm');
  expect([status, stdout, stderr]).toEqual([
    1,
    '',
    expect.stringMatching(/^error: .*cut\.wasm is malformed.*\n$/),
  ]);
  expect(readdirSync(folder)).not.toContain('none.wasm');
});

test('a missing file and one of another format are named', () => {
  expect(() => readModule(join(folder, 'missing.wasm'))).toThrow(/missing\.wasm: no such file/);
  expect(() => readModule(file('text.wasm', '(module)'))).toThrow(/text\.wasm is not a WebAssembly binary/);
});

test('a failed write leaves nothing behind', () => {
  mkdirSync(join(folder, 'taken'));
  const before = readdirSync(folder);
  expect(() => writeWhole(join(folder, 'taken'), new Uint8Array(1))).toThrow(/^cannot write/);
  expect(readdirSync(folder)).toEqual(before);
});

test.each([
  ['SignExt', '(drop (i32.extend8_s (local.get 0)))'],
  ['BulkMemory', '(data.drop 0)'],
  ['ReferenceTypes', '(drop (ref.null func))'],
] as const)('a module that uses %s gets it, and no other feature', (feature, code) => {
  const { BulkMemoryOpt, CallIndirectOverlong, [feature]: used } = binaryen.Features;
  const bytes = parse(
    `(module (memory 1) ${code.includes('data') ? '(data "")' : ''} (func (param i32) ${code}))`,
  ).emitBinary();
  const features = readModule(file('feature.wasm', bytes)).module.getFeatures();
  expect(features & ~(BulkMemoryOpt | CallIndirectOverlong)).toBe(used);
});
