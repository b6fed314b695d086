import { unique } from '../core/text/words.ts';
import type { TestResult } from '../formats/test-reports/junit.ts';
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

/** A number such as `1.1` may be a version, an amount or an argument, so it is an id only where ids are put. */
function standsAsId(tokens: Token[], at: number, end: number, last: Mention | undefined): boolean {
  const [{ gap }, before, after] = [tokens[at] as Token, tokens[at - 1]?.key ?? '', tokens[end] as Token];
  if (/^ ?%/.test(after.gap) || (/^[ _]?$/.test(after.gap) && UNIT.test(after.key))) return false;
  if (/^[[({]$/.test(gap) && at > 0) return false;
  if (/[$€£¥@=<~^]\s*$/.test(gap)) return false;
  const opensTitle = at === 0 || (at === 1 && before === 'test') || / [>›] $/.test(gap);
  const isBracketed = /[[(]$/.test(gap) && (/^\s*[\]),&]/.test(after.gap) || after.key === 'and');
  const followsId = last?.end === at || (last?.kind === 'criterion' && last.end === at - 1 && before === 'and');
  return opensTitle || isBracketed || followsId || INTRODUCES_NUMBER.test(before);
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
    if (task?.ids.includes(taskId) && task.end >= (criterion?.end ?? 0)) return { kind: 'task', ...task };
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
  const ownerAt = OWNED_BY.test(key) ? end + 1 : /^\s*\($/.test(gap) ? end : null;
  return ownerAt !== null && find(tokens, ownerAt)?.kind === 'other';
}

function mentionsIn(part: string, find: Finder): Mention[] {
  const tokens = tokensOf(part);
  const mentions: Mention[] = [];
  for (let at = 0; at < tokens.length; ) {
    const found = find(tokens, at);
    const isBare = found?.kind === 'criterion' && tokens.slice(at, found.end).every(isNumber);
    const counts =
      found?.kind !== 'criterion' ||
      (!isForeign(tokens, at, found.end, find) && (!isBare || standsAsId(tokens, at, found.end, mentions.at(-1))));
    if (found && counts) mentions.push(found);
    at = found?.end ?? at + 1;
  }
  return mentions;
}

/**
 * Those of `ids` that a test's full name holds for this task. An id belongs to the task that was last named before it.
 * With none before it, it belongs to the only task in the name.
 */
export function idsInName(taskId: string, ids: string[], otherTasks: string[]): (test: TestResult) => string[] {
  const find = mentionFinder(taskId, ids, otherTasks);
  return ({ suites, classname, name }: TestResult): string[] => {
    // Each part is read by itself, so no id is pieced together from two.
    const mentions = unique([...suites, classname, name]).flatMap((part) => mentionsIn(part, find));
    const kinds = new Set(mentions.map(({ kind }) => kind));
    let isOwn = kinds.has('task') && !kinds.has('other');
    return mentions.flatMap(({ kind, ids: found }) => {
      if (kind !== 'criterion') isOwn = kind === 'task';
      return kind === 'criterion' && isOwn ? found : [];
    });
  };
}
