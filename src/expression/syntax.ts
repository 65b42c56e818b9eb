// From text to nested lists of words.

/** A word, or a list in parentheses, with the index in the text at which it starts. */
export type Syntax = Word | List;

/** A name, a kind, a literal or an operation. */
export interface Word {
  readonly start: number;
  readonly word: string;
}

/** What stands between two parentheses. */
export interface List {
  readonly start: number;
  readonly items: Syntax[];
}

/** A mistake in the text of an expression. The message starts with its line and column. */
export class ParseError extends SyntaxError {
  /** Always `ParseError`. */
  override readonly name = 'ParseError';
  /** The line of the mistake, from 1. */
  readonly line: number;
  /** The column of the mistake, from 1, in Unicode code points. */
  readonly column: number;

  /** @internal */
  constructor(text: string, index: number, problem: string) {
    const lines = text
      .slice(0, index)
      .replace(/^\ufeff/, '')
      .split(/\r\n?|\n/);
    const column = [...(lines.at(-1) ?? '')].length + 1;
    super(`line ${lines.length}, column ${column}: ${problem}`);
    this.line = lines.length;
    this.column = column;
  }
}

/** A comment, a word, or one other character. What lies between is white space, which includes a byte-order mark. */
const TOKEN = /(?<comment>;[^\r\n]*)|(?<word>[\p{L}\p{M}\p{N}_$%@.':+-]+)|\S/gu;

/** The one word or list that the text consists of. */
export function readSyntax(text: string): Syntax {
  const whole: List = { start: 0, items: [] };
  const enclosing: List[] = [];
  let list = whole;
  for (const { 0: token, index: start, groups } of text.matchAll(TOKEN)) {
    if (groups?.word !== undefined) {
      list.items.push({ start, word: token });
    } else if (token === '(') {
      const inner: List = { start, items: [] };
      list.items.push(inner);
      enclosing.push(list);
      list = inner;
    } else if (token === ')') {
      if (list === whole) throw new ParseError(text, start, "this ')' closes nothing");
      list = enclosing.pop() ?? whole;
    } else if (groups?.comment === undefined) {
      throw new ParseError(text, start, `unexpected character ${showCharacter(token)}`);
    }
  }
  if (list !== whole) throw new ParseError(text, list.start, "this '(' is never closed");
  const [only, extra] = whole.items;
  if (only === undefined)
    throw new ParseError(text, text.length, 'expected an expression, got the end of the text');
  if (extra === undefined) return only;
  throw new ParseError(text, extra.start, `expected the end of the text, got ${showSyntax(extra)}`);
}

/** What a message says came in place of something else. */
export function showSyntax(syntax: Syntax | undefined): string {
  if (syntax === undefined) return "')'";
  return 'word' in syntax ? `'${syntax.word}'` : "'('";
}

/** With the code point, since the character may be invisible or look like another. */
function showCharacter(character: string): string {
  const code = `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
  return /\p{C}/u.test(character) ? code : `'${character}' (${code})`;
}
