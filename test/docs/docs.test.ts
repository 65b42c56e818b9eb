import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { format } from 'node:util';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';
import { linesOf, listPages, promisedOutput, ROOT, readPage, snippetsOf, toJavaScript } from './pages.js';

/** Runs a program in this process, on the sources, and returns the lines that it prints. */
async function run(code: string, page = 'README.md') {
  const modules = new Map<string, unknown>();
  for (const { fileName } of ts.preProcessFile(code).importedFiles) {
    const specifier = fileName.startsWith('.') ? join(ROOT, dirname(page), fileName) : fileName;
    modules.set(fileName, { ...(await import(specifier)), __esModule: true });
  }
  let output = '';
  const log = (...values: unknown[]) => {
    output += `${format(...values)}\n`;
  };
  const body = `return (async () => {${toJavaScript(code, 'CommonJS')}\n})()`;
  await new Function('exports', 'require', 'console', body)({}, (name: string) => modules.get(name), { log });
  return linesOf(output);
}

function withoutBlocks(text: string) {
  return text.replace(/^ *```.*?^ *```$/gms, '');
}

/** The anchors that GitHub gives to the headings of a page. */
function anchorsOf(text: string) {
  return [...withoutBlocks(text).matchAll(/^#+ (.*)$/gm)].map(([, heading = '']) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function brokenLinks(page: string, text = readPage(page)) {
  const prose = withoutBlocks(text).replace(/`[^`\n]*`/g, '');
  const targets = [...prose.matchAll(/\]\(([^)\s]+)\)/g)].map(([, target = '']) => target);
  return targets.filter((target) => {
    if (/^[a-z]+:/.test(target)) return false;
    const [path, anchor] = target.split('#');
    const file = path ? join(dirname(page), path) : page;
    if (!existsSync(join(ROOT, file))) return true;
    return anchor !== undefined && !anchorsOf(path ? readPage(file) : text).includes(anchor);
  });
}

describe.each(listPages())('%s', (page) => {
  for (const { line, code } of snippetsOf(page)) {
    test(`the program at line ${line} prints what its comments say`, async () => {
      expect(await run(code, page)).toEqual(promisedOutput(code));
    });
  }

  test('its relative links resolve', () => {
    expect(brokenLinks(page)).toEqual([]);
  });
});

describe('the checks themselves', () => {
  test('find the TypeScript blocks and no others', () => {
    const text = 'Intro\n```text\nno\n```\n```ts\nyes();\n```\n';
    expect(snippetsOf('page.md', text)).toEqual([{ page: 'page.md', line: 5, code: 'yes();\n' }]);
  });

  test('read a comment beside, below, or below the block', () => {
    const code =
      'console.log(1); // 1\n// prose\nfor (const x of [2, 3]) {\n  console.log(x);\n}\n// 2\n// 3\n';
    expect(promisedOutput(code)).toEqual(['1', '2', '3']);
  });

  test('notice a wrong comment, a missing import and a syntax error', async () => {
    const wrong = "import { IntType } from 'latticework/type';\nconsole.log(IntType.all('i8').hi); // 128n\n";
    expect([await run(wrong), promisedOutput(wrong)]).toEqual([['127n'], ['128n']]);
    await expect(run("IntType.all('i8');")).rejects.toThrow('IntType is not defined');
    await expect(run('const x = (1;')).rejects.toThrow(SyntaxError);
  });

  test('notice a missing file and a missing heading', () => {
    const text = '# Top\n[a](../LICENSE) [b](#top) [c](absent.md) [d](#absent) [e](https://example.com)';
    expect(brokenLinks('docs/no-overflow-int.md', text)).toEqual(['absent.md', '#absent']);
  });
});
