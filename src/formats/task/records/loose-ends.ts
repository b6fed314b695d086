// No list holds every way to take a pass back. These rules go by a clause's form: one with no subject of its own is about
// the pass. Every pattern is given lower case.
import { oneOf, TESTS } from './result-words.ts';

const UNDONE = oneOf(
  '(?:dropp|cancell?|abandon|omitt|waiv|rescind|overrul|disput|simulat|mock|fak|hard-?cod|disabl|ignor|shelv|park)ed',
  'un(?!changed|affected|modified|touched|locked|blocked|it)[a-z]+ed|withheld|tbc|time ?out|dry[ -]run|fake|mock',
);
const LATER = oneOf(
  'soon|later|tomorrow|eventually|follow-?up|roadmap|backlog',
  '(?:next|later|future|follow-?up) (?:week|month|time|pr|task|release|sprint|round|step|version)',
);
/** With these, "after" looks back, or tells what the code does. */
const LOOKS_BACK = '.*\\b(?:re-?run|retry|round|was|were|fix(?:es)?|review|\\d+|an?|one)\\b';
const HARMLESS = '(?:blocking|urgent|found|changed|missed|broken|flagged|affected)\\b';

/** As the only clause: "✅ simulated" and "✅ exit 1", but not "✅ clock: simulated" or "✅ bad input → exit 1". */
const ALONE = new RegExp(
  `^${oneOf(
    `${UNDONE}(?: for now)?|removed from (?:the )?(?:scope|plan)|still (?:open|to do|due)|(?:actually |well )?no`,
    `(?:not|never) (?:yet )?(?!${HARMLESS})(?:by |on )?[a-z]+|nothing (?:was )?(?!${HARMLESS})(?:done|[a-z]+ed)`,
    `after (?!${LOOKS_BACK})(?:the )?[a-z]+|exit(?: code| status)? [1-9]\\d*|to be [a-z]+ed`,
  )}$`,
);

const ANYWHERE = new RegExp(
  `^${oneOf(
    `${TESTS} (?:is |are |was |were )?(?:removed|deleted|${UNDONE})|no (?:review|testing|verification)(?: (?:was )?done)?`,
    `(?:(?:will|to) [a-z ]{2,40} |tracked |revisit )?(?:in |by |on |for |until )?(?:the |a )?${LATER}`,
    '(?:without|despite|ignoring) (?:the |any |a |being )?(?:test|fail|review|check)\\w*(?: tests?)?',
    "(?:could ?not|couldn't|cannot|can't|unable to) .*\\b(?:tests?|suite)|[1-9]\\d* (?:critical|blocking)",
  )}$`,
);

/** What a reviewer still asks for: "fix the leak first", "merge only with the flag off". */
const ASKS = new RegExp(
  oneOf(
    '^(?:please )?(?:merge|ship|land|release|deploy) (?:\\w+ ){0,2}(?:only|after|once|when|later|tomorrow)\\b',
    '^(?:please )?(?:hold|wait)\\b|^await(?:s|ing) |^(?:please )?fix .* first$|\\b(?:must|needs? to|has to) .* first$',
    "(?:\\bnot|n't) (?:yet )?signed off",
  ),
);

/** All that may follow a verdict's word with no punctuation between. */
const RUNS_ON = new RegExp(
  `^ ${oneOf(
    'with (?:\\w+ ){0,2}(?:nit|note|comment|suggestion|remark|thanks|observation|warning|confidence|pleasure)\\w*|with no',
    'without (?:\\w+ )?(?:reservation|change|comment|condition|concern|objection|issue|finding)s?',
    'to (?:merge|me|ship|go)|for (?:me|merge|release|launch|this)|as[ -](?:is|written|[a-z]+ed)',
    'from|by|overall|again|now|too|locally|and|all|every|across|per|based|since|because|thanks|confirmed',
    `(?:on|at|in) (?!\\w+day\\b)\\w+|for (?:the )?(?:\\w*\\d+|all|round|commit|pr|change)|after ${LOOKS_BACK}`,
    'but|however|(?:al)?though|x',
  )}\\b`,
);

/** Whether the clauses that follow a pass leave it open. */
export function hangsOnThePass(clauses: string[]): boolean {
  return clauses.some((clause) => ANYWHERE.test(clause) || (clauses.length === 1 && ALONE.test(clause)));
}

/** A verdict is a word of its own, so "PASS is not possible" and "APPROVE next week" are not understood. */
export function leavesVerdictOpen(word: string, after: string, clauses: string[]): boolean {
  const runsOn = /[a-z]$/.test(word) && /^ [a-z]/.test(after) && !RUNS_ON.test(after);
  return runsOn || clauses.some((clause) => ASKS.test(clause));
}
