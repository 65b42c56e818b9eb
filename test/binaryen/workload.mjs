// Runs one package's workload and prints a digest of its output: node workload.mjs <name> < substitution.json
// The package loads `replacement` where it would load `original`, both in base64. Packages cache their
// instance, so each run needs a process of its own.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

const { original, replacement } = JSON.parse(readFileSync(0, 'utf8'));
const originalBytes = Buffer.from(original, 'base64');
let substituted = false;

function substitute(source) {
  if (source instanceof WebAssembly.Module || !originalBytes.equals(new Uint8Array(source))) return source;
  substituted = true;
  return Buffer.from(replacement, 'base64');
}

const { compile, instantiate } = WebAssembly;
WebAssembly.compile = (source) => compile(substitute(source));
WebAssembly.instantiate = (source, imports) => instantiate(substitute(source), imports);
WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct: (Module, [source]) => new Module(substitute(source)),
});

const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const packageFile = (path) => readFileSync(new URL(`../../node_modules/${path}`, import.meta.url), 'utf8');

function image() {
  const noise = (index) => (index % 1024) / 4 + (Math.imul(index, 0x9e3779b1) >>> 27) - (index >> 12);
  return { data: Uint8ClampedArray.from(repeat(256 * 256 * 4, noise)), width: 256, height: 256 };
}

async function encodeImage(codec) {
  const { init, default: encode } = await import(`@jsquash/${codec}/encode.js`);
  await init(new WebAssembly.Module(originalBytes));
  return Buffer.from(await encode(image())).toString('hex');
}

const WORKLOADS = {
  async sql() {
    const { default: initialize } = await import('sql.js');
    const database = new (await initialize({ wasmBinary: originalBytes })).Database();
    database.run(
      'CREATE TABLE t (id INTEGER PRIMARY KEY, k INTEGER, name TEXT, x REAL); CREATE INDEX i ON t (k, name)',
    );
    const insert = database.prepare('INSERT INTO t VALUES (?, ?, ?, ?)');
    for (let id = 0; id < 20_000; id++) insert.run([id, (id * 7919) % 211, `row ${id ** 2}`, id / 7]);
    database.run('DELETE FROM t WHERE id % 5 = 0; UPDATE t SET name = upper(name) || x WHERE k < 50');
    const groups = database.exec(
      'SELECT k, count(*), min(name), max(x), sum(id) FROM t GROUP BY k ORDER BY 5',
    );
    return [groups, Buffer.from(database.export()).toString('hex')];
  },
  async gofmt() {
    const { format } = await import('@wasm-fmt/gofmt');
    const func = (i) =>
      `// F${i} adds.\nfunc F${i}(a int,b []string)(int,error){for i:=range b{if a>${i}{a+=i*0x1F}};return a,nil}`;
    return format(`package main\nimport ("os";"fmt")\n${repeat(200, func).join('\n')}`);
  },
  jpeg: () => encodeImage('jpeg'),
  png: () => encodeImage('png'),
  async zig() {
    const { default: initialize, format } = await import('@wasm-fmt/zig_fmt');
    await initialize();
    const func = (i) =>
      `pub fn f${i}(a:u32,b:[]const u8)u32{var s=a;for(b)|c|{if(c>${i})s+=c;}return s;} // ${i}`;
    return format(repeat(200, func).join('\n'));
  },
  async 'source-map'() {
    const { SourceMapConsumer } = await import('source-map');
    return SourceMapConsumer.with(packageFile('@chainsafe/as-sha256/lib/index.js.map'), null, (consumer) => {
      const mappings = [];
      for (const order of [SourceMapConsumer.GENERATED_ORDER, SourceMapConsumer.ORIGINAL_ORDER]) {
        consumer.eachMapping((mapping) => mappings.push(mapping), null, order);
      }
      return [mappings, repeat(200, (line) => consumer.originalPositionFor({ line: line + 1, column: 9 }))];
    });
  },
  async lexer() {
    const { init, parse } = await import('es-module-lexer');
    await init();
    const files = [
      '@chainsafe/as-sha256/lib/index.js',
      '@jsquash/png/codec/pkg/squoosh_png.js',
      'assemblyscript/dist/asc.js',
    ];
    return files.map((file) => parse(packageFile(file)));
  },
  async sha256() {
    const { digest, reinitializeInstance } = await import('@chainsafe/as-sha256');
    reinitializeInstance(false);
    const bytes = Uint8Array.from(repeat(700, (index) => index * 31));
    return repeat(700, (length) => Buffer.from(digest(bytes.subarray(0, length))).toString('hex'));
  },
};

const output = JSON.stringify(await WORKLOADS[process.argv[2]]());
if (!substituted) throw new Error('the package did not load the module');
console.log(`${output.length} characters, SHA-256 ${createHash('sha256').update(output).digest('hex')}`);
