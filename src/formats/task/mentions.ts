import type { Criterion } from '../../core/model/task.ts';
import { plain } from './markdown/inline.ts';
import { referenceReader } from './references.ts';

const NUMBER = '\\d+(?:\\.\\d+)*[a-z]?(?![a-z\\d])';
const ID = `(?:[a-z]{1,4}[-_]?|AC )${NUMBER}`;
const RUN = `(?:(?: ?(?:[,、/&+・~〜–]|\\.{2,3}|and|to) ?|-)${ID}|(?:[-,/・–]| ?(?:[~〜]|\\.{2,3}) ?|, (?=\\d+(?:,|$)))${NUMBER})*`;
const OPENING_RUN = new RegExp(`^[[(]?((?:${ID}|\\d+\\.${NUMBER})${RUN})`, 'i');
// An id glued to a word, as in `parent-AC-7`, or one that follows a task's id belongs to another task.
const ANY_RUN = new RegExp(`(?<![\\w-]|[A-Z]{3}-\\d{1,9}(?: |'s | ?の ?))${ID}${RUN}`, 'gi');

/** Shortened wordings are compared with every criterion, so that is only tried on a plan of ordinary size. */
const MOST_COMPARISONS = 20_000;

/** Finds the criteria that a table cell or a line speaks of. Each gives ids. */
export interface Mentions {
  /** By the ids or the name that it opens with; null if it opens with neither. */
  opening(text: string): string[] | null;
  anywhere(text: string): string[];
  /** By one criterion's wording, in full or with words left out. */
  byWording(text: string): string[];
}

function wordsOf(text: string): string[] {
  const words = plain(text).replace(/\((?:manual|手動|keeps|tests?:[^()]*)\)/gi, '');
  return words.toLowerCase().match(/[a-z\d]+|\p{L}/gu) ?? [];
}

function isShortened(short: string[], full: string[]): boolean {
  if (short.length < 3 || short.length * 2 < full.length) return false;
  return full.reduce((matched, word) => matched + Number(word === short[matched]), 0) === short.length;
}

export function mentionsOf(criteria: readonly Criterion[]): Mentions {
  const resolve = referenceReader(criteria);
  let wordings: { id: string; words: string[] }[] | undefined;
  const exact = new Map<string, string[]>();
  let comparisons = 0;
  return {
    opening: (text: string): string[] | null => {
      const words = plain(text);
      const run = OPENING_RUN.exec(words)?.[1];
      const byRun = run ? resolve(run).ids : [];
      if (byRun.length) return byRun;
      const byName = resolve(words.replace(/^requirement: ?/i, ''));
      if (byName.ids.length && !byName.unknown.length) return byName.ids;
      return /^(?:AC|FR|SC)[-_ ]?\d/i.test(words) ? [] : null;
    },
    anywhere: (text: string): string[] => (plain(text).match(ANY_RUN) ?? []).flatMap((run) => resolve(run).ids),
    byWording: (text: string): string[] => {
      wordings ??= criteria.map(({ id, text: wording }) => {
        const words = wordsOf(wording);
        exact.set(words.join(' '), exact.has(words.join(' ')) ? [] : [id]);
        return { id, words };
      });
      const words = wordsOf(text);
      const same = words.length ? exact.get(words.join(' ')) : [];
      if (same) return same;
      comparisons += wordings.length;
      if (comparisons > MOST_COMPARISONS) return [];
      const fitting = wordings.filter((each) => isShortened(words, each.words));
      return fitting.length === 1 ? fitting.map(({ id }) => id) : [];
    },
  };
}
