import { CRITERIA_TITLE } from '../plan/criteria.ts';
import { GOAL } from '../plan/prose.ts';
import { SCOPE_TITLE } from '../plan/scope.ts';

/** What a section is for. `log` is a record of the work, in which a "Summary" or "Testing" is not the plan's. */
export type SectionRole =
  | 'goal'
  | 'summary'
  | 'context'
  | 'changes'
  | 'criteria'
  | 'checks'
  | 'issues'
  | 'untested'
  | 'files'
  | 'files_so_far'
  | 'scope'
  | 'log'
  | 'other';

/** Each entry is a whole title, or the part of one before "and", "/" or a dash. */
function titles(...words: string[]): RegExp {
  return new RegExp(`^(?:${words.join('|')})(?:(?: ?[/&・,—–:]| (?:and|or|-) |と).*)?$`);
}

const THIS = '(?:this|the|your) (?:pr|pull request|change|changes|patch|commit|issue|feature)';
const CHECKED = '(?:tested|verified|validated|checked)';

/** The first that matches decides. */
const ROLES: [SectionRole, RegExp][] = [
  ['goal', GOAL],
  ['criteria', CRITERIA_TITLE],
  ['criteria', titles('(?:success|completion|done|exit) criteria|criteria|done when|definition of done|must[- ]haves')],
  [
    'criteria',
    titles('(?:expected|desired) (?:behaviou?r|results?|outcomes?)|what (?:did|do) you expect.*|what should happen'),
  ],
  ['criteria', titles('acceptance|完了(?:条件|基準|の定義)|期待(?:する|される)?(?:動作|挙動|結果)')],
  [
    'untested',
    titles(
      `(?:what (?:was|is) )?not (?:yet )?(?:${CHECKED}|run|covered)|untested|unverified|未(?:確認|検証|テスト|実施)(?:事項|項目)?`,
    ),
  ],
  [
    'issues',
    titles(
      '(?:known|open|remaining|outstanding) (?:issues?|problems?|bugs?|limitations?|limits|failures?|work)|(?:known|remaining) gaps?',
    ),
  ],
  [
    'issues',
    titles(
      'limitations?|caveats?|follow[- ]?ups?(?: work| tasks| items)?|future work|(?:risks?|notes?) (?:and|&|/) (?:limitations|caveats|follow-?ups|known issues)',
    ),
  ],
  [
    'issues',
    titles(
      '既知の?(?:課題|問題|不具合|制限)(?:点|事項|一覧)?|制限事項|残課題|今後の課題|懸念(?:点|事項)|注意(?:点|事項)',
    ),
  ],
  [
    'checks',
    titles(
      '(?:(?:manual|local|automated|unit|regression|new) )?(?:tests?|testing|verification|validation|qa)(?: (?:plan|steps|done|performed|run|added|results?|notes|instructions|strategy|evidence|coverage|checklist|cases))?',
    ),
  ],
  [
    'checks',
    titles(
      `${CHECKED}(?: (?:by|with|via|locally|manually|that))?|checks(?: run)?|(?:how|steps) to (?:test|verify|validate|check)(?: .*)?|how (?:\\w+ ){0,5}(?:${CHECKED}|test|verify)(?: .*)?`,
    ),
  ],
  [
    'checks',
    titles(
      'review (?:&|and) testing checklist.*|human review checklist|(?:テスト|検証|動作確認|確認)(?:計画|方法|手順|内容|結果|項目|事項|したこと)?',
    ),
  ],
  [
    'files_so_far',
    titles(
      'file list|files? (?:changed|modified|touched|added|created|updated|affected)|(?:changed|modified|new|key|main|relevant|affected) files',
    ),
  ],
  ['files', SCOPE_TITLE],
  ['files', titles('files? to (?:create|modify|change|touch)|file (?:map|structure)')],
  ['scope', titles('(?:in )?scope|スコープ|(?:変更|対象|影響)範囲')],
  [
    'summary',
    titles(
      `(?:(?:pr|change|feature|bug|issue|problem|task|short|brief|user) )?(?:summary|description|overview|story)(?: of (?:the )?changes?)?|tl;? ?dr|intent|abstract`,
    ),
  ],
  [
    'summary',
    titles(
      `why(?: (?:is )?${THIS}.*| is (?:this|it) needed)?|(?:the )?problem(?: statement)?|motivation|rationale|what|what happened|what(?: does)? (?:${THIS}|this|it) (?:do|does).*|what problem .*`,
    ),
  ],
  [
    'summary',
    titles(
      'describe (?:the|your) .*|is your feature request .*|概要|要約|説明|なぜ|課題|問題|動機|理由|ストーリー|(?:変更|修正)(?:の)?(?:概要|理由|目的)',
    ),
  ],
  ['context', titles('context|background|(?:actual|current) (?:behaviou?r|results?)|introduction|背景|経緯|はじめに')],
  [
    'changes',
    titles(
      "(?:(?:key|main|proposed|code) )?(?:changes?(?: made)?|solution|fix)|what(?:['’]s| has| was)? (?:changed|changes|new)|proposal|approach|implementation|(?:変更|対応|修正|実装)(?:内容|点)|やったこと",
    ),
  ],
  [
    'log',
    titles(
      'dev (?:notes|agent record)|senior developer review|qa results|(?:task|step|chunk) \\d[\\d.]*|progress|decision log|change ?log|release notes?',
    ),
  ],
  [
    'other',
    titles(
      '(?:\\S+ ){0,2}check ?list|types? of changes?|(?:pr|change) type|screenshots?|demo|(?:related|linked) .*|references?|links?|(?:additional|other) .*|notes?(?: (?:for|to) .*)?',
    ),
  ],
  [
    'other',
    titles(
      'tasks|steps(?: to reproduce)?|out of scope|non-goals|risks?|mode|モード|status|version|environment|(?:relevant )?logs?(?: output)?|code of conduct|contact details|備考|補足|関連.*|チェックリスト|スクリーンショット',
    ),
  ],
];
const LONGEST_TITLE = 100;

/** `title` is as `titleOf` gives it. */
export function roleOf(title: string): SectionRole | null {
  if (title.length > LONGEST_TITLE) return null;
  const words = title.replace(/[^\p{L}\d]+$/u, '');
  return ROLES.find(([, pattern]) => pattern.test(words))?.[0] ?? null;
}
