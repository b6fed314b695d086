import type { Line, ReportBlock, ReportDocument, Style } from '../document.ts';
import { merged, printableRuns, type Run } from './runs.ts';

export interface TextOptions {
  colour?: boolean;
  /** Columns to wrap at. Without it, lines are not wrapped. */
  width?: number;
}

const SGR: Record<Style, number> = { strong: 1, reference: 36, muted: 2, bad: 31, good: 32, pending: 33, code: 36 };
const WIDEST_COLUMN = 40;
/** After wider columns than this, a table's long cells start on a row of their own. */
const DEEPEST_HANG = 40;
const LEAST_ROOM = 20;

/** A job log obeys `##[` anywhere, and `::` at the start of a line, even an indented one. */
function inert(row: string): string {
  return (row.trimStart().startsWith('::') ? row.replace('::', ':\u200b:') : row).replaceAll('##[', '##\u200b[');
}

function printRow(runs: Run[], { colour }: TextOptions): string {
  const plain = runs.reduce((row, run) => row + run.text, '').trimEnd();
  if (!colour || inert(plain) !== plain) return inert(plain);
  let room = plain.length;
  const painted = merged(runs).map(({ text, style }) => {
    const shown = text.slice(0, room);
    room -= shown.length;
    return style && shown ? `\u001b[${SGR[style]}m${shown}\u001b[0m` : shown;
  });
  return painted.join('');
}

/** Code inside a sentence keeps its backticks; a path or a command that stands apart needs none. */
function visibleRuns(line: Line): Run[] {
  const isSentence = line.some((span) => span.kind === 'quote');
  return printableRuns(line).map(({ text, style, href }) => {
    if (href) return { text: `${text}: ${href}` };
    return { text: style === 'code' && isSentence ? `\`${text}\`` : text, style };
  });
}

function widthOf(runs: Run[]): number {
  return runs.reduce((sum, run) => sum + run.text.length, 0);
}

/** Each word with the spaces after it. Code is never broken, so that it can be copied. */
function wordsOf(runs: Run[]): Run[][] {
  const words: Run[][] = [[]];
  for (const { text, style } of runs) {
    for (const piece of style === 'code' ? [text] : text.split(/(?<= )(?! )/)) {
      words.at(-1)?.push({ text: piece, style });
      if (piece.endsWith(' ')) words.push([]);
    }
  }
  return words;
}

function wrap(runs: Run[], room: number): Run[][] {
  if (widthOf(runs) <= room) return [runs];
  const rows: Run[][] = [[]];
  let used = 0;
  for (const word of wordsOf(runs)) {
    const width = widthOf(word);
    // A row is not broken after a mere prompt or bullet.
    if (used > 2 && width > 0 && used + width > room) {
      rows.push([]);
      used = 0;
    }
    rows.at(-1)?.push(...word);
    used += width;
  }
  return rows;
}

/** The rows of a line: the first after `lead`, the others indented by `hang`. */
function rowsOf(line: Line, lead: Run[], hang: number, options: TextOptions): string[] {
  const room = Math.max(LEAST_ROOM, (options.width || Number.POSITIVE_INFINITY) - hang);
  const indent = [{ text: ' '.repeat(hang) }];
  return wrap(visibleRuns(line), room).map((row, index) =>
    printRow([...(index === 0 ? lead : indent), ...row], options),
  );
}

function indented(line: Line, indent: number, options: TextOptions): string[] {
  return rowsOf(line, [{ text: ' '.repeat(indent) }], indent, options);
}

function tableRows(rows: Line[][], options: TextOptions): string[] {
  const keys = rows.map((row) => [0, 1].map((column) => visibleRuns(row[column] ?? [])));
  const widths = [0, 1].map((column) =>
    keys.reduce((widest, key) => Math.max(widest, Math.min(WIDEST_COLUMN, widthOf(key[column] ?? []))), 0),
  );
  const hang = widths.reduce((sum, width) => sum + width + 2, 2);
  return rows.flatMap((row, index) => {
    const lead = (keys[index] ?? []).flatMap((runs, column) => [
      ...runs,
      { text: ' '.repeat(Math.max(0, (widths[column] ?? 0) - widthOf(runs)) + 2) },
    ]);
    const cells = row.slice(2).filter((cell) => cell.length > 0);
    const [first = [], ...others] = hang > DEEPEST_HANG ? [[], ...cells] : cells;
    return [
      ...rowsOf(first, [{ text: '  ' }, ...lead], hang, options),
      ...others.flatMap((cell) => indented(cell, hang > DEEPEST_HANG ? 6 : hang, options)),
    ];
  });
}

function emphasised(line: Line): Line {
  return line.map((span) => ({ ...span, style: span.style ?? 'strong' }));
}

function blockRows(block: ReportBlock, options: TextOptions): string[] {
  switch (block.type) {
    case 'heading':
      return [...(block.level < 3 ? [''] : []), ...indented(emphasised(block.line), 0, options)];
    case 'paragraph':
      return [...(block.opens ? [''] : []), ...indented(block.line, 0, options)];
    case 'quotation':
      return block.lines.flatMap((line) => rowsOf(line, [{ text: '  > ', style: 'muted' }], 4, options));
    case 'list':
      return block.items.flatMap(([first = [], ...others]) => [
        ...rowsOf(first, [{ text: block.tone ? '  ' : '  - ' }], 4, options),
        ...others.flatMap((line) => indented(line, 4, options)),
      ]);
    case 'table':
      return tableRows(block.rows, options);
    case 'verbatim': {
      const rows = block.lines.flatMap((line) => indented(line, block.toPaste ? 0 : 4, { colour: options.colour }));
      return block.toPaste ? ['', ...rows, ''] : rows;
    }
    case 'fold':
      return [
        '',
        ...indented(emphasised(block.summary), 0, options),
        ...block.blocks.flatMap((inner) => blockRows(inner, options)),
      ];
  }
}

export function printText({ blocks }: ReportDocument, options: TextOptions): string {
  const rows = blocks.flatMap((block) => blockRows(block, options));
  return `${rows.slice(rows[0] === '' ? 1 : 0).join('\n')}\n`;
}
