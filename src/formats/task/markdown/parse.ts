import type { Token } from 'markdown-it';
import { type Parsed, problemsOf } from '../../../core/model/problem.ts';
import { CHECK_BOX } from './check-box.ts';
import { withoutComments } from './inline.ts';
import { tokenise } from './tokenise.ts';

interface Placed {
  /** Inline Markdown as written, without comments. */
  text: string;
  line: number;
  quoted: boolean;
}

export type Heading = Placed & { kind: 'heading'; level: number };
export type Row = Placed & { kind: 'row'; cells: string[]; header: string[] };
/** `depth` is 1 in an outermost list. `box` is the character in the item's check box, which a star makes `optional`. */
export type Item = Placed & { kind: 'item'; depth: number; ordered: boolean; box: string | null; optional?: boolean };
/** `depth` counts the lists around it. Only the reader of written plans makes one of `fenced` code. */
export type Paragraph = Placed & { kind: 'paragraph'; depth: number; fenced?: boolean };
export type Block = Heading | Row | Item | Paragraph;

/** A document as a flat run of blocks. Code blocks and comments are not among them. */
export interface Document {
  path: string;
  frontMatter: Paragraph | null;
  blocks: Block[];
  /** What stands between the outermost code fences that name a shell, or no language. */
  fenced: Placed[];
  /** Every code block, of any language and at any depth. */
  code: Placed[];
}

/** Headings, bullets and tables typed with a Japanese keyboard or pasted from a word processor. */
function withAsciiMarkers(text: string): string {
  return text
    .replace(/^[ \t\u3000\u00a0]*(?:[#＃]{1,6}|[-*+－＊]|[\d０-９]{1,9}[.)．）])[ \u3000\u00a0]/gm, (marker) =>
      marker.normalize('NFKC'),
    )
    .replace(/^( *)[・•]/gm, '$1- ')
    .replace(/^｜.*/gm, (row) => row.replaceAll('｜', '|').replaceAll('－', '-'));
}

/** Rows that a blank line has cut off from their table. */
function strayRows(paragraph: Paragraph, previous: Block | undefined): Row[] | null {
  if (previous?.kind !== 'row') return null;
  const lines = paragraph.text.split('\n').map((line) => line.trim());
  if (!lines.every((line) => line.startsWith('|'))) return null;
  return lines.map((text, index) => {
    const cells = text.replace(/^\||\|$/g, '').split(/(?<!\\)\|/);
    return { ...previous, text, cells: cells.map((cell) => cell.trim()), line: paragraph.line + index };
  });
}

const OPENING_BOX = new RegExp(`^${CHECK_BOX}\\*?(?:\\s+|$)`);

function itemOf(placed: Placed, depth: number, ordered: boolean): Item {
  const box = OPENING_BOX.exec(placed.text);
  const text = placed.text.slice(box?.[0].length ?? 0);
  const optional = box?.[0].includes('*') === true;
  const { line, quoted } = placed;
  return { kind: 'item', text, line, quoted, depth, ordered, box: box?.[1] ?? null, optional };
}

/** The words of an HTML block. An unclosed comment hides the rest of it, and `<pre>` is a code block. */
function textOfHtml(html: string): string {
  if (/^\s*<(?:pre|script|style|textarea)\b/i.test(html)) return '';
  return withoutComments(`${html}<!---->`).replace(/<\/?[a-z][^<>\n]*>/gi, '');
}

function blocksOf(tokens: Token[]): Block[] {
  const blocks: Block[] = [];
  const orderedLists: boolean[] = [];
  let [quotes, line] = [0, 1];
  let header: string[] | null = null;
  let cells: string[] = [];
  tokens.forEach((token, at) => {
    if (token.map) line = token.map[0] + 1;
    const quoted = quotes > 0;
    if (token.tag === 'blockquote') quotes += token.nesting;
    else if (token.tag === 'ul' || token.tag === 'ol') {
      if (token.nesting > 0) orderedLists.push(token.tag === 'ol');
      else orderedLists.pop();
    } else if (token.type === 'table_open') header = null;
    else if (token.type === 'tr_close') {
      if (header) blocks.push({ kind: 'row', text: cells.join(' | '), line, quoted, cells, header });
      header ??= cells;
      cells = [];
    } else if (token.type === 'inline' || token.type === 'html_block') {
      const opener = token.type === 'inline' ? tokens[at - 1] : undefined;
      const text = (opener ? withoutComments(token.content) : textOfHtml(token.content)).trimEnd();
      const depth = orderedLists.length;
      if (opener?.tag === 'td' || opener?.tag === 'th') cells.push(text.trim());
      else if (opener?.type === 'heading_open') {
        blocks.push({ kind: 'heading', text, line, quoted, level: Number(opener.tag[1]) });
      } else if (tokens[at - (opener ? 2 : 1)]?.type === 'list_item_open') {
        blocks.push(itemOf({ text: text.trim(), line, quoted }, depth, orderedLists.at(-1) === true));
      } else if (text) {
        const paragraph: Paragraph = { kind: 'paragraph', text, line, quoted, depth };
        for (const block of strayRows(paragraph, blocks.at(-1)) ?? [paragraph]) blocks.push(block);
      }
    }
  });
  return blocks;
}

const SHELL = /^ ?(?:(?:ba|z)?sh|shell|console|powershell)? ?$/i;

function codeIn(tokens: Token[]): Pick<Document, 'fenced' | 'code'> {
  const placed = ({ content, map }: Token): Placed => ({ text: content, line: (map?.[0] ?? 0) + 1, quoted: false });
  const all = tokens.filter(({ type }) => type === 'fence' || type === 'code_block');
  const fences = all.filter(({ type, level, info }) => type === 'fence' && level === 0 && SHELL.test(info));
  return { fenced: fences.map(placed), code: all.map(placed) };
}

export function frontMatterOf(text: string): string {
  return /^--- *\n(?=[\w-]+:)[\s\S]*?\n--- *(?=\n|$)/.exec(text)?.[0] ?? '';
}

/** `text` has LF line ends and no BOM. */
export function parseMarkdown(path: string, text: string): Parsed<Document> {
  const front = frontMatterOf(text);
  const body = front.replace(/[^\n]/g, '') + text.slice(front.length);
  const frontMatter: Paragraph | null = front
    ? { kind: 'paragraph', text: front, line: 1, quoted: false, depth: 0 }
    : null;
  try {
    const tokens = tokenise(path, withAsciiMarkers(body));
    return { ok: true, value: { path, frontMatter, blocks: blocksOf(tokens), ...codeIn(tokens) } };
  } catch (error) {
    return { ok: false, problems: problemsOf(error).map((problem) => ({ path, ...problem })) };
  }
}
