import { CODE_SPAN } from '../markdown/inline.ts';
import { hasTick, withoutTicks } from './wording.ts';

/** What one line says of how its check went, and the line without that. `unrun` is no failure of the change. */
export interface LineResult {
  result: 'pass' | 'fail' | 'unrun' | null;
  text: string;
}

const CROSS = '(?:[❌✗✘✖]|:x:)';
const DASH = '(?:[:：—–→]|[-=]>| -)';
const STARS = '[*_]{0,2}';

/** A result opens the line, or ends it after a dash. A reason may follow. */
function resultPattern(word: string): RegExp {
  const framed = `${STARS}[[(]?(?:${word})[\\])]?${STARS}`;
  return new RegExp(
    `^${framed}(?:${DASH}${STARS}| |$)|${DASH} ?${framed}(?:\\.?$|(?= ?[(:,—–]| - ).*)| \\((?:${word})\\)$`,
  );
}

const PASSED = resultPattern('PASS(?:ED)?|OK|合格');
const FAILED = resultPattern('FAIL(?:ED|S|ING)?|NG|不合格|Failed(?=[*:])');
const CROSSED = new RegExp(`^${STARS}\\[?${CROSS}\\]?|${DASH} ?${CROSS}.*| ?${CROSS}(?:\\.?$| ?\\(.*)`);
const FAILED_ASIDE =
  / ?[*_]?[(（](?:(?:currently |still )?fail(?:s|ed|ing)?(?: ?[:：)—–]| - | (?:due to|because|to (?:run|start|build|compile|install)|with \d+ (?:errors?|failures?|assertions?)))|失敗[:：)）]).*/i;
/** "`npm test`: 2 failed", where the words can only be about a run. */
const FAILED_RUN =
  /(?:(?<=`)(?: ?[:—–-])? (?:is )?(?:still )?fail(?:ed|ing)(?:\.?$| ?[(:])|(?:[:,(—–→]| -) ?[1-9]\d{0,5} (?:tests? )?(?:failed|failing|failures?)(?=[,.;)]|$| \()).*/i;
const INTENDED =
  /\b(?:without (?:the|this|my) |before (?:the|this)|as (?:expected|intended)|on (?:main|master|the base))/i;
const NOT_MINE = /\b(?:pre-?existing|unrelated|flaky)/i;
const ENVIRONMENT =
  /\bno (?:network|internet|display|module named|such file)|network (?:access|is|error|restrict|unreach)|offline|not (?:installed|available|configured|running)|unavailable|(?:command|module|package|executable|binary|\w+:) ?not ?found|\(\w+: \S+ not found|missing (?:\S+ ){0,2}(?:dependenc|module|package|binar|credential|tool|librar|browser|script|env)|(?:dependenc\w+|modules?|packages?) (?:\w+ )?missing|cannot find (?:module|package)|(?:could ?n[o']t|cannot|unable to|failed to) (?:resolve|download|fetch|connect|install|reach)|\b(?:sandbox|environment|proxy|enotfound|econnrefused)\b|requires? (?:docker|network|credentials)|ネットワーク|未インストール|環境/i;
const REAL_FAILURE = /assert|\d (?:tests?|specs?|failed|failures?)\b|expected .{1,80} (?:got|received)/i;

const DONE = '(?:run|tested|verified|executed|checked)';
const NOT_RUN = `(?:not (?:yet )?${DONE}|untested|skipped(?= ?[:,.()—–-]|$| (?:because|due|as|since))|(?:i |we )?(?:could ?n[o'’]t|did ?n[o'’]t|have ?n[o'’]t|(?:was |were )?(?:unable|not able) to) (?:be )?(?:${DONE}|test|verify))\\b`;
const OPENS_UNRUN = new RegExp(
  `^[*_(]*(?:${NOT_RUN}|no (?:\\w+ )?(?:tests?|testing|checks) (?:\\w+ )?(?:run|executed|performed|done)\\b|未(?:実施|実行|確認|検証))`,
  'i',
);
const ENDS_UNRUN = new RegExp(
  `(?:[(（]|${DASH} ?|(?:\`|\\btests?|\\bsuite) (?:w(?:as|ere) )?)${STARS}(?:${NOT_RUN}(?! (?:when|if|unless|twice|again|for|on (?:a|an|the|every)) )|未(?:実施|実行|確認|検証))|は未(?:実施|実行|確認|検証)`,
  'i',
);
const WARNED = /^[*_]{0,2}(?:⚠|:warning:)/;

export function admitsNoCheck(line: string): boolean {
  return OPENS_UNRUN.test(line);
}

export function resultOfLine(written: string): LineResult {
  let text = withoutTicks(written);
  // Words in code are no result. The mask keeps every other character in its place.
  const masked = (): string => text.replace(CODE_SPAN, (code) => `\`${'_'.repeat(code.length - 2)}\``);
  const take = (pattern: RegExp, unless?: RegExp): string => {
    const found = pattern.exec(masked());
    const taken = found ? text.slice(found.index, found.index + found[0].length) : '';
    if (!found || unless?.test(taken)) return '';
    text = (text.slice(0, found.index) + text.slice(found.index + taken.length)).trim();
    return taken;
  };
  const isUnrun = WARNED.test(text) || OPENS_UNRUN.test(text) || ENDS_UNRUN.test(masked());
  const isExcused = INTENDED.test(text) || NOT_MINE.test(text);
  const failure = [
    take(CROSSED),
    take(FAILED_ASIDE, INTENDED),
    take(FAILED, INTENDED),
    isExcused ? '' : take(FAILED_RUN),
  ].join('');
  const reason = failure + (/(?:[(（—–]| - ).*/.exec(text)?.[0] ?? '');
  if (failure && (REAL_FAILURE.test(reason) || !(isUnrun || ENVIRONMENT.test(reason)))) return { result: 'fail', text };
  if (failure || isUnrun) return { result: 'unrun', text: withoutTicks(written) };
  const passed = take(PASSED) !== '' || hasTick(written);
  return { result: passed ? 'pass' : null, text };
}
