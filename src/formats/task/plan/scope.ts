import type { Problem } from '../../../core/model/problem.ts';
import type { Scope } from '../../../core/model/task.ts';
import { globFault } from '../../../core/text/glob.ts';
import { overGlobBudget } from '../../../core/text/glob-budget.ts';
import { shorten } from '../../../core/text/words.ts';
import { titleOf } from '../markdown/inline.ts';
import type { Block, Document, Row } from '../markdown/parse.ts';
import { isBlank, isLabel, isNone, LABEL_LEVEL, linesOf, type Section, sectionsOf } from '../markdown/sections.ts';
import { BAN_TITLE, holdsDenial, isDenial, titleForbids } from './denials.ts';
import { readPathList } from './path-list.ts';
import { withoutModeLines } from './prose.ts';

export interface Listed {
  paths: string[];
  denied: boolean;
  line: number;
  /** The entry means more than its paths. */
  vague?: boolean;
}

export interface ScopeReading {
  scope: Scope | null;
  problems: Problem[];
}

const VERB = '(?:touch|chang|modif|edit|creat|add|updat|delet|remov)[a-z]{0,3}';
const FILES_TITLE = `(?:files?(?: ?(?:/|&|and) ?components)?(?: to (?:be )?${VERB}| changed| touched| in scope| list)?|(?:changed|affected|allowed) files|(?:変更|対象|変更対象|変更する|変更予定)ファイル(?:一覧)?)`;
export const SCOPE_TITLE: RegExp = new RegExp(`^(?:${FILES_TITLE}|${BAN_TITLE})(?: [—–-] .*)?$`);

const EXCEPTION = /^(?:except(?: for)?|excluding|but not) |(?:を除く|以外)$/i;
const AND_MORE =
  /^(?:(?:and|plus|with|\+) )?(?:(?:etc|their|its|related|others?|associated|corresponding|more|plus|(?:the |unit )?tests$)\b|など|等|ほか|他)/i;
/** An open end, or a word such as "Documentation" that stands for files. */
const OPEN_END = /(?:\betc\.?|…|\.{3}|など)\)?$|^[A-Z][a-z]+(?<!file)$/;
const PATH_COLUMN =
  /^(?:(?:file ?)?paths?|files?(?: ?name| ?\/.*)?|globs?|(?:対象|変更)?(?:ファイル(?:パス|名)?|パス))$/;

function listedIn(text: string, line: number, bareNames: boolean): Listed[] {
  if (isBlank(text) && !/^\{\S+,/.test(text)) return [{ paths: [], denied: false, line, vague: true }];
  const { label, paths, notes, mentioned } = readPathList(text, bareNames);
  if (holdsDenial(label) || (/ :$/.test(label) && titleForbids(label)))
    return [{ paths: [...paths, ...mentioned], denied: true, line }];
  const remark = notes.at(-1) ?? '';
  const excepted = notes.filter((note) => EXCEPTION.test(note)).flatMap((note) => readPathList(note, false).mentioned);
  const deniesMentioned = EXCEPTION.test(`${remark} `) || holdsDenial(remark);
  const remarkIsAboutOthers = mentioned.length > 0 && deniesMentioned;
  const isSilent =
    !paths.length && (isNone(text) || /[:：]\**$|^\*\*[^*]+\*\*$/.test(text) || !/[\p{L}….]/u.test(text));
  const vague = !isSilent && (!paths.length || OPEN_END.test(text) || notes.some((note) => AND_MORE.test(note)));
  return [
    { paths, denied: notes.slice(0, remarkIsAboutOthers ? -1 : undefined).some(isDenial), line, vague },
    { paths: [...excepted, ...(remarkIsAboutOthers ? mentioned : [])], denied: true, line },
  ];
}

function listedInRow({ cells, header, line }: Row): Listed[] {
  const titled = header.slice(0, 8).findIndex((title) => PATH_COLUMN.test(titleOf(title)));
  const holdsPath = (cell: string): boolean => readPathList(cell, false).paths.length > 0;
  const column = titled === -1 ? cells.slice(0, 2).findIndex(holdsPath) : titled;
  const denied = cells.some((cell, at) => at !== column && isDenial(cell));
  const ofColumn = (at: number, isDenied: boolean): Listed[] =>
    listedIn(cells[at] ?? '', line, true).map((each) => ({ ...each, denied: isDenied || each.denied }));
  // A column may itself be titled "Do not touch".
  const banned = header
    .slice(0, 8)
    .flatMap((title, at) => (holdsPath(cells[at] ?? '') && titleForbids(title) ? at : []));
  return [...(banned.includes(column) ? [] : ofColumn(column, denied)), ...banned.flatMap((at) => ofColumn(at, true))];
}

function listedInBlock(block: Block): Listed[] {
  if (block.kind === 'row') return listedInRow(block);
  if (block.kind === 'item') return listedIn(block.text, block.line, true);
  return linesOf(block).flatMap(({ text, line }) => listedIn(text, line, false));
}

/** A heading, a label or a parent item that says "do not touch" holds for what is below it. */
export function listedInSection({ heading, blocks }: Section): Listed[] {
  let deniedFrom = titleForbids(heading.text) ? 0 : Number.POSITIVE_INFINITY;
  return withoutModeLines(blocks).flatMap((block, at) => {
    const listed = listedInBlock(block);
    const isBare = listed.every(({ paths }) => paths.length === 0);
    let rank = LABEL_LEVEL + 1;
    if (block.kind === 'heading') rank = block.level;
    else if (block.kind === 'item') rank = LABEL_LEVEL + block.depth;
    else if (block.kind === 'paragraph' && block.depth > 0) rank = LABEL_LEVEL + block.depth + 1;
    else if (isBare && (isLabel(block) || (block.kind === 'paragraph' && isDenial(block.text)))) rank = LABEL_LEVEL;
    if (rank <= deniedFrom) deniedFrom = Number.POSITIVE_INFINITY;
    if (rank > deniedFrom) return listed.map((each) => ({ ...each, denied: true }));
    const next = blocks[at + 1];
    const namesGroup =
      block.kind === 'heading' || (block.kind === 'item' && next?.kind === 'item' && next.depth > block.depth);
    const forbids = namesGroup || isLabel(block) ? titleForbids : holdsDenial;
    if (isBare && block.kind !== 'row' && forbids(block.text)) deniedFrom = rank;
    return namesGroup ? listed.map((each) => ({ ...each, vague: false })) : listed;
  });
}

export function scopeOf(listed: (Listed & { path: string })[]): ScopeReading {
  const entries = listed.flatMap(({ paths, ...place }) => paths.map((pattern) => ({ pattern, ...place })));
  const globs = entries.map((each) => ({ ...each, glob: each.pattern, use: each.denied ? 'ban' : 'allow' }) as const);
  const excess = overGlobBudget(globs);
  if (excess) {
    const { item, cause, fix } = excess;
    return { scope: null, problems: [{ path: item.path, line: item.line, cause, fix }] };
  }
  const scope: Scope = { allow: [], deny: [] };
  const problems: Problem[] = [];
  for (const { pattern, path, line, denied } of entries) {
    const fault = globFault(pattern);
    if (!fault) scope[denied ? 'deny' : 'allow'].push({ pattern, path, line });
    else {
      const cause = `The file list's entry \`${shorten(pattern, 80)}\` ${fault}.`;
      problems.push({ path, line, cause, fix: "Write a path or a simpler glob, from the repository's root." });
    }
  }
  if (scope.allow.length && listed.some(({ vague, denied }) => vague && !denied)) scope.partial = true;
  return { scope: scope.allow.length || scope.deny.length ? scope : null, problems };
}

export function readScope(documents: Document[]): ScopeReading {
  return scopeOf(
    documents.flatMap((document) =>
      sectionsOf(document, SCOPE_TITLE)
        .flatMap(listedInSection)
        .map((each) => ({ ...each, path: document.path })),
    ),
  );
}
