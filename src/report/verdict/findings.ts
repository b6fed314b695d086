// The parts that every section words a finding from.
import type { Obstruction, Verdict } from '../../core/model/verdict.ts';
import type { Line } from '../document.ts';
import { fact, own, quote, sentence } from '../spans.ts';
import { someOf, taskIds } from './marks.ts';

export const SHOWN_PATHS = 5;

/** A finding about the description or an issue has `description` or `#12` among its paths. */
export function isFile(path: string): boolean {
  return path !== 'description' && !/^#\d+$/.test(path);
}

export function isWaived({ gate }: Obstruction, verdict: Verdict): boolean {
  return verdict.reasoning_path.some((step) => step.gate === gate && step.status === 'waived');
}

/** One of the finding's sentences, with its paths and the tasks' ids as facts. */
export function said(text: string, { paths }: Obstruction, verdict: Verdict): Line {
  return sentence(text, [...paths.slice(0, SHOWN_PATHS * 2), ...taskIds(verdict)]);
}

function placeOf(path: string, line: number | undefined): Line {
  if (isFile(path)) return [fact('path', line ? `${path}:${line}` : path, 'code')];
  const text = [own(path.startsWith('#') ? 'issue ' : 'the '), fact('path', path)];
  return line ? [...text, own(', line '), fact('count', line)] : text;
}

export function placesOf({ paths, line }: Obstruction, most: number): Line {
  return someOf(
    paths.map((path, index) => placeOf(path, index === 0 ? line : undefined)),
    most,
  );
}

/** Whether the words leave nothing to say about where it is. */
export function namesItsPlaces({ line, paths, reason }: Obstruction, words: string = reason): boolean {
  return !line && paths.every((path) => words.includes(path));
}

export function snippetLines(snippet: string): Line[] {
  return snippet
    .trimEnd()
    .split(/\r?\n/)
    .map((row) => [quote(row)]);
}
