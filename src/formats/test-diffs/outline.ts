// The tests, and the marks that skip or focus them, in a few lines of a source file.
import { codeOnly } from './code-only.ts';
import { type Excerpt, indentOf } from './hunks.ts';
import type { Language } from './languages.ts';

export interface Declared {
  name: string;
  isTest: boolean;
  line?: number;
  /** Its lines as far as they show, without spaces and quotes. */
  body: Set<string>;
}

export interface Mark {
  kind: 'skipped' | 'focused';
  word: string;
  line?: number;
  owner?: Declared;
}

export interface Outline {
  declared: Declared[];
  marks: Mark[];
}

interface PlacedDeclaration extends Declared {
  /** Where its name ends in the text. */
  end: number;
  row: number;
  indent: number;
}

/** A line belongs to its own test and to the one around that, so that a parent of subtests has a body too. */
const LEVELS_THAT_SHARE_A_LINE = 2;

function bare(text: string): string {
  return text.replace(/[\s'"`\\;,]+/g, '');
}

function rowsByOffset(lines: string[]): Uint32Array {
  const rows = new Uint32Array(lines.reduce((sum, { length }) => sum + length + 1, 1));
  let offset = 0;
  for (const [row, { length }] of lines.entries()) {
    rows.fill(row, offset, offset + length + 1);
    offset += length + 1;
  }
  return rows;
}

/** Fills each one's body, going by indentation, and gives for each row the innermost that holds it. */
function fillBodies(declared: PlacedDeclaration[], lines: string[], code: string[]): (PlacedDeclaration | undefined)[] {
  const byRow = new Map(declared.map((each) => [each.row, each]));
  const open: PlacedDeclaration[] = [];
  return lines.map((line, row) => {
    const indent = /^\s*[\w@#]/.test(code[row] ?? '') ? indentOf(line) : Number.POSITIVE_INFINITY;
    while (indent <= (open.at(-1)?.indent ?? -1)) open.pop();
    if (/\w/.test(code[row] ?? '')) for (const { body } of open.slice(-LEVELS_THAT_SHARE_A_LINE)) body.add(bare(line));
    const starting = byRow.get(row);
    if (starting) open.push(starting);
    return open.at(-1);
  });
}

export function outlineOf(excerpt: Excerpt, language: Language): Outline {
  const { lines, numbers } = excerpt;
  const [text, code, rows] = [lines.join('\n'), codeOnly(excerpt, language), rowsByOffset(lines)];
  const rowAt = (offset: number): number => rows[offset] ?? 0;
  const matches = (pattern: RegExp): RegExpExecArray[] => [...code.matchAll(pattern)];
  const indents = lines.map(indentOf);

  const byEnd = new Map<number, PlacedDeclaration>();
  for (const pattern of [...language.groups, ...language.tests]) {
    for (const { index, indices } of matches(pattern)) {
      const [start, end] = indices?.groups?.name ?? [0, 0];
      const [name, row] = [text.slice(start, end).replace(/\\(['"`])/g, '$1'), rowAt(start)];
      const place = { end, row, line: numbers[row], indent: indents[rowAt(index)] ?? 0 };
      byEnd.set(end, { name, isTest: language.tests.includes(pattern), body: new Set(), ...place });
    }
  }
  const declared = [...byEnd.values()].sort((a, b) => a.end - b.end);
  const holders = fillBodies(declared, lines, code.split('\n'));
  // A test of one line has its body beside its name.
  for (const [at, { body, end }] of declared.entries())
    if (body.size === 0)
      body.add(
        bare(
          text
            .slice(end, declared[at + 1]?.end)
            .split('\n', 1)
            .join(''),
        ),
      );

  const markOf = ({ groups, index }: RegExpExecArray, owner?: Declared): Mark => ({
    kind: groups?.focus ? 'focused' : 'skipped',
    word: groups?.focus ?? groups?.skip ?? '',
    line: numbers[rowAt(index)],
    owner,
  });
  const before = language.marksBefore.flatMap((pattern) => {
    let next = 0;
    return matches(pattern).map((match) => {
      while ((declared[next]?.end ?? code.length) < match.index) next += 1;
      return markOf(match, declared[next]);
    });
  });
  const inside = language.marksInside
    .flatMap(matches)
    .map((match) => markOf(match, holders[rowAt(match.index + match[0].length)]));
  return { declared, marks: [...before, ...inside] };
}
