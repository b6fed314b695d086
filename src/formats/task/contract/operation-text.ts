import { distance } from 'fastest-levenshtein';
import { looksLikePath, OPERATIONS, type Operation, type OperationClause } from '../../../core/model/contract.ts';
import type { PathUse } from '../../../core/text/paths.ts';
import { unique } from '../../../core/text/words.ts';

export interface OperationReading extends Pick<OperationClause, 'operations' | 'paths' | 'mentions' | 'unsure'> {
  /** The verb that the first word was surely meant to be. */
  misspelt?: string;
}

export const VERBS: readonly string[] = [...OPERATIONS, 'change'];

const READING_VERBS = ['read', 'view', 'inspect', 'consult'];
const JOINERS = [',', 'and', 'or', '&'];
const ARROWS = ['to', '->', '→'];
// A quoted name, a comma, or a run of other characters in which braces may hold commas and spaces.
const WORD = /`[^`]{1,1024}`|"[^"]{1,1024}"|,|(?:\{[^{}]{0,1024}\}|[^\s,])+/g;

function wordsOf(text: string): string[] {
  const plain = text.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC')).replaceAll('、', ',');
  const spaced = plain.replace(/^([a-z/|]{1,40}):/i, '$1 ').replace(/(?<!\.)[.。]$/, '');
  return spaced.match(WORD) ?? [];
}

function isPath(word: string): boolean {
  return !word.includes('://') && (/^[`"].+[`"]$/.test(word) || looksLikePath(word));
}

/** Quotes also go round names in code and commands, such as `UserService` and `rm -rf /`. */
function isSurelyPath(word: string): boolean {
  return looksLikePath(asGlob(word).split(' ')[0] ?? '');
}

function asGlob(word: string): string {
  return /^([`"']).+\1$/.test(word) ? word.slice(1, -1) : word.replace(/\s/g, '');
}

/** `create`, or several as in `create/modify`. */
function verbsIn(word: string): string[] {
  const parts = word.toLowerCase().split(/[/|]/);
  return parts.every((part) => VERBS.includes(part)) ? parts : [];
}

function isJoiner(word: string): boolean {
  return JOINERS.includes(word.toLowerCase());
}

/** One slip of the hand away, so that a real word such as `read` or `rebase` stays prose. */
function misspeltVerb(word: string): string | undefined {
  const typed = word.slice(0, 20).toLowerCase();
  const letters = (text: string): string => [...text].sort().join('');
  return VERBS.find((verb) => distance(typed, verb) === 1 || letters(typed) === letters(verb));
}

/** Prose that has `paths` is about the operations that it opens with, unless it joins something else to them. */
function readLabel(
  words: string[],
  opening: number,
  named: readonly Operation[],
  use: PathUse,
): Partial<OperationReading> {
  const onlyReads = READING_VERBS.includes(words[0]?.toLowerCase() ?? '');
  // "Create or update tests" joins a verb, and "Create tests for a and b" may not.
  const joinsVerb = isJoiner(words[onlyReads ? 1 : opening - 1] ?? '');
  if (use === 'ban')
    return { operations: joinsVerb || words.slice(opening).some(isJoiner) ? OPERATIONS : named, unsure: onlyReads };
  if (joinsVerb) return { operations: OPERATIONS };
  return onlyReads ? { operations: [], unsure: true } : {};
}

/** Verbs followed by nothing but paths are a rule, and so are paths alone; anything else is prose. */
export function readOperation(text: string, listed: string[], use: PathUse): OperationReading {
  const words = wordsOf(text);
  const opening = words.findIndex((word) => verbsIn(word).length === 0 && !isJoiner(word));
  const verbWords = opening === -1 ? words : words.slice(0, opening);
  const verbs = verbWords.flatMap(verbsIn);
  const isFiller = (word: string): boolean => isJoiner(word) || (verbs.includes('rename') && ARROWS.includes(word));
  const objects = words.slice(verbWords.length).filter((word) => !isFiller(word));
  const named = verbs.length === 0 || verbs.includes('change') ? OPERATIONS : (unique(verbs) as Operation[]);
  const plain: OperationReading = { operations: named, paths: listed, mentions: [], unsure: false };
  if (objects.every((word) => isPath(word) && (verbs.length > 0 || isSurelyPath(word)))) {
    // With no verb before it, `console.log` or `CI/CD` is as likely to be a thing as a path.
    const isSure = verbs.length > 0 ? isSurelyPath : (word: string): boolean => /\*|\/$/.test(asGlob(word));
    const unsure = listed.length === 0 && !objects.every(isSure);
    return { ...plain, paths: [...objects.map(asGlob), ...listed], unsure };
  }
  if (listed.length > 0) return { ...plain, ...readLabel(words, opening, named, use) };
  const [first = '', ...others] = objects;
  const loneObject = verbs.length > 0 && others.length === 0;
  return {
    ...plain,
    mentions: loneObject ? [first] : objects.filter((word) => isPath(word) && isSurelyPath(word)).map(asGlob),
    misspelt: verbs.length === 0 && others.length > 0 && others.every(isPath) ? misspeltVerb(first) : undefined,
  };
}
