import { CODE_SPAN } from '../markdown/inline.ts';
import { objectionIn } from '../records/judgement.ts';
import { REFUSAL } from '../records/result-words.ts';
import { hasPassMark, withoutTicks } from './wording.ts';

/** What one line says of how its check went, and the line without that. `unrun` is no failure of the change. */
export interface LineResult {
  result: 'pass' | 'fail' | 'unrun' | null;
  text: string;
}

const CROSS = '(?:[❌✗✘✖]|:x:)';
const DASH = '(?:[:：—–→]|[-=]>| -)';
const STARS = '[*_]{0,2}';

function anyOf(...patterns: string[]): RegExp {
  return new RegExp(patterns.join('|'), 'i');
}

/** A result opens the line, or ends it after a dash. A reason may follow. */
function resultPattern(word: string): RegExp {
  const framed = `${STARS}[[(]?(?:${word})[\\])]?${STARS}`;
  return new RegExp(
    `^${framed}(?:${DASH}${STARS}| |$)|${DASH} ?${framed}(?:\\.?$|(?= ?[(:,—–]| - ).*)| \\((?:${word})\\)$`,
  );
}

const PASSED = resultPattern('PASS(?:ED)?|OK(?! \\w)|合格');
const FAILED = resultPattern('FAIL(?:ED|S|ING)?|NG(?! \\w)|不合格|Failed(?=[*:])');
const CROSSED = new RegExp(`^${STARS}\\[?${CROSS}\\]?|${DASH} ?${CROSS}.*| ?${CROSS}(?:\\.?$| ?\\(.*)`);
const BECAUSE =
  ' (?:due to|because|to (?:run|start|build|compile|install)|with \\d+ (?:errors?|failures?|assertions?))';
const FAILED_ASIDE = new RegExp(
  ` ?[*_]?[(（](?:(?:currently |still )?fail(?:s|ed|ing)?(?: ?[:：)—–]| - |${BECAUSE})|失敗[:：)）]).*`,
  'i',
);
const AFTER_COMMAND = '(?<=`)(?: ?[:—–-]|,? (?:which|but|but it|and it))? ';
/** "`npm test` failed" and "…: 2 failed", where the words can only be about a run. */
const FAILED_RUN = anyOf(
  `${AFTER_COMMAND}(?:is )?(?:still )?fail(?:ed|ing)(?:\\.?$| ?[(:]|${BECAUSE}).*`,
  '(?:^|[:,(—–→]| -) ?[1-9]\\d{0,5} (?:tests? )?(?:failed|failing|failures?)(?=[,.;)]|$| \\().*',
);
/** A failure that shows that the test works. */
const INTENDED =
  /\b(?:without (?:the|this|my) |before (?:the|this)|as (?:expected|intended)|on (?:main|master|the base))/i;
const NOT_MINE = /\b(?:pre-?existing|unrelated|flaky|previously|initially|(?:now|then) pass)/i;
const ENVIRONMENT = anyOf(
  '\\bno (?:network|internet|display|module named|such file)|network (?:access|is|error|restrict|unreach)',
  '(?::|is) offline|not (?:installed|available|configured|running)|unavailable|enotfound|econnrefused',
  '(?:command|module|package|executable|binary|\\w:) ?not ?found|: \\S{1,40} not found|cannot find (?:module|package)',
  'missing (?:\\S{1,40} ){0,2}(?:dependenc|module|package|binar|credential|tool|librar|browser|script|env)',
  '(?:dependenc(?:y|ies)|modules?|packages?) (?:\\w+ )?missing|requires? (?:docker|network|credentials)',
  "(?:could ?n[o']t|cannot|unable to|failed to) (?:resolve|download|fetch|connect|install|reach)",
  '(?:in|by) (?:this|the) (?:sandbox|environment|container|proxy)|environment (?:limit|lacks|has no)',
  'ネットワーク|未インストール|環境',
);
const REAL_FAILURE = /assert|\d (?:tests?|specs?|failed|failures?)\b|expected .{1,80} (?:got|received)/i;

const DONE = '(?:run|tested|verified|executed|checked)';
const NOT_RUN = `(?:not (?:yet )?${DONE}|untested|skipped(?= ?[:,.()—–-]|$| (?:because|due|as|since))|(?:i |we )?(?:could ?n[o'’]t|did ?n[o'’]t|have ?n[o'’]t|(?:was |were )?(?:unable|not able) to) (?:be )?(?:${DONE}|test|verify))\\b`;
const NOT_RUN_JAPANESE = '未(?:実施|実行|確認|検証)';
/** "is not run when …" is about the code. */
const CONDITION = ' (?:when|if|unless|twice|again|for|on (?:a|an|the|every)) ';
const UNRUN = anyOf(
  `^[*_(]{0,3}(?:⚠|:warning:|${NOT_RUN})`,
  '^no (?:\\w+ )?(?:tests?|testing|checks) (?:\\w+ )?(?:run|executed|performed|done)\\b',
  `(?:[(（]|${DASH} ?|(?:${AFTER_COMMAND}|\\b(?:tests?|suite) )(?:w(?:as|ere) )?)${STARS}${NOT_RUN}(?!${CONDITION})`,
  `(?:^|[(（は]|${DASH} ?)${NOT_RUN_JAPANESE}`,
);

const GOOD_INPUT =
  /(?<!\b(?:no|not|non|without)[- ](?:an? )?)\b(?:valid|fresh|correct|good|normal|legit\w*|authori[sz]ed|happy)\b/i;
const BAD_INPUT =
  /\b(?:expired|invalid|missing|unknown|wrong|bad|malformed|revoked|duplicate|empty|oversized|forged|tampered|anonymous|unauth\w+|unsigned|used|too \w+|without|no)\b/i;
const OPENS_WITH_CROSS = new RegExp(`^[^\\p{L}]*?${CROSS}\\ufe0f? ?`, 'u');
const CROSS_BEFORE_REFUSAL = new RegExp(`${CROSS}\\ufe0f? ?(?=${REFUSAL.source})`, 'gi');
const DISAPPOINTED = /\b(?:should|instead|but|not|still|unexpected\w*|wrongly|(?<!as )expected|bug|regression)\b/i;

/**
 * In "Expired coupon: ❌ rejected with 400", the cross pictures the refusal that is wanted. The line then claims
 * nothing. It does mark a failure if the input is a good one, or if the words expected something else.
 */
export function picturesRefusal(subject: string, outcome: string): boolean {
  if (!OPENS_WITH_CROSS.test(outcome)) return false;
  const words = outcome.replace(OPENS_WITH_CROSS, '').replace(CROSS_BEFORE_REFUSAL, '');
  const isRefusal = REFUSAL.exec(words)?.index === 0 || /^4\d\d(?: [A-Z]|$)/.test(words);
  // "Returns 404" and "fails with 403" are also how a broken check reads.
  const isBadInput = /^(?:reject|refuse|denied|declined|blocked)/i.test(words)
    ? !GOOD_INPUT.test(subject)
    : BAD_INPUT.test(subject);
  const isWanted = isBadInput || /\bas (?:expected|intended)\b/i.test(words);
  return isRefusal && isWanted && !DISAPPOINTED.test(words) && objectionIn(words) === null;
}

function splitAtCross(text: string): [subject: string, outcome: string] {
  const at = Math.max(0, text.search(CROSS));
  return [text.slice(0, at), text.slice(at)];
}

/** What the words of a ticked or passed check hold against it. `other` is neither a pass nor a failure. */
export function doubtAbout(text: string): 'fail' | 'other' | null {
  if (picturesRefusal(...splitAtCross(text))) return null;
  const reading = objectionIn(text);
  if (reading === 'reject') return INTENDED.test(text) || NOT_MINE.test(text) || ENVIRONMENT.test(text) ? null : 'fail';
  return reading === 'unsettled' ? 'other' : null;
}

export function resultOfLine(written: string): LineResult {
  let text = withoutTicks(written);
  // Words in code are no result. The mask keeps every other character in its place.
  const mask = (): string => text.replace(CODE_SPAN, (code) => `\`${'_'.repeat(code.length - 2)}\``);
  let masked = mask();
  const take = (pattern: RegExp, unless?: RegExp): string => {
    const found = pattern.exec(masked);
    const taken = found ? text.slice(found.index, found.index + found[0].length) : '';
    if (!found || unless?.test(taken)) return '';
    text = (text.slice(0, found.index) + text.slice(found.index + taken.length)).trim();
    masked = mask();
    return taken;
  };
  const isUnrun = UNRUN.test(masked);
  const isExcused = INTENDED.test(text) || NOT_MINE.test(text);
  const failure = [
    picturesRefusal(...splitAtCross(text)) ? '' : take(CROSSED),
    take(FAILED_ASIDE, INTENDED),
    take(FAILED, INTENDED),
    isExcused ? '' : take(FAILED_RUN),
  ].join('');
  const reason = failure + (/(?:[(（—–]| - ).*/.exec(text)?.[0] ?? '');
  if (failure && (REAL_FAILURE.test(reason) || !(isUnrun || ENVIRONMENT.test(reason)))) return { result: 'fail', text };
  if (failure || isUnrun) return { result: 'unrun', text: withoutTicks(written) };
  const passed = take(PASSED) !== '' || hasPassMark(written);
  return { result: passed ? 'pass' : null, text };
}
