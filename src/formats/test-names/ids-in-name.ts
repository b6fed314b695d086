import type { TestResult } from '../../core/model/test-result.ts';
import { unique } from '../../core/text/words.ts';
import { idFinder, isCode, isNumber, type Token, tokensOf } from './id-finder.ts';

/** A run of tokens that is the id of this task, of another one, or of a criterion or test case. */
interface Mention {
  kind: 'task' | 'other' | 'criterion';
  ids: string[];
  end: number;
}

type Finder = (tokens: Token[], at: number) => Mention | null;

/** The last two end 要件 and 基準. */
const INTRODUCES_NUMBER = /^(?:r|reqs?|requirements?|acs?|criteri(?:on|a)|件|準)$/;
const UNIT = /^(?:m?s|secs?|seconds|mins?|minutes|hours|days|x|times|[kmg]i?b|px|percent)$/;
const OWNED_BY = /^(?:of|from|in|for)$/;
const RELATIVE = /^(?:sub|child|parent)$/;
/** Words that a version or an amount follows. */
const HAS_NUMBER =
  /^(?:v|ver|versions?|release|revision|protocol|schema|https?|tls|ssl|oauth|saml|soap|xml|yaml|api|sdk|python|java|node|ruby|php|ratio|factor|rate|price|amount|value|float|decimal|number)$/;

/** As in `1.1 + 2.2`. A dash, a slash or `>` may also stand before a title that starts with a number. */
function isOperand({ gap, text }: Token): boolean {
  return /^\s*[+*×÷=<≤≥^!]+[\s(-]*$/.test(gap) ? /^\d/.test(text) : /^ [-/>]=? $/.test(gap) && /^\d+\.\d/.test(text);
}

/** The word that ends before `at`, with `OAuth` as one. */
function wordBefore(tokens: Token[], at: number): string {
  const [first, last] = [tokens[at - 2], tokens[at - 1]];
  return (last?.gap === '' && first?.key.length === 1 ? first.key : '') + (last?.key ?? '');
}

/** Whether the token at `at` numbers a part of the id before it, unlike those in `_404_page`, `_2fa` and `_5_minutes`. */
function isPartNumber(tokens: Token[], at: number): boolean {
  const [{ text }, next] = [tokens[at] as Token, tokens[at + 1]];
  if (!next || !/^\d\d?$/.test(text)) return false;
  return !UNIT.test(next.key) && (next.gap !== '' || !/^\p{Ll}/u.test(next.text));
}

/** As in `ac_1_5`, `AC-1-5` and `AC 1,000`. A runner that numbers the cases of `ac1` writes `ac1_5`. */
function goesOn(tokens: Token[], end: number): boolean {
  const [last, next] = [tokens[end - 1] as Token, tokens[end] as Token];
  if (!isNumber(last)) return false;
  if (next.gap === ',') return /^\d{3}$/.test(next.text) && !/^0\d/.test(last.text);
  return /^[-_]$/.test(next.gap) && next.gap === last.gap && isPartNumber(tokens, end);
}

/** As in `SubTask7`, which is not TASK-7. */
function followsRelative(tokens: Token[], at: number): boolean {
  return /^[-_]?$/.test((tokens[at] as Token).gap) && RELATIVE.test(tokens[at - 1]?.key ?? '');
}

/** As in `TASK-7-2` and `TASK-7-b`, which are not TASK-7. */
function hasSuffix(tokens: Token[], end: number): boolean {
  const next = tokens[end] as Token;
  if (next.gap === '-' && /^[a-z]$/.test(next.key)) return /^[\s:\])]/.test(tokens[end + 1]?.gap ?? '');
  return (next.gap === '-' || (next.gap === '_' && isNumber(tokens[end - 1]))) && isPartNumber(tokens, end);
}

/** A number such as `1.1` may be a version, an amount or an argument, so it is an id only where ids are put. */
function standsAsId(tokens: Token[], at: number, end: number, last: Mention | undefined): boolean {
  const [{ gap }, before, after] = [tokens[at] as Token, tokens[at - 1]?.key ?? '', tokens[end] as Token];
  if (/^ ?%/.test(after.gap) || (/^[ _]?$/.test(after.gap) && UNIT.test(after.key))) return false;
  if (/^[[({]$/.test(gap) && at > 0) return false;
  if (/[$€£¥@=<~^]\s*$/.test(gap)) return false;
  if (INTRODUCES_NUMBER.test(before)) return true;
  if (isOperand(after) || after.key === 'protocol') return false;
  // A Go subtest that is only a number is a row of a table.
  if (gap === '/' && last?.kind !== 'criterion' && (!after.key || after.gap === '/')) return false;
  const opensTitle = at === 0 || (at === 1 && before === 'test') || / [>›] $/.test(gap);
  const isBracketed =
    /[[(]$/.test(gap) &&
    (/^\s*[\]),&]/.test(after.gap) || after.key === 'and') &&
    !HAS_NUMBER.test(wordBefore(tokens, at));
  const followsId = last?.end === at || (last?.kind === 'criterion' && last.end === at - 1 && before === 'and');
  return opensTitle || isBracketed || followsId;
}

/** Ids that are formed like the task's own: `TASK-3` for `TASK-0007`, and `002-cart` for `003-login`. */
function lookAlikeFinder(taskId: string): Finder {
  const own = tokensOf(taskId);
  const numberAt = own.findIndex(isNumber);
  const number = own[numberAt];
  return (tokens: Token[], at: number): Mention | null => {
    const [seen, next] = [tokens[at + numberAt], tokens[at + numberAt + 1]];
    if (!number || !seen || !next || !isNumber(seen) || seen.key === number.key) return null;
    const isAlike =
      numberAt === 0
        ? /^0\d+$/.test(seen.text) &&
          seen.text.length === number.text.length &&
          /^[-_]?\p{L}/u.test(next.gap + next.key)
        : own.slice(0, numberAt).every(({ key }, step) => tokens[at + step]?.key === key) &&
          isCode(tokens, at + numberAt - 1);
    return isAlike ? { kind: 'other', ids: [], end: at + numberAt + 1 } : null;
  };
}

function mentionFinder(taskId: string, ids: string[], otherTasks: string[]): Finder {
  const [findTask, findCriterion] = [idFinder([taskId, ...otherTasks]), idFinder(ids)];
  const findLookAlike = lookAlikeFinder(taskId);
  return (tokens: Token[], at: number): Mention | null => {
    const [task, criterion] = [findTask(tokens, at), findCriterion(tokens, at)];
    if (task?.ids.includes(taskId) && task.end >= (criterion?.end ?? 0)) {
      const isOther = followsRelative(tokens, at) || (hasSuffix(tokens, task.end) && !findCriterion(tokens, task.end));
      return { kind: isOther ? 'other' : 'task', ...task };
    }
    if (criterion && criterion.end >= (task?.end ?? 0)) return { kind: 'criterion', ...criterion };
    if (!task) return findLookAlike(tokens, at);
    // A task's id that is one plain word also occurs in sentences.
    const isMeant = task.end > at + 1 || (at === 0 && (!tokens[1]?.key || findCriterion(tokens, 1)));
    return isMeant ? { kind: 'other', ...task } : null;
  };
}

/** As in `parent-AC-1`, `AC-1 of TASK-3` and `AC-1 (TASK-3)`. */
function isForeign(tokens: Token[], at: number, end: number, find: Finder): boolean {
  if (tokens[at - 1]?.key === 'parent' && tokens[at]?.gap === '-') return true;
  const { key, gap } = tokens[end] as Token;
  const ownerAt = OWNED_BY.test(key) ? end + 1 : /^\s*[([]$/.test(gap) ? end : null;
  return ownerAt !== null && find(tokens, ownerAt)?.kind === 'other';
}

/** `TASK-3` and `password-reset` can only be ids, but `password reset` may be words of the title. */
function isSpelledAsId(id: Token[]): boolean {
  return id.some((token, at) => isNumber(token) || (at > 0 && token.gap === '-'));
}

function mentionsIn(part: string, find: Finder): Mention[] {
  const tokens = tokensOf(part);
  const mentions: Mention[] = [];
  for (let at = 0; at < tokens.length; ) {
    const found = find(tokens, at);
    const isBare = found?.kind === 'criterion' && tokens.slice(at, found.end).every(isNumber);
    const counts =
      found?.kind !== 'criterion' ||
      (!isForeign(tokens, at, found.end, find) &&
        (isBare ? standsAsId(tokens, at, found.end, mentions.at(-1)) : !goesOn(tokens, found.end)));
    // In `AC-1: TASK-3 still works`, the id is that task's whatever the class is called.
    const ownsThoseBefore =
      found?.kind === 'other' &&
      isSpelledAsId(tokens.slice(at, found.end)) &&
      find(tokens, found.end)?.kind !== 'criterion';
    if (ownsThoseBefore && mentions.every(({ kind }) => kind === 'criterion')) mentions.length = 0;
    if (found && counts) mentions.push(found);
    at = found?.end ?? at + 1;
  }
  return mentions;
}

/**
 * Those of `ids` that a test's full name holds for this task. An id belongs to the task that was last named before it.
 * With none before it, it belongs to the only task in the name. In a test that `isNew`, it needs no task.
 */
export function idsInName(
  taskId: string,
  ids: string[],
  otherTasks: string[],
): (test: TestResult, isNew?: boolean) => string[] {
  const find = mentionFinder(taskId, ids, otherTasks);
  return ({ suites, classname, name }: TestResult, isNew: boolean = false): string[] => {
    // Each part is read by itself, so no id is pieced together from two.
    const mentions = unique([...suites, classname, name]).flatMap((part) => mentionsIn(part, find));
    const kinds = new Set(mentions.map(({ kind }) => kind));
    let isOwn = (isNew || kinds.has('task')) && !kinds.has('other');
    return mentions.flatMap(({ kind, ids: found }) => {
      if (kind !== 'criterion') isOwn = kind === 'task';
      return kind === 'criterion' && isOwn ? found : [];
    });
  };
}
