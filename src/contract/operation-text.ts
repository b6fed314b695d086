import { distance } from 'fastest-levenshtein';
import { OPERATIONS, type Operation, type OperationClause } from '../model/contract.ts';
import { unique } from '../text/words.ts';

export interface OperationReading extends Pick<OperationClause, 'operations' | 'paths' | 'mentions'> {
  /** The verb that the first word was surely meant to be. */
  misspelt?: string;
}

export const VERBS: readonly string[] = [...OPERATIONS, 'change'];

const JOINERS = [',', 'and', 'or', '&'];
const ARROWS = ['to', '->', '→'];
// A quoted name, a comma, or a run of other characters in which braces may hold commas and spaces.
const WORD = /`[^`]{1,1024}`|"[^"]{1,1024}"|,|(?:\{[^{}]{0,1024}\}|[^\s,])+/g;
const FILE_WITHOUT_EXTENSION = /^(?:(?:Make|Docker|Gem|Rake|Proc|Jenkins|Just)file|LICENSE|README|CODEOWNERS)$/;

function wordsOf(text: string): string[] {
  const plain = text.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC')).replaceAll('、', ',');
  const spaced = plain.replace(/^([a-z/|]{1,40}):/i, '$1 ').replace(/(?<!\.)[.。]$/, '');
  return spaced.match(WORD) ?? [];
}

function isPath(word: string): boolean {
  if (word.includes('://')) return false;
  return /^[`"].+[`"]$|[/\\*]|\.[a-z][a-z\d]*$|^\.\w|\.\{/i.test(word) || FILE_WITHOUT_EXTENSION.test(word);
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

/**
 * Verbs followed by nothing but paths are a rule; anything else is prose. Prose with `listed` paths is about the
 * operations that it opens with, unless it goes on to join something else to them.
 */
export function readOperation(text: string, listed: string[]): OperationReading {
  const words = wordsOf(text);
  const opening = words.findIndex((word) => verbsIn(word).length === 0 && !isJoiner(word));
  const verbWords = opening === -1 ? words : words.slice(0, opening);
  const verbs = verbWords.flatMap(verbsIn);
  const isFiller = (word: string): boolean => isJoiner(word) || (verbs.includes('rename') && ARROWS.includes(word));
  const rest = words.slice(verbWords.length);
  const objects = rest.filter((word) => !isFiller(word));
  const named = verbs.length === 0 || verbs.includes('change') ? OPERATIONS : (unique(verbs) as Operation[]);
  if (objects.every(isPath)) return { operations: named, paths: [...objects.map(asGlob), ...listed], mentions: [] };
  if (listed.length > 0) {
    const saysMore = [...verbWords.slice(-1), ...rest].some(isJoiner);
    return { operations: saysMore ? OPERATIONS : named, paths: listed, mentions: [] };
  }
  const [first = '', ...others] = objects;
  const loneObject = verbs.length > 0 && others.length === 0;
  return {
    operations: named,
    paths: [],
    mentions: loneObject ? [first] : objects.filter(isPath).map(asGlob),
    misspelt: verbs.length === 0 && others.length > 0 && others.every(isPath) ? misspeltVerb(first) : undefined,
  };
}
