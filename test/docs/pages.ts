// The Markdown pages, and the programs in them.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export interface Snippet {
  /** The path of its page from the root. */
  readonly page: string;
  readonly line: number;
  readonly code: string;
}

export function listPages(): string[] {
  return ['.', 'docs']
    .flatMap((folder) => readdirSync(join(ROOT, folder)).map((file) => join(folder, file)))
    .filter((file) => file.endsWith('.md'));
}

export function readPage(page: string): string {
  return readFileSync(join(ROOT, page), 'utf8').replaceAll('\r\n', '\n');
}

export function snippetsOf(page: string, text = readPage(page)): Snippet[] {
  return [...text.matchAll(/^( *)```(?:ts|typescript)\n(.*?)^\1```$/gms)].map((match) => ({
    page,
    line: text.slice(0, match.index).split('\n').length,
    code: match[2] ?? '',
  }));
}

export function toJavaScript(code: string, module: 'ESNext' | 'CommonJS'): string {
  const compilerOptions = { module: ts.ModuleKind[module], target: ts.ScriptTarget.ES2022 };
  const { outputText, diagnostics = [] } = ts.transpileModule(code, {
    compilerOptions,
    reportDiagnostics: true,
  });
  const [mistake] = diagnostics;
  if (mistake) throw new SyntaxError(ts.flattenDiagnosticMessageText(mistake.messageText, '\n'));
  return outputText;
}

/**
 * The lines that a program says it prints. Each `console.log` has its output in a comment at the end of
 * its line or, failing that, in the comment lines right below it (or below the block that it ends).
 */
export function promisedOutput(code: string): string[] {
  const promised: string[] = [];
  const visit = (node: ts.Node) => {
    if (ts.isCallExpression(node) && node.expression.getText() === 'console.log') {
      const rest = code.slice(node.end);
      const beside = /^[); ]*(\/\/.*)/.exec(rest);
      const below = /^[); ]*\n(?: *[});]+\n)*((?: *\/\/.*\n)+)/.exec(rest);
      const comments = (beside ?? below)?.[1]?.trimEnd().split('\n') ?? [];
      promised.push(...comments.map((comment) => comment.replace(/^ *\/\/ ?/, '')));
    }
    node.forEachChild(visit);
  };
  visit(ts.createSourceFile('snippet.ts', code, ts.ScriptTarget.ES2022, true));
  return promised;
}

/** Printed text as lines, to compare with `promisedOutput`. */
export function linesOf(output: string): string[] {
  return output === ''
    ? []
    : output
        .trimEnd()
        .split('\n')
        .map((line) => line.trimEnd());
}
