import { extname } from 'node:path';
import { indentOf } from '../../formats/test-diffs/hunks.ts';

/** Enough of a language to tell, by the look of a line, that it cannot run. */
interface CodeLanguage {
  endings: string[];
  /** A tool that measures one of them measures all. */
  oneTool?: true;
  /** Its tools report only the lines that can run. */
  exact?: true;
  /** A comment that never ends is in the group `unended`: it was part of a string. */
  comments: RegExp;
  /** Starts a top-level statement that only declares. */
  declaration?: RegExp;
  /** A file without it has nothing to run. */
  code?: RegExp;
}

/** A block comment counts only at the start of a line, where it is seldom part of a string or a pattern. */
const SLASHES = /^[ \t]*(?:\/\/.*|\/\*[\s\S]*?(?:\*\/|(?<unended>(?![\s\S]))))/gm;
const HASHES = /^[ \t]*#.*/gm;
const LANGUAGES: CodeLanguage[] = [
  {
    endings: ['js', 'jsx', 'cjs', 'mjs', 'ts', 'tsx', 'cts', 'mts'],
    oneTool: true,
    comments: SLASHES,
    declaration: /^(?:(?:export )?(?:type|interface|declare) |import[ {]|export (?:\*|\{)|['"]use \w+['"]|#!)/,
  },
  {
    endings: ['py'],
    exact: true,
    comments: /^[ \t]*#.*|("""|''')[\s\S]*?(?:\1|(?<unended>(?![\s\S])))/gm,
    declaration: /^(?:import|from) |^if (?:\w+\.)?TYPE_CHECKING:/,
  },
  { endings: ['go'], comments: SLASHES, declaration: /^(?:package|import|type|const|var)\b/ },
  {
    endings: ['rs'],
    comments: SLASHES,
    declaration: /^(?:pub\S* )?(?:use|struct|enum|type|const) |^#/,
    code: /\bfn\b/,
  },
  {
    endings: ['java', 'kt', 'scala', 'cs', 'php', 'swift', 'dart'],
    comments: SLASHES,
    declaration: /^(?:package|import|using|use) |^<\?php/,
    code: /\b(?:class|object|struct|record|return|fun|func)\b/,
  },
  { endings: ['c', 'cc', 'cpp', 'cxx'], oneTool: true, comments: SLASHES, declaration: /^(?:#|typedef |using )/ },
  { endings: ['rb'], comments: HASHES, declaration: /^require/ },
];
/** Types, and settings that a tool reads and no test loads. */
const NEVER_LOADED = /\.d\.[cm]?ts$|\.(?:config|conf)\.\w+$|(?:^|\/)(?:\.[^/]+|(?:setup|conf|noxfile)\.py|build\.rs)$/;
const UNFINISHED = /[([{,=&|+\\]/;
const OPENS_BLOCK = /(?:\)|=>|\b(?:else|try|finally|do)) ?\{\s*$|\): [^{]{1,200}\{\s*$|^\s*(?:export )?class\b/;
const ONLY_PUNCTUATION = /^[\s()[\]{};,]*$/;

function languageOf(path: string): CodeLanguage | undefined {
  const ending = extname(path).slice(1);
  return LANGUAGES.find(({ endings }) => endings.includes(ending));
}

/** The same for all files that one coverage tool measures, and undefined for a file that is not known to be code. */
export function familyOf(path: string): string | undefined {
  const language = languageOf(path);
  return language && (language.oneTool ? language.endings[0] : extname(path));
}

function withoutComments(path: string, text: string): string[] {
  const comments = languageOf(path)?.comments;
  const blank = (comment: string, ...rest: unknown[]): string =>
    (rest.at(-1) as { unended?: string }).unended === undefined ? comment.replace(/[^\n]/g, '') : comment;
  return (comments ? text.replace(comments, blank) : text).split('\n');
}

/** For each line, whether it holds more than comments and brackets. V8 and Go report those lines too. */
export function codeLines(path: string, text: string): boolean[] {
  if (languageOf(path)?.exact) return text.split('\n').map(() => true);
  return withoutComments(path, text).map((line) => !ONLY_PUNCTUATION.test(line));
}

/** Most tools list only a statement's first line. For each line that goes on with a listed one, this gives that line. */
export function statementStarts(path: string, text: string, listed: Map<number, boolean>): (number | undefined)[] {
  const lines = withoutComments(path, text);
  let open: { line: number; indent: number } | undefined;
  return lines.map((line, at) => {
    if (ONLY_PUNCTUATION.test(line)) return undefined;
    if (listed.has(at + 1)) {
      const goesOn =
        /^\s*\??\./.test(lines[at + 1] ?? '') || (UNFINISHED.test(line.trimEnd().slice(-1)) && !OPENS_BLOCK.test(line));
      open = goesOn ? { line: at + 1, indent: indentOf(line) } : undefined;
      return undefined;
    }
    if (open && (indentOf(line) <= open.indent || OPENS_BLOCK.test(line))) open = undefined;
    return open?.line;
  });
}

/** For each line of a file that no report lists, whether it looks as if it could run. */
export function runnableLines(path: string, text: string): boolean[] {
  const { declaration, code } = languageOf(path) ?? {};
  const lines = withoutComments(path, text);
  if (NEVER_LOADED.test(path) || (code && !lines.some((line) => code.test(line)))) return [];
  let declares = false;
  return lines.map((line) => {
    if (/^[^\s)\]}>|&]/.test(line)) declares = declaration?.test(line) ?? false;
    return !declares && !ONLY_PUNCTUATION.test(line);
  });
}
