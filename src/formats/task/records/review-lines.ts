// A review as lines, each with the reviewer and the round that it belongs to.
import { labelled, plain, titleOf } from '../markdown/inline.ts';
import type { Block, Heading, Row } from '../markdown/parse.ts';
import { isLabel, LABEL_LEVEL, linesOf } from '../markdown/sections.ts';
import { judgeVerdict, openingWord } from './judgement.ts';
import { type Attribution, namesRound, originIn, within } from './rounds.ts';

export interface ReviewLine {
  text: string;
  line: number;
  block: Block;
  /** The heading that the line's block stands under. */
  heading: Heading | null;
  origin: Attribution;
  /** It says who the reviewer is or which round this is, so a verdict here is on the whole work. */
  isSigned: boolean;
}

interface Stretch {
  level: number;
  heading: Heading | null;
  origin: Attribution;
  isSigned: boolean;
}

const REVIEWER = /^(?:reviewers?|reviewed by|by|model|agent|レビュ(?:アー?|ワー)|レビュー(?:者|担当))$/;
const WHEN = /^(?:(?:review )?date|reviewed (?:on|at)|round|日付|日時|実施日|レビュー日|ラウンド|回)$/;
const VERDICT_COLUMN = /^(?:verdict|result|decision|判定|結果)$/;
const FOLD_LEVEL = LABEL_LEVEL + 1;
const NAMES_REVIEWER = /\b(?:reviewer|model|opinion|agent)\b|@\w|レビュ(?:アー?|ワー)/i;

function asPair(cells: string[]): string {
  return `${cells[0]}: ${cells.slice(1).filter(Boolean).join(' / ')}`;
}

/** What `Reviewer: alice`, `Round: 2` or `Date: …` says. */
function signature(label: string, value: string): Attribution | null {
  if (REVIEWER.test(label)) return originIn(value);
  if (!WHEN.test(label)) return null;
  const { name: _, ...round } = originIn(/^\d{1,3}$/.test(value) ? `round ${value}` : value);
  return round;
}

const columns = new WeakMap<string[], string[]>();

/** A row in a table of reviewers or of rounds. */
function signedRow({ cells, header }: Row): { text: string; origin: Attribution } | null {
  const titles = columns.get(header) ?? header.slice(0, 8).map(titleOf);
  columns.set(header, titles);
  const verdict = cells[titles.findIndex((title) => VERDICT_COLUMN.test(title))];
  const signs = verdict ? titles.flatMap((title, at) => signature(title, plain(cells[at] ?? '')) ?? []) : [];
  return signs.length ? { text: `Verdict: ${verdict}`, origin: signs.reduce(within) } : null;
}

/** All that is left of `<summary>Previous round</summary>` is a paragraph that names a round and nothing else. */
function titlesFold({ kind, text }: Block): boolean {
  if (kind !== 'paragraph' || !/^\s*[\w #()-]{1,40}$/.test(text) || !/round|review/i.test(text)) return false;
  const origin = originIn(text);
  return origin.number !== undefined && !origin.name;
}

function levelOf(block: Block): number {
  if (block.quoted) return 0;
  if (block.kind === 'heading') return block.level;
  return isLabel(block) ? LABEL_LEVEL : titlesFold(block) ? FOLD_LEVEL : 0;
}

function scopeOf(block: Block, level: number, outer: Stretch, isTitle: boolean): Stretch {
  const pair = labelled(block.text);
  const isVerdict = pair && /verdict|判定/.test(pair.label);
  const own = originIn(isVerdict ? (plain(block.text).split(':', 1)[0] ?? '') : block.text);
  const { name: _, ...round } = own;
  return {
    level,
    heading: block.kind === 'heading' ? block : outer.heading,
    origin: within(outer.origin, isTitle ? round : own),
    isSigned: namesRound(own) || NAMES_REVIEWER.test(plain(block.text)),
  };
}

/** Rows count as `first cell: the rest`. An unticked box is a choice that was not taken. */
export function* reviewLines(blocks: Block[]): Generator<ReviewLine> {
  const top: Stretch = { level: 0, heading: null, origin: {}, isSigned: false };
  const scopes = [top];
  const titles = blocks.filter((block) => block.kind === 'heading' && block.level === 1);
  // A title's date is that of the file, which later rounds are added to.
  const title = titles.length === 1 ? titles[0] : undefined;
  let header: string[] = [];
  let unsigned: Attribution = {};
  let signed: Attribution = {};
  for (const block of blocks) {
    const level = levelOf(block);
    while (level && (scopes.at(-1)?.level ?? 0) >= level) scopes.pop();
    const outer = scopes.at(-1) ?? top;
    const scope = level ? scopeOf(block, level, outer, block === title) : outer;
    if (level) scopes.push(scope);
    if (level || block === blocks[0]) [unsigned, signed] = [scope.origin, {}];
    const place = (): Omit<ReviewLine, 'text' | 'line'> => {
      const { origin, isSigned } = scope;
      return { block, heading: outer.heading, origin, isSigned };
    };
    const row = block.kind === 'row' ? signedRow(block) : null;
    if (row) {
      yield { ...place(), text: row.text, line: block.line, origin: within(scope.origin, row.origin), isSigned: true };
      continue;
    }
    if (block.kind === 'item' && block.box?.trim() === '') continue;
    const lines = block.kind === 'row' ? [{ text: asPair(block.cells), line: block.line }] : linesOf(block);
    if (block.kind === 'row' && block.header !== header) {
      header = block.header;
      const isPair =
        header.length === 2 && (openingWord(header[1] ?? '') || judgeVerdict(header[1] ?? '') === 'reject');
      if (isPair) lines.unshift({ text: asPair(header), line: block.line - 2 });
    }
    for (const { text, line } of lines) {
      const pair = level ? null : labelled(text);
      const sign = pair && signature(pair.label, pair.value);
      if (sign) {
        signed = { ...signed, ...sign };
        // A reviewer's name is surer than the words of a heading.
        scope.origin = { ...unsigned, ...signed };
        scope.isSigned = true;
      } else yield { text, line, ...place() };
    }
    // The end of a fold is not kept, so it is taken to end with its verdict.
    if (scope.level === FOLD_LEVEL && /verdict\W{0,3}:./i.test(block.text)) scopes.pop();
  }
}
