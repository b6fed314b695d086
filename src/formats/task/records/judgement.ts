import { plain, withoutAsides } from '../markdown/inline.ts';

export type StatedResult = 'pass' | 'conditional' | 'reject';

const PASS =
  '(?:(?:pass(?:ed|es)?|approved?|accept(?:ed)?|lgtm|ok(?:ay)?|go|met|done|verified)(?![\\w?-])|合格|承認(?:可|済|(?!\\p{L}))|問題なし|(?:達成|成功)(?!\\p{L})|[✅✓✔☑○◯〇]|:white_check_mark:)';
const REJECT =
  /\b(?:reject(?:ed|ion|s)?|fail(?:ed|s|ure)?|ng|no[-_ ]go|block(?:ed)?|denied|declined|disapproved?|unapproved|unmet|unacceptable|(?:changes?|rework|revisions?|fix(?:es)?)[-_ ](?:requested|required|needed)|(?:request(?:ed|ing|s)?|needs?|requires?)[-_ ](?:more |further )?(?:changes?|work|rework|revision|fix(?:es)?)|(?:not|never|cannot|can['’]t|don['’]t|doesn['’]t|didn['’]t)[-_ ](?:yet |be )?(?:approved?|pass(?:ed)?|accept(?:ed|able)?|ok|met|ready|merged?|ship|lgtm))\b|^(?:no|failing|blocker|blocking|revise|rework|nack|:x:|失敗|✕)$|却下|不合格|差し?戻|否認|否決|[不非未]承認|承認(?:しない|せず|できない|できません)|不可|未達|要修正|要再(?:レビュー|提出)|修正が?必要(?!な|で[はな]|あり|は)|[❌✗✘⛔]|🚫|👎|^×/i;
const CONDITIONAL =
  /\b(?:conditional(?:ly)?|warn(?:ing)?|partial(?:ly)?|if|once|unless|except|provided|subject to|with (?:conditions?|reservations?|changes))\b|条件付|一部|[⚠△]/i;
const UNDECIDED =
  /\b(?:pending|skip(?:ped)?|n\/a|tbd|todo|not (?:run|tested|verified))\b|保留|未(?:実施|確認|検証)|予定/i;
// These two are given lower case: with the flags `iu`, a pattern that holds `\p{L}` is very slow to compile.
const OPENS_WITH_PASS = new RegExp(`^(?!expect|期待)(?:[^=:]{1,30}[=:] ?|[^\\p{L}✅✓✔○◯]*|all |全件? ?)${PASS}`, 'u');
const OPENS_WITH_WORD = new RegExp(`^(?:${PASS}|reject|fail|warn|conditional|not |ng\\b|却下|不合格|条件付|❌)`, 'u');
const UNDECIDED_ASIDE = new RegExp(`\\((?:${UNDECIDED.source})(?: [a-z]+)?\\)`, 'i');
/** `0 failed`, `FAIL: 0` and `no test failed` report that nothing did. */
const NONE_FOUND =
  /(?:(?<![\w./-])0|\bno(?: \w+)?) (?:fail|reject|warn|block)\w*|\b(?:fail|reject|warn)\w*(?: ?[:=]? ?0(?![\w./]| [a-z])|(?:[^:]{0,12}:)? ?は?(?:(?:該当)?なし|none\b))/gi;
/** So do these, and `fails closed` is about the code. */
const NOTHING_WANTED =
  /\bno (?:\w+ )?(?:changes?|rework|revisions?|fix(?:es)?) (?:requested|required|needed)|\b(?:nothing|none) failed|\bfails?[- ](?:closed|fast|safe)\b|要修正(?:点|事項)?は?(?:なし|ありません)/gi;

function judgeClause(clause: string): StatedResult | null {
  if (REJECT.test(clause)) return 'reject';
  if (CONDITIONAL.test(clause)) return 'conditional';
  return OPENS_WITH_PASS.test(clause) && !UNDECIDED.test(clause) ? 'pass' : null;
}

/**
 * What a verdict or a result says. A pass must open it, while a rejection counts anywhere in its first sentence.
 * `A → B` means B where B is a verdict and nothing more.
 */
export function judge(text: string): StatedResult | null {
  const words = plain(text)
    .toLowerCase()
    .replace(/[[\]"「」【】]/g, '')
    .replace(/^\(([^()]*)\)$/, '$1');
  const [first = '', ...later] = withoutAsides(words)
    .replace(NONE_FOUND, ' ')
    .replace(NOTHING_WANTED, ' ')
    // What follows `PASS:` in words is a description, as it is after a dash.
    .replace(/^(pass(?:ed)?): (?!but )(?=[a-z]+ [a-z]{2})/i, '$1 - ')
    .split(/。|[.!](?: |$)| [—–-] |—/);
  const steps = first.split(/→|⇒|-+>|=>/).map((step) => step.trim());
  const isOutcome = (step: string): boolean => REJECT.test(step) || (OPENS_WITH_WORD.test(step) && !step.includes(' '));
  const judgement = judgeClause(steps.slice(1).findLast(isOutcome) ?? steps[0] ?? '');
  // A second reviewer's rejection may follow in a sentence of its own.
  const rejectsLater = later.some((each) => REJECT.test(judgement ? (/[=:] ?(\S+)/.exec(each)?.[1] ?? '') : each));
  if (rejectsLater) return 'reject';
  const isQualified = /\((?:conditional(?:ly)?|partial(?:ly)?|with conditions|条件付き?|一部)\)/i.test(words);
  return judgement === 'pass' && (isQualified || UNDECIDED_ASIDE.test(words)) ? 'conditional' : judgement;
}

/** Whether a text opens with a verdict's word, alone or after a reviewer's name. */
export function opensWithJudgement(text: string): boolean {
  const words = plain(text).toLowerCase();
  return OPENS_WITH_WORD.test(words) || OPENS_WITH_WORD.test(words.replace(/^[^=:|]{1,30}[=:|] ?/, ''));
}
