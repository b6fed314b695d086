// What takes a pass back. Every pattern is given one clause, in lower case.
import { CROSS, oneOf, type Sense, TESTS } from './result-words.ts';

/** A clause about the work opens with these, or has no subject. Any other subject makes it a clause about the code. */
const WORK = oneOf(
  `${TESTS}|(?:[\\w-]+ )?(?:review|verification|testing|sign-?off|approval)`,
  'it|this|i|we|ci|qa|build|lint|checks?|typecheck|e2e|work|feature|fix|change|pr|implementation|criterion',
  '(?:ac|n?fr|sc|tc)-?\\d+|one|two|three|some|several|others|rest',
);
const GLUE = 'and|with|so|still|currently|now|actually|just|all|the|a|is|are|has|have|been|remains?|note|update';
const OF_WORK = `^(?:(?:${GLUE}|was|were|${WORK}) ){0,6}`;
const PLACE =
  '(?:on|in|under|for|against|by) (?:the )?(?:ci|qa|windows|linux|mac ?os|mac|ios|android|safari|firefox|chrome|arm\\w*|node|python|docker|staging|prod(?:uction)?|review(?:er)?|#\\d+)\\b';
/** With other words after it, a word describes the code: "fails with 401", "skipped rows are logged". */
const ENDS = `(?: (?:yet|still|again|now|so far|for now|at all|here|locally|intermittently|sometimes)){0,2}(?:$| (?:because|due to|since)\\b| ${PLACE})`;
const ENDS_JAPANESE =
  '(?: ?(?:[1-9]\\d* ?件|です|でした|した|しました|している|する|します|あり|中|のまま|のため.*)){0,2}$';
const NOT = "(?:(?:(?:does|do|did|could|can|will|is|are|was|were|has|have) ?)?(?:not|n't|never)|can't|won't|no longer)";
const NOT_QUITE = `${NOT}(?: (?:yet|be|been|fully|really|actually|quite|all|an?)){0,3} `;
const COUNT = '(?<![\\w./#-])(?:[1-9]\\d*|one|two|three|some|several)';
const FIXES = '(?:changes?|work|rework|revisions?|fix(?:es)?)';
const FAILS = 'fail(?:s|ed|ing|ures?)?';

const PUT_OFF = oneOf(
  'pending|to ?do|deferred|postponed|planned|later|on hold|hold(?: off)?|wait|in (?:progress|review)|outstanding',
  'coming soon|next (?:sprint|release|pr|phase)|in a follow-?up(?: pr)?|follow-?up pr|out of scope|descoped|superseded',
);
const NOT_CHECKED = oneOf(
  'skip(?:ped)?|n/a|un(?:tested|verified|confirmed|reviewed|known|clear)|flaky|xfail|stub(?:bed)?(?: only| out)?',
  `placeholder|${TESTS} (?:(?:is|are) )?(?:disabled|ignored|commented out)|no (?:evidence|proof|implementation)`,
);
const IN_PART = oneOf(
  'incomplete|missing|(?:partial(?:ly)?|half|mostly|almost|nearly)(?: \\w+ed| done| met| pass)?|partly(?: \\w+)?',
  'only (?:the )?happy path|happy path only',
);
const HEDGED =
  'assumed|probably|maybe|likely|hopefully|think|guess|in theory|in principle|tentative(?:ly)?|provisional(?:ly)?|preliminary|for now';

export const ASKS_FOR_FIXES: RegExp = new RegExp(
  `\\b${FIXES} (?:(?:is|are) )?(?:required|needed)|\\b(?:needs?|requires?) (?:\\w+ )?${FIXES}|修正が?必要|要修正`,
  'g',
);

const NO_MERGE_JAPANESE = '(?:マージ|リリース)は?(?:不可|禁止|しないで|できません|できない)';
/** A sentence that stops the merge, wherever it stands in a review. */
export const STOPS_MERGE: string = oneOf(
  `\\b(?:(?:must|should) not|shouldn't|${NOT}) (?:be )?(?:merged?|ship(?:ped)?|released?|land(?:ed)?)(?: (?:it|this|the)(?: (?:pr|change|branch|pull request))?)?(?:$| (?:yet|until|before|without|unless|as|in (?:its|this)|now|because)\\b)`,
  `(?:\\bnot|n't) (?:yet )?(?:(?:ready|safe|ok) (?:to|for) (?:be )?(?:merg|ship|releas|prod)|mergeable)`,
  `\\bhold (?:off (?:on )?|back )?(?:the |this )?merg(?:e|ing)\\b|\\bmerg(?:e|ing) (?:is )?(?:blocked|on hold)$`,
  `\\b(?:i|we) (?:${NOT} approve\\b|(?:withdraw|retract|revoke|take back) (?:my|our|the|this|that) (?:approval|pass|verdict)|take (?:that|it|this) back)`,
  NO_MERGE_JAPANESE,
);

/** What takes a pass back, tried on each clause. The worst comes first. */
export const OBJECTIONS: [Sense, RegExp][] = (
  [
    ['reject', `${OF_WORK}(?:(?:please|you|branch|code) ){0,2}${STOPS_MERGE}|${NO_MERGE_JAPANESE}|${CROSS}`],
    ['reject', `\\b${FIXES} (?:(?:is|are) )?(?:still )?(?:requested|required|needed)${ENDS}`],
    ['reject', `${OF_WORK}(?:request(?:ed|ing|s)?|needs?|requires?) (?:more |further |major )?${FIXES}\\b`],
    [
      'reject',
      `(?<!\\b(?:gives?|gets?|with|as) )${NOT_QUITE}implemented\\b|\\b(?:is|are|still) broken${ENDS}|\\bstill ${FAILS}${ENDS}`,
    ],
    ['reject', `\\b(?:${FAILS}|broken|crash(?:es|ed)|${NOT} work(?:ing)?) ${PLACE}`],
    [
      'reject',
      `${OF_WORK}${NOT_QUITE}(?:approved?|pass(?:ed|ing)?|accept(?:ed|able)?|ok|met|achieved|delivered|lgtm|ready|done|complete[d]?|finished|fixed|satisfied|addressed|started|written|work(?:ing)?|compile|build|hold)(?:${ENDS}| (?:this|it|until|as)\\b)|${OF_WORK}${NOT} (?:meet|satisfy) `,
    ],
    [
      'reject',
      `${OF_WORK}(?:${FAILS}(?: [1-9]\\d*| tests?)?|ng|no go|red|broken|unmet|unimplemented|reverted|withdrawn|retracted|revoked|void|timed out|crash(?:es|ed)|errored|nope|not)${ENDS}|^regressions? in `,
    ],
    [
      'reject',
      `${OF_WORK}(?:tests?|suite|specs?) (?:(?:is|are|still) ){0,2}${FAILS} (?:with|on|in|to)\\b(?! (?:the )?(?:main|master|base|old))`,
    ],
    ['reject', `^(?:(?:${GLUE}|this|pr|change) ){0,4}(?:reject(?:ed)?|block(?:ed)?|denied|declined)${ENDS}`],
    [
      'reject',
      `(?<!\\b(?:after|within|for|on|than|to|of|every|at) )${COUNT} (?:of \\d+ )?(?:${TESTS} )?(?:(?:is|are|still) ){0,2}(?:${FAILS}|errored)(?: tests?)?(?:${ENDS}| \\d| out of| remain)`,
    ],
    [
      'reject',
      `${OF_WORK}(?:${COUNT} )?(?:errors?|blockers?|(?:blocking|critical) (?:issues?|bugs?|findings?))(?: remains?| open| left)$`,
    ],
    [
      'reject',
      `^(?:with (?:${COUNT} )?|${COUNT} )(?:errors?|blockers?|(?:blocking|critical) (?:issues?|bugs?|findings?))$`,
    ],
    [
      'reject',
      `(?:不合格|差し?戻し?|否認|否決|[不非未]承認|未達成?|未実装|要修正|要再(?:レビュー|提出)|修正が?必要|承認不可)${ENDS_JAPANESE}`,
    ],
    [
      'reject',
      `承認(?:しない|しません|せず|できない|できません)|^(?:み?では(?:ない|ありません|なく)|とは[言い]え|していない|せず|しない|しません)|(?:実装|対応|達成)(?:して|されて|できて)い(?:ない|ません)|^動(?:作し|か)ない`,
    ],
    ['reject', `(?:^|(?:テスト|ビルド|ci|\\d ?件|一部) ?[がはでも]? ?)(?:失敗|却下|ng)${ENDS_JAPANESE}`],

    [
      'unsettled',
      `^(?:please |so )?(?:do not|don't|wait (?:for|until)) (?!see|find|have)|${OF_WORK}not (?:really|quite|entirely|completely|in this)\\b|\\bnot yet\\b|(?:\\bnot|n't|\\bno) .{1,40} yet$|${NOT_QUITE}(?:tested|reviewed)\\b|\\b(?:tbd|wip)$|^(?:tbd|wip|fixme)\\b|[⏳🚧❓]`,
    ],
    [
      'unsettled',
      `${OF_WORK}(?:${NOT_QUITE}|(?:unable|not able|yet|needs?|has|have) to (?:be )?|to (?:be |(?=follow|come))|will (?:be )?)(?:run|ran|test(?:ed)?|verif(?:y|ied)|check(?:ed)?|confirm(?:ed)?|executed?|review(?:ed)?|covered|done|written|follow|come|add(?:ed)?|fix(?:ed)?|implement(?:ed)?|pass|sure|applicable|read)\\b(?! (?:when|if|unless|twice|again)\\b)`,
    ],
    ['unsettled', `${OF_WORK}${oneOf(PUT_OFF, NOT_CHECKED, IN_PART, HEDGED)}${ENDS}`],
    [
      'unsettled',
      `${OF_WORK}(?:(?:pending|awaiting|waiting (?:for|on)|blocked (?:by|on)|needs?|requires?) (?:[\\w'-]+ ){0,3}(?:${WORK}|${FIXES}|confirmation|look|merge|deploy(?:ment)?|#\\d+)${ENDS}|blocked on |(?:deferred|postponed|moved|left|planned) (?:to|for|until) (?:\\w+ ){0,2}(?:later|next|follow|another|v\\d|#\\d|task|phase|pr\\b))`,
    ],
    [
      'unsettled',
      `${OF_WORK}(?:should|would|expected to|ought to) (?:pass|work|be fine)\\b|^(?:no|0) (?:tests?(?: (?:were |was )?(?:run|ran|found|executed|written))?|passed|passing)$`,
    ],
    [
      'unsettled',
      `(?<!(?<!\\bbe )(?:checked|tested|verified|rebased) )\\b(?:before|prior to) (?:the |you |we |it is |this is )?(?:merg|releas|shipp)|\\bmust (?:be )?(?:fix|address|resolv)`,
    ],
    [
      'unsettled',
      `^(?:and |only )?(?:if|once|unless|provided|providing|assuming|subject to|(?:as|so) (?:long|soon) as|contingent|(?:conditional|dependent|depending) (?:up)?on|modulo|barring|on (?:the )?condition|except|apart from) |^(?:only )?(?:when|after|until) (?:.{1,60} )?(?:${WORK}|fixes|changes) (?:is|are|pass(?:es)?|lands?|goes|turns)\\b`,
    ],
    [
      'unsettled',
      `(?:保留|未(?:実施|実行|確認|検証|対応|着手|完了|テスト)|予定|見込み|(?:確認|対応|レビュー|ci|承認|修正) ?待ち|後日(?:対応|確認)?|次回対応|(?:テスト|確認|検証)(?:して|できて)い(?:ない|ません)|要確認|暫定|^スキップ|を除く)${ENDS_JAPANESE}|^一部(?:のみ|だけ|合格|達成|対応)?$|(?:れば|たら|なら|次第|を条件に|後に) ?(?:承認|合格|マージ|ok|pass)`,
    ],

    [
      'conditional',
      `^(?:conditional(?:ly)?(?: approved?| pass)?|warn(?:ing)?|with (?:\\w+ )?(?:conditions?|reservations?|changes|warnings?|caveats?))$|^条件付|^ただし|^但し|[⚠△]`,
    ],
  ] satisfies [Sense, string][]
).map(([reading, source]) => [reading, new RegExp(source, 'u')]);

/** These qualify a pass only straight after its word. Further on they are about the code: "401 when the token is old". */
export const QUALIFIERS: [Sense, RegExp][] = [
  ['unsettled', /^(?<!\W)(?:pass\w*|approved?|accept\w*|lgtm|ok) (?:when|until|pending|upon|only)\b/],
  ['unsettled', /^(?:approved?|lgtm|ok to merge|ready to merge)\W{1,3}after (?:\w+ )?(?:fix|chang|address|add)/],
  [
    'unsettled',
    /^\S+\W{1,3}(?:only (?:on|with|in|locally)|on (?:main|master|the base)(?: only)?$|before th(?:e|is))\b/,
  ],
  ['unsettled', /^\w+\W{1,3}(?:draft|expected|ish)\W?$/],
  ['reject', /^[^\s:=]+(?: ?[:=] ?| )(?:no|false|0)\.?$/],
  ['conditional', /^\S+\W{1,3}(?:but|however|although|though)\b|^\S+ ?(?:だが|ですが)/],
];

/** `0 failed`, `FAIL: 0` and `no changes required` report that nothing is wrong. */
export const NOTHING_WRONG: RegExp = new RegExp(
  oneOf(
    '(?:(?<![\\w./-])0|\\b(?:no|zero|nothing|none)(?: \\w+)?) (?:fail|reject|warn|block|skip|pending|todo)\\w*',
    '\\b(?:(?:warn|conditional|fail|reject) ?/ ?){1,2}(?:warn|fail|reject) ?は?(?:該当)?なし',
    '\\b(?:(?:fail|reject|warn|skip)\\w*|block(?:ers?|ed|ing)|pending|todo|ng)(?: ?[:=]? ?0(?![\\w./]| [a-z])| ?(?:候補)?:? ?は?(?:(?:該当)?なし|none\\b))',
    `\\bno (?:\\w+ )?${FIXES} (?:(?:is|are) )?(?:requested|required|needed)(?: before \\w+)?|\\bnothing (?:\\w+ ){1,4}before \\w+`,
    `\\b${NOT} (?:fail|crash|break|broken|block)\\w*`,
    '(?<=\\()(?:fail(?:ed)?|red|conditional|warn) ?→',
    '\\bfails?[- ](?:closed|fast|safe)\\b|(?:要修正|失敗)(?:点|事項)?は? ?(?:なし|ありません|0 ?件?)',
  ),
  'gi',
);
/** From here to its end, a clause tells what the code gives, or when. */
export const OF_THE_CODE: RegExp =
  /(?<=\w )(?:when|whenever|if|unless|while|where|(?<!\btake )(?:that|which)|who)\b.*|\b(?:returns?|prints?|shows?|displays?|says|logs|throws?|raises?|responds?|answers|marked|read as)\b(?! \d+ (?:tests? )?fail).*|\b[45]\d\d not .*/;
/** "If the token is old, it is refused" states a rule of the code. One that speaks of the work is a condition. */
export const RULE_OF_THE_CODE: RegExp =
  /(?<=^|[:(—–✅-] ?)(?!.*\b(?:tests?|ci|fix\w*|review\w*|merg\w*|ship|approve\w*|pass\w*|fine|ok|good|done|you|we|i|this)\b)(?:if|once|unless) [^,;.()]+, (?!and |or )(?=\w)/g;
/** A result of an earlier or another run, which shows that the change made a difference. */
export const OF_ANOTHER_RUN: RegExp =
  /^(?!.*\b(?:still|now) fail).*\b(?:without (?:the|this|my) |before(?: (?:the|this) (?:fix|change|patch)|$)|as (?:expected|intended|designed)|on (?:main|master|the base)|previously|initially|originally|at first)|^was |修正前|初回|前回/i;
