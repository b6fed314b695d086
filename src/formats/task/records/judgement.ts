// One grammar for verdicts and results: a word that opens the text, then clauses that may take it back.
import { CODE_SPAN, plain, withoutAsides } from '../markdown/inline.ts';
import { hangsOnThePass, leavesVerdictOpen } from './loose-ends.ts';
import {
  ASKS_FOR_FIXES,
  NOTHING_WRONG,
  OBJECTIONS,
  OF_ANOTHER_RUN,
  OF_THE_CODE,
  QUALIFIERS,
  RULE_OF_THE_CODE,
  STOPS_MERGE,
} from './objections.ts';
import { BEFORE_WORD, CONDITIONAL, PASS, READINGS, REFUSAL, REJECT, type Sense } from './result-words.ts';

interface Opening {
  reading: Sense;
  before: string;
  word: string;
  after: string;
}

const WORD = `(?<reject>${REJECT})|(?<conditional>${CONDITIONAL})|${PASS}`;
const OPENING = new RegExp(
  `^(?<before>|(?!expect|期待|target|goal|not\\b|never|would|previous)${BEFORE_WORD})(?<word>${WORD})`,
  'u',
);
const CLAUSE_END = /[,;:()、。!=→—–|・]|\.(?: |$)| [-/] |(?<=,)\/|\b(?:but|however|(?:al)?though)\b/;
const STOPS = new RegExp(`^(?:(?:please|so|this(?: \\w+)?|it|the (?:pr|change)|is|we|!\\w+) ){0,4}(?:${STOPS_MERGE})`);
/** Words that a sentence quotes, such as a message or a test's name. */
const QUOTED = new RegExp(`(?<=[a-z] )(?:${CODE_SPAN.source}|"[^"]{1,200}"|“[^“”]{1,200}”)`, 'g');
const EARLIER_STEPS = /^(?:(?:[^→().。—;]|\([^()]*\))*→ ?)+/;
/** In "✅ old token: rejected", it is the code that rejects. */
const CODE_REFUSES = /(?<=\w ?[:,(→—–-] ?)(?:rejected|blocked|denied|declined)(?=[,;.)]|$)/g;
const REFUSALS = new RegExp(`(?<!(?:tests?|suite|specs?) )${REFUSAL.source}`, 'g');
const LONGEST_RULE = 400;
/** `plain` reads only the opening of a text, and an objection may stand at its end. */
const PIECE = /.{1,380}(?:\s|$)|.{1,380}/gs;

function worstOf(readings: (Sense | null)[]): Sense | null {
  return READINGS.findLast((reading) => readings.includes(reading)) ?? null;
}

function wordsOf(text: string): string {
  const unquoted = text.replace(QUOTED, (quote) => (/^.(?:PASS|FAIL)\w*.$/.test(quote) ? quote : 'x'));
  return (unquoted.match(PIECE) ?? [])
    .map(plain)
    .join(' ')
    .replace(/[[\]"“”「」【】]/g, '')
    .replaceAll('’', "'")
    .replace(/^\(([^()]*)\)$/, '$1')
    .replace(/^[a-z_-]+$/i, (name) => name.replace(/[_-]/g, ' '))
    .replace(/(?<=[A-Z]{2})[_-](?=[A-Z]{2})/g, ' ')
    .replace(/⇒|(?<!-)-+>|=>/g, '→')
    .replace(NOTHING_WRONG, ',')
    .replace(/\b(errors|blockers|critical) ?[:=] ?([1-9]\d?)\b/gi, ', $2 $1')
    .replace(/(?<=\w )(?:FAIL|REJECT)(?:ED)?(?= ?(?:[,;.()/]|$))/g, '❌')
    .toLowerCase();
}

function openingOf(words: string): Opening | null {
  const found = OPENING.exec(words);
  if (!found?.groups) return null;
  const { before = '', word = '', reject, conditional } = found.groups;
  const reading = reject ? 'reject' : conditional ? 'conditional' : 'pass';
  return { reading, before, word, after: words.slice(found[0].length) };
}

function clausesOf(words: string): string[] {
  return words
    .split(CLAUSE_END)
    .map((clause) => clause.trim())
    .filter((clause) => clause && !OF_ANOTHER_RUN.test(clause))
    .map((clause) => clause.replace(OF_THE_CODE, '…'));
}

/** "3/5" and "3 of 5 passed". */
function isOnlyAShare(clause: string): boolean {
  const [, some, all] = /^(?:only )?(\d+) ?(?:\/|of|out of) ?(\d+)(?: [a-z]+){0,2}$/.exec(clause) ?? [];
  return Number(some) < Number(all);
}

function objectionTo(words: string): Sense | null {
  const readings = [...new Set(clausesOf(words))].map((clause) =>
    isOnlyAShare(clause) ? 'unsettled' : (OBJECTIONS.find(([, pattern]) => pattern.test(clause))?.[0] ?? null),
  );
  // Skipped tests are usual in a run, so long as others passed.
  const onlySkips = /\d (?:tests? )?skipped/.test(words) && !/[1-9]\d* (?:tests? )?pass/.test(words);
  return worstOf([...readings, onlySkips ? 'unsettled' : null]);
}

/** `FAIL → PASS` means PASS, where that is a verdict and nothing more. */
function lastStep(words: string): string {
  const earlier = EARLIER_STEPS.exec(words)?.[0] ?? '';
  const last = words.slice(earlier.length);
  const isOutcome = earlier && /^(?:\.|。| [—–-] |$)/.test(openingOf(withoutAsides(last))?.after ?? 'none');
  return isOutcome && (openingOf(earlier)?.reading ?? 'pass') !== 'pass' ? last : words;
}

function withoutRefusals(words: string): string {
  return words.replace(REFUSALS, '…');
}

function withoutCodeWords(words: string): string {
  const withoutRules = words.length > LONGEST_RULE ? words : words.replace(RULE_OF_THE_CODE, '');
  return withoutRefusals(withoutRules).replace(CODE_REFUSES, '');
}

function read(text: string, kind: 'verdict' | 'result'): Sense | null {
  const words = lastStep(wordsOf(text));
  const opening = openingOf(words);
  if (!opening) {
    const objection = objectionTo(words);
    return objection === 'conditional' ? null : objection;
  }
  const { reading, before, word, after } = opening;
  if (reading === 'reject') return REFUSAL.test(`${word}${after.slice(0, 20)}`) ? objectionTo(after) : reading;
  // What a conditional verdict asks for or waits for is its condition.
  if (reading === 'conditional')
    return objectionTo(after.replace(ASKS_FOR_FIXES, '')) === 'reject' ? 'reject' : reading;
  const rest = kind === 'verdict' ? withoutRefusals(after) : withoutCodeWords(after);
  const objection = objectionTo(`${/\d $/.test(before) ? before + word : before},${rest}`);
  const clauses = clausesOf(rest);
  const isOpen = hangsOnThePass(clauses) || (kind === 'verdict' && leavesVerdictOpen(word, after, clauses));
  const qualifier = QUALIFIERS.find(([, pattern]) => pattern.test(word + after))?.[0] ?? null;
  const others = before.endsWith('=') ? [...after.matchAll(/[/,、] ?[a-z][\w.-]{0,30}=([^=]{0,40})/g)] : [];
  const ofOthers = others.map(([, said = '']) => openingOf(said)?.reading ?? 'unsettled');
  return worstOf([reading, objection, qualifier, isOpen ? 'unsettled' : null, ...ofOthers]);
}

/** What a reviewer's verdict says; null if it is not understood. */
export function judgeVerdict(text: string): Sense | null {
  return read(text, 'verdict');
}

/** What a result says of a criterion. */
export function judgeResult(text: string): Sense | null {
  return read(text, 'result');
}

/** The worst that these words hold against a pass that is stated beside them. */
export function objectionIn(text: string): Sense | null {
  return objectionTo(withoutCodeWords(wordsOf(text)));
}

/** The same for a cell of evidence, which often lists the code's own words: "maps pass, fail, skipped". */
export function objectionInRemark(text: string): Sense | null {
  const clauses = clausesOf(wordsOf(text));
  const isList = (clause: string): boolean => /^(?:[a-z]+|.{1,4})$/.test(clause) || isOnlyAShare(clause);
  return objectionTo(clauses.filter((clause, at) => at === 0 || !isList(clause)).join(','));
}

/** Whether a sentence of this text says not to merge, and nothing else. */
export function stopsMerge(text: string): boolean {
  if (!/merg|ship|releas|land|prod|approv|withdraw|retract|revoke|take|マージ|リリース/i.test(text)) return false;
  const sentences = wordsOf(text).split(/[.!](?: |$)|。/);
  const isOutright = (sentence: string): boolean => !/\b(?:if|when|unless|otherwise)\b|場合/.test(sentence);
  return sentences.filter(isOutright).some((each) => clausesOf(each).some((clause) => STOPS.test(clause)));
}

/** The verdict's word that opens a text, alone or after a name, and what follows it. */
export function openingWord(text: string): Opening | null {
  const opening = openingOf(
    plain(text)
      .toLowerCase()
      .replace(/^[["「【]+/, ''),
  );
  return opening && /^$|[=:] ?$|^[^\p{L}\d]+$/u.test(opening.before) ? opening : null;
}
