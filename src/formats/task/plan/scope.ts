import type { Problem } from '../../../core/model/problem.ts';
import type { Scope } from '../../../core/model/task.ts';
import { globFault } from '../../../core/text/glob.ts';
import { overGlobBudget } from '../../../core/text/glob-budget.ts';
import { shorten } from '../../../core/text/words.ts';
import { plain, titleOf } from '../markdown/inline.ts';
import type { Block, Document, Row } from '../markdown/parse.ts';
import { isBlank, isLabel, isNone, LABEL_LEVEL, linesOf, type Section, sectionsOf } from '../markdown/sections.ts';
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

const TOUCH = '(?:touch|change|modify|edit)';
const VERB = '(?:touch|chang|modif|edit|creat|add|updat|delet|remov)[a-z]{0,3}';
const FILES_TITLE = `(?:files?(?: ?(?:/|&|and) ?components)?(?: to (?:be )?${VERB}| changed| touched| in scope| list)?|(?:changed|affected|allowed) files|(?:変更|対象|変更対象|変更する|変更予定)ファイル(?:一覧)?)`;
const DENY_TITLE = `(?:(?:files )?(?:do not|don't|not to|must not) ${TOUCH}|forbidden files|(?:触らない|変更しない|変更禁止)(?:ファイル)?)`;
export const SCOPE_TITLE: RegExp = new RegExp(`^(?:${FILES_TITLE}|${DENY_TITLE})(?: [—–-] .*)?$`);

const DENIAL = `(?:(?:do not|don['’]t|not to|must not|never|will not|won['’]t|not)(?: be)? (?:touch|chang|modif|edit)[a-z]*|read[- ]only|reference only|for reference|unchanged|untouched|(?:leave|keep)(?: it)? (?:as[- ]is|alone)|no changes?(?: needed)?|off[- ]limits|out of scope|forbidden(?:[_ ]files)?|excluded?|触らない|触れない|触りません|参照のみ|(?:変更|編集|修正)(?:しない|しません|不要|禁止|なし|不可)|対象外|スコープ外)`;
const HOLDS_DENIAL = new RegExp(DENIAL, 'i');
const BEFORE_DENIAL =
  '(?:に?は ?)?(?:今回は|一切|絶対に?)?|(?:is|stays|should|shall|please|leave|keep|must stay|must remain) ';
const AFTER_DENIAL = ' (?:it|them|(?:this|these)(?: files?| folders?)?)|こと|でください';
const IS_DENIAL = new RegExp(`^(?:${BEFORE_DENIAL})${DENIAL}(?:${AFTER_DENIAL})?!*$`, 'i');
const EXCEPTION = /^(?:except(?: for)?|excluding|but not) |(?:を除く|以外)$/i;
const AND_MORE =
  /^(?:(?:and|plus|with|\+) )?(?:(?:etc|their|its|related|others?|associated|corresponding|more|plus|(?:the |unit )?tests$)\b|など|等|ほか|他)/i;
/** An open end, or a word such as "Documentation" that stands for files. */
const OPEN_END = /(?:\betc\.?|…|\.{3}|など)\)?$|^[A-Z][a-z]+(?<!file)$/;
const PATH_COLUMN =
  /^(?:(?:file ?)?paths?|files?(?: ?name| ?\/.*)?|globs?|(?:対象|変更)?(?:ファイル(?:パス|名)?|パス))$/;

/** A note denies only with a clause of its own: "the API is unchanged" says nothing about the file. */
function isDenial(note: string): boolean {
  if (!HOLDS_DENIAL.test(note)) return false;
  return plain(note)
    .split(/[,、。;:()・—]|\.(?: |$)|(?:^| )[-–] /)
    .some((clause) => IS_DENIAL.test(clause.trim()));
}

function listedIn(text: string, line: number, bareNames: boolean): Listed[] {
  if (isBlank(text) && !/^\{\S+,/.test(text)) return [{ paths: [], denied: false, line, vague: true }];
  const { label, paths, notes, mentioned } = readPathList(text, bareNames);
  if (HOLDS_DENIAL.test(plain(label))) return [{ paths: [...paths, ...mentioned], denied: true, line }];
  const remark = notes.at(-1) ?? '';
  const excepted = notes.filter((note) => EXCEPTION.test(note)).flatMap((note) => readPathList(note, false).mentioned);
  const deniesMentioned = EXCEPTION.test(`${remark} `) || HOLDS_DENIAL.test(plain(remark));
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
  return listedIn(cells[column] ?? '', line, true).map((each) => ({ ...each, denied: denied || each.denied }));
}

function listedInBlock(block: Block): Listed[] {
  if (block.kind === 'row') return listedInRow(block);
  if (block.kind === 'item') return listedIn(block.text, block.line, true);
  return linesOf(block).flatMap(({ text, line }) => listedIn(text, line, false));
}

/** A heading, a label or a parent item that says "do not touch" holds for what is below it. */
export function listedInSection({ heading, blocks }: Section): Listed[] {
  let deniedFrom = HOLDS_DENIAL.test(plain(heading.text)) ? 0 : Number.POSITIVE_INFINITY;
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
    if (isBare && block.kind !== 'row' && HOLDS_DENIAL.test(plain(block.text))) deniedFrom = rank;
    const next = blocks[at + 1];
    const namesGroup =
      block.kind === 'heading' || (block.kind === 'item' && next?.kind === 'item' && next.depth > block.depth);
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
