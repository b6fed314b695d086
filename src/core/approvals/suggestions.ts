// What somebody meant by a word that is no command. Spelling alone would answer "unapprove" with `approve`.
import { distance } from 'fastest-levenshtein';

/** Those that block come first, and so win a tie. */
const WORDS_FOR = {
  hold: 'hold onhold block stop wait pause freeze halt veto reject deny decline refuse nack object uphold withhold rehold',
  revoke: 'revoke unapprove disapprove disprove unwaive withdraw retract rescind undo cancel dismiss remove revert',
  help: 'help',
  explain: 'explain why status',
  recheck: 'recheck check retry rerun refresh',
  unhold: 'unhold unblock unpause unfreeze resume release lift',
  approve: 'approve approved approval accept lgtm',
  mode: 'mode',
  waive: 'waive waiver skip',
  emergency: 'emergency',
} as const;

type Meant = keyof typeof WORDS_FOR;

const KNOWN = Object.entries(WORDS_FOR).flatMap(([meant, words]) =>
  words.split(' ').map((word) => ({ word, meant: meant as Meant })),
);
const OPPOSITE: Partial<Record<Meant, Meant>> = {
  approve: 'revoke',
  waive: 'revoke',
  emergency: 'revoke',
  hold: 'unhold',
  unhold: 'hold',
};
const NEGATION =
  /^(?:no|not|non|never|dont|un|dis|de|anti|off|end|clear|remove|cancel|undo|revoke|withdraw|retract|lift|release)$/;
const NEGATING_PREFIX = /^(?:dont|non|not|no|un|dis|de|anti)(?=.{4})/;
const FILLER = /^(?:do|re|on|i|my|the|please)$/;
const MOST_WORDS = 4;
const LONGEST_WORD = 40;

function spelledLike(typed: string): Meant | undefined {
  const scored = KNOWN.map((known) => ({ ...known, apart: distance(typed, known.word) }));
  const isClose = ({ word, apart }: (typeof scored)[number]): boolean =>
    apart <= Number(typed.length > 3) + Number(word[0] === typed[0] && typed.length > 2);
  const isCutShort = ({ word }: (typeof scored)[number]): number => Number(word.startsWith(typed));
  return scored.filter(isClose).sort((a, b) => a.apart - b.apart || isCutShort(b) - isCutShort(a))[0]?.meant;
}

function meaningOf(word: string): Meant | undefined {
  const stem = NEGATING_PREFIX.test(word) ? spelledLike(word.replace(NEGATING_PREFIX, '')) : undefined;
  const exact = KNOWN.find((known) => known.word === word)?.meant;
  return exact ?? (stem && OPPOSITE[stem]) ?? spelledLike(word);
}

function partsOf(words: string[]): string[] {
  const parts = words.slice(0, MOST_WORDS).flatMap((word) => word.slice(0, LONGEST_WORD).split(/[-_]/));
  return parts.map((part) => part.replace(/['’]/g, '')).filter(Boolean);
}

/** Whether these words, after a command that permits, say only that it is taken back, as in "approve cancel". */
export function takesBack(words: string[]): boolean {
  return words.length === 1 && NEGATION.test(words[0] ?? '');
}

/** The command that these words, in lower case, are likely to stand for; `help` where that cannot be told. */
export function commandMeant(words: string[]): Meant {
  const parts = partsOf(words).filter((part) => !FILLER.test(part));
  const [first = ''] = parts;
  const subject = parts.find((part) => !NEGATION.test(part));
  if (subject === 'merge') return subject === first ? 'help' : 'hold';
  const meant = subject && meaningOf(subject);
  if (!meant) return meaningOf(first) ?? 'help';
  // In "block, not ready" the denial is about something else. After a word that permits, it is taken at its worst.
  const isDenied =
    subject !== first || (meant !== 'hold' && meant in OPPOSITE && parts.some((part) => NEGATION.test(part)));
  return isDenied ? (OPPOSITE[meant] ?? meaningOf(first) ?? 'help') : meant;
}
