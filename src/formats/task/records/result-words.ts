// The words of a verdict or a result. Every pattern is given lower case: with the flags `iu`, one that holds `\p{L}` is
// very slow to compile.

/** From the best to the worst. `unsettled` is put off, hedged, or waits for something. */
export const READINGS = ['pass', 'conditional', 'unsettled', 'reject'] as const;
export type Sense = (typeof READINGS)[number];

/** Joins alternatives. Each part may hold several, with `|` between them. */
export function oneOf(...parts: string[]): string {
  return `(?:${parts.join('|')})`;
}

const WORD_END = '(?![\\w?-])';
const TICK = '(?:[✅✓✔☑○◯〇👍]|:(?:white|heavy)_check_mark:)';
export const CROSS: string = '(?:[❌✗✘✖✕⛔🚫👎]|:x:)';
export const TESTS: string = '(?:[\\w-]+ ){0,2}(?:tests?|specs?|suites?|assertions?)';

export const PASS: string = oneOf(
  `(?:pass(?:ed|es|ing)?(?! rate)|(?:auto[- ])?approved?|accepted|lgtm|met|verified|confirmed|satisfied|looks good|ship it)${WORD_END}`,
  `(?:ready|good|safe) (?:to (?:merge|ship|go|release)|for (?:merge|release))${WORD_END}`,
  // These also open sentences that are no verdict, as in "OK button is gone".
  `(?:ok(?:ay)?|go|done|accept|yes|ready(?! for)|success(?:ful)?|no (?:blocking )?(?:issues|objections|blockers|findings)(?: found)?)${WORD_END}(?! (?!(?:to merge|with|if|once|but|by|in|on|for|after|ahead|locally|except|pending)\\b)[a-z])`,
  '合格|承認(?:可|済|します|(?!\\p{L}))|問題(?:なし|ありません)|指摘なし|(?:達成|成功)(?!\\p{L})',
  TICK,
);
/** PlanGate's reviewers grade with "Auto-approve", "Human review recommended" and "Human review required". */
export const CONDITIONAL: string = `(?:(?:conditional(?:ly)?(?:[_-](?:approved?|pass))?|warn(?:ings?)?|human review recommended)${WORD_END}|条件付|[⚠△]|:warning:)`;
export const REJECT: string = oneOf(
  '(?:reject(?:ed|ion|s)?|fail(?:ed|s|ure|ing)?|ng|no[- ]go|block(?:ed|er|ing)?|denied|declined|disapproved?)\\b',
  '(?:unapproved|unmet|unacceptable|revise|rework|nack)\\b|no$|却下|不合格|否認|否決|失敗|不可|×',
  CROSS,
);
/** What may stand before the verdict's word: a reviewer's name, a count, or the tests. */
export const BEFORE_WORD: string = `(?:[^=:]{1,30}[=:] ?|全件? ?|(?:all )?(?:${TESTS} )?|[^\\p{L}~✅✓✔☑○◯〇👍❌✗✘✖✕⛔🚫👎⚠△×:]*)`;

/** A refusal with its status, which is what code does to a bad request. */
export const REFUSAL: RegExp =
  /\b(?:reject(?:ed|s)?|refuse[ds]|denied|declined|blocked|fails|returns) (?:with |\()?(?:an? )?(?:(?:http|status|error) )?4\d\d\b\)?/i;
