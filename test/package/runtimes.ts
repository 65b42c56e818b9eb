// Runs the README's first example on the built package: in headless Chromium, on this Node, and on any others.
// Usage: [CHROMIUM=path] npm run test:runtimes -- [path/to/node ...]

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { format } from 'node:util';
import { linesOf, promisedOutput, ROOT, toJavaScript } from '../docs/pages.js';
import { ENTRIES, EVERY_LOADER, firstExample, run, runProgram } from './programs.js';

const CHROMIUM = process.env.CHROMIUM ?? 'chromium';

/** The page loads the built files as they are, and writes each call of `console.log` into its title. */
function siteFor(code: string): Map<string, string> {
  const read = (file: string) => readFileSync(join(ROOT, file), 'utf8');
  const imports = { ...Object.fromEntries(ENTRIES), 'big-integer': './big-integer.js' };
  const page = `<!doctype html><meta charset="utf-8"><title></title>
    <script type="importmap">${JSON.stringify({ imports })}</script>
    <script>
      const calls = [];
      const showExact = (_, value) => (typeof value === 'bigint' ? value + 'n' : value ?? String(value));
      console.log = (...values) => {
        calls.push(values);
        document.title = encodeURIComponent(JSON.stringify(calls, showExact));
      };
      addEventListener('error', (event) => console.log(event.message ?? 'a script did not load'), true);
    </script>
    <script type="module" src="example.js"></script>`;
  return new Map([
    ['/', page],
    ['/example.js', toJavaScript(code, 'ESNext')],
    // big-integer has no ES module of its own; a bundler would do this.
    ['/big-integer.js', `${read('node_modules/big-integer/BigInteger.js')}\nexport default bigInt;`],
    ...readdirSync(join(ROOT, 'dist')).map((file) => [`/dist/${file}`, read(`dist/${file}`)] as const),
  ]);
}

async function runInChromium(code: string): Promise<string[]> {
  const site = siteFor(code);
  const server = createServer(({ url = '' }, response) => {
    response.writeHead(site.has(url) ? 200 : 404, {
      'content-type': url === '/' ? 'text/html' : 'text/javascript',
    });
    response.end(site.get(url));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const profile = mkdtempSync(join(tmpdir(), 'latticework-chromium-'));
  const flags = [
    ...['--headless', '--dump-dom', '--disable-gpu', '--no-first-run', `--user-data-dir=${profile}`],
    ...['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    // Chromium does not start as root with its sandbox on.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
  try {
    const dom = await run(
      ROOT,
      CHROMIUM,
      ...flags,
      `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    );
    const calls: unknown[][] = JSON.parse(decodeURIComponent(/<title>(.+)<\/title>/.exec(dom)?.[1] ?? '[]'));
    return linesOf(calls.map((values) => format(...values)).join('\n'));
  } finally {
    server.close();
    rmSync(profile, { recursive: true, maxRetries: 5 });
  }
}

async function report(command: string, how: string, printed: string[]) {
  const [version] = linesOf(await run(ROOT, command, '--version'));
  assert.deepEqual(printed, promisedOutput(firstExample().code));
  console.log(`ok: ${version}, ${how}`);
}

const { code } = firstExample();
for (const node of [process.execPath, ...process.argv.slice(2)]) {
  for (const loader of EVERY_LOADER) await report(node, loader, await runProgram(ROOT, code, loader, node));
}
await report(CHROMIUM, 'import', await runInChromium(code));
