import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { listPages, promisedOutput, ROOT, readPage, snippetsOf, toJavaScript } from '../docs/pages.js';
import { ENTRIES, EVERY_LOADER, firstExample, run, runProgram } from './programs.js';

const scratch = mkdtempSync(join(tmpdir(), 'latticework-'));
let tarball: string;
/** A project with the tarball and nothing else. */
let bare: string;

async function newProject(...dependencies: string[]) {
  const project = mkdtempSync(join(scratch, 'project-'));
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  await run(project, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...dependencies);
  return project;
}

/** A repository of the working tree, so that changes which are not yet committed are tested too. */
async function newRepository() {
  const repository = join(scratch, 'repository');
  const filter = (path: string) => !['.git', 'node_modules', 'dist'].includes(basename(path));
  cpSync(ROOT, repository, { recursive: true, filter });
  const git = (...args: string[]) =>
    run(repository, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args);
  await git('init');
  await git('add', '--all');
  await git('commit', '--quiet', '--no-gpg-sign', '--message=Snapshot');
  return `git+${pathToFileURL(repository)}`;
}

async function expectFirstExampleToRun(project: string) {
  const { code } = firstExample();
  expect(promisedOutput(code)).not.toEqual([]);
  for (const loader of EVERY_LOADER)
    expect(await runProgram(project, code, loader), loader).toEqual(promisedOutput(code));
}

const installed = (file: string) => join(bare, 'node_modules/latticework', file);

beforeAll(async () => {
  const [{ filename }] = JSON.parse(await run(ROOT, 'npm', 'pack', '--json', '--pack-destination', scratch));
  tarball = join(scratch, filename);
  bare = await newProject(tarball);
});

afterAll(() => rmSync(scratch, { recursive: true }));

describe("the README's first example runs through import and require", () => {
  test('from the tarball', () => expectFirstExampleToRun(bare));
  test('from a git URL', async () => expectFirstExampleToRun(await newProject(await newRepository())));
});

describe('the package checkers pass', () => {
  test('publint', async () => {
    expect(await run(ROOT, 'npx', 'publint', '--strict', tarball)).toContain('All good');
  });

  test('attw', async () => {
    const report = await run(ROOT, 'npx', 'attw', '--profile', 'node16', '--format', 'ascii', tarball);
    expect(report).toContain('latticework/mem-pointer');
  });
});

describe.each(EVERY_LOADER)('through %s', (loader) => {
  test('all but the laws load without fast-check, and share their exports with the root', async () => {
    const specifiers = [...ENTRIES.keys()].filter((name) => !/laws|binaryen/.test(name));
    const code = `
      ${specifiers.map((name, index) => `import * as m${index} from '${name}';`).join('\n')}
      import { optimizeModule } from 'latticework/binaryen';
      const exported = [${specifiers.map((_, index) => `m${index}`)}].flatMap(Object.entries);
      console.log(typeof optimizeModule, exported.filter(([name, value]) => name !== 'default' && m0[name] !== value));`;
    expect(await runProgram(bare, code, loader)).toEqual(['function []']);
    await expect(runProgram(bare, "import 'latticework/laws';", loader)).rejects.toThrow(
      /Cannot find .*'fast-check'/,
    );
  });
});

test('no-overflow-int pulls in no other public module', async () => {
  /** The text of an entry and of every file that it loads. */
  const textBehind = (specifier: string) => {
    const files = new Set([installed(ENTRIES.get(specifier) ?? '')]);
    for (const file of files) {
      const { importedFiles } = ts.preProcessFile(readFileSync(file, 'utf8'));
      for (const { fileName } of importedFiles) files.add(join(dirname(file), fileName));
    }
    return [...files].map((file) => readFileSync(file, 'utf8')).join('\n');
  };
  const names = await runProgram(
    bare,
    "import * as all from 'latticework'; console.log(Object.keys(all).join('\\n'));",
    'import',
  );
  const namesBehind = (specifier: string) => {
    const words = new Set(textBehind(specifier).match(/\w+/g));
    return names.filter((name) => words.has(name));
  };
  expect(namesBehind('latticework/no-overflow-int')).toEqual(['NoOverflowInt', 'NoOverflowLong']);
  expect(namesBehind('latticework/expression')).toContain('IntType');
});

/** fast-check 5 needs Node 22.12 or later: this one, or the binary that NEWER_NODE names. */
const newerNode =
  Number.parseInt(process.versions.node, 10) >= 22 ? process.execPath : process.env.NEWER_NODE;

test.for([4, 5])('the guide to the laws runs with fast-check %i', async (major, { skip }) => {
  const node = (major === 4 ? process.execPath : newerNode) ?? skip('set NEWER_NODE to Node 22.12 or later');
  const project = await newProject(tarball, `fast-check@${major}`);
  for (const name of ['float-range', 'testing-a-lattice']) {
    writeFileSync(join(project, `${name}.js`), toJavaScript(readPage(`docs/examples/${name}.ts`), 'ESNext'));
  }
  const output = await run(project, node, 'testing-a-lattice.js');
  expect(output.match(/^(Law broken|Every law).*/gm)).toEqual([
    'Law broken: join is the intersection',
    'Every law holds',
    'Law broken: the transfer function is sound',
    'Every law holds',
  ]);
});

describe('the declarations', () => {
  let project: string;

  const typeCheck = (...args: string[]) => {
    const options = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2023'];
    return run(project, process.execPath, join(ROOT, 'node_modules/typescript/bin/tsc'), ...options, ...args);
  };

  beforeAll(async () => {
    project = await newProject(tarball);
    // What the examples import besides the library.
    for (const name of ['@types', 'assemblyscript', 'binaryen', 'fast-check']) {
      symlinkSync(join(ROOT, 'node_modules', name), join(project, 'node_modules', name), 'junction');
    }
  });

  test('are themselves correct, for import and for require', async () => {
    const imports = [...ENTRIES.keys()]
      .map((name, index) => `export * as m${index} from '${name}';`)
      .join('\n');
    for (const file of ['all.mts', 'all.cts']) writeFileSync(join(project, file), imports);
    expect(await typeCheck('all.mts', 'all.cts')).toBe('');
  });

  test('type-check the examples and every program of the manual, strictly', async () => {
    mkdirSync(join(project, 'docs'));
    cpSync(join(ROOT, 'docs/examples'), join(project, 'docs/examples'), { recursive: true });
    const examples = ts.sys.readDirectory(join(project, 'docs/examples'), ['.ts']);
    const programs = listPages()
      .flatMap((page) => snippetsOf(page))
      .map(({ page, line, code }) => {
        writeFileSync(join(project, `${page}-${line}.ts`), code);
        return `${page}-${line}.ts`;
      });
    expect(await typeCheck('--skipLibCheck', '--types', 'node', ...examples, ...programs)).toBe('');
  });

  test('refuse a mistake', async () => {
    writeFileSync(join(project, 'wrong.ts'), "import { IntType } from 'latticework';\nIntType.all('f32');");
    await expect(typeCheck('--skipLibCheck', 'wrong.ts')).rejects.toThrow('TS2345');
  });

  test('hold no `any`', () => {
    const holdsAny = (node: ts.Node): boolean =>
      node.kind === ts.SyntaxKind.AnyKeyword || node.forEachChild(holdsAny) === true;
    const parse = (text: string) => ts.createSourceFile('index.d.ts', text, ts.ScriptTarget.ES2022);
    const files = readdirSync(installed('dist')).filter((file) => /\.d\.c?ts$/.test(file));
    expect(files.length).toBeGreaterThanOrEqual(2 * ENTRIES.size);
    expect(files.filter((file) => holdsAny(parse(readFileSync(installed(`dist/${file}`), 'utf8'))))).toEqual(
      [],
    );
    expect(holdsAny(parse('declare function f(x: any[]): void;'))).toBe(true);
  });
});
