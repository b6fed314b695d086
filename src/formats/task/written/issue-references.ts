import { normalised } from '../../../core/model/unicode.ts';
import { proseLines } from '../../../core/text/prose-lines.ts';
import { withoutCode } from '../markdown/inline.ts';
import { shownText } from './page.ts';

export interface IssueReference {
  /** `owner/name` as written; null for the pull request's own repository. */
  repository: string | null;
  number: number;
}

const REPOSITORY = '[\\w-]{1,39}/[\\w.-]{1,100}';
const ISSUE = `(?:(${REPOSITORY})?#|GH-|https?://[\\w.:-]{1,100}/(${REPOSITORY})/(?:issues|pull)/)([1-9]\\d{0,8})(?!\\w)`;
const CLOSES = new RegExp(`(?<![\\w-])(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)(?: ?: ?| )${ISSUE}`, 'gi');
const TASK = /^tasks? ?:/i;
const LISTED = new RegExp(` ?(?:[,、] ?)?(?:and )?${ISSUE}`, 'giy');
const ANY = new RegExp(`${ISSUE}(?:#[\\w-]*)?`, 'gi');
const KEYWORDS =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|refs?|references?|relate[sd]|see|also|part|of|to|for|and|issues?|addresses|implements)\b/gi;

/** A line such as `Fixes #12` or `Related to #3 and #4`, which says no more. */
export function onlyNamesIssues(line: string): boolean {
  const rest = line.replace(ANY, ' ').replace(/#(?:n\/a|x+|[([<{].{0,30}|\s*$)/i, ' ');
  return rest !== line && !/\p{L}/u.test(rest.replace(KEYWORDS, ''));
}

function referencesIn(line: string): RegExpMatchArray[] {
  // An issue after `Task:` may be set as code, as a task's id may.
  const named = TASK.test(line) ? line.replace(TASK, '').replaceAll('`', '').matchAll(LISTED) : [];
  return [...named, ...withoutCode(line.replaceAll('`', '`·')).matchAll(CLOSES)];
}

/** A text that is too deep to read names nothing, and the reader reports it. */
function authorsText(text: string): string {
  try {
    return shownText('', text).text;
  } catch {
    return '';
  }
}

/** The issues that a description closes or names as its task, in order and without repeats. */
export function issuesNamedIn(text: string): IssueReference[] {
  const found = new Map<string, IssueReference>();
  for (const line of proseLines(authorsText(text)) ?? []) {
    for (const [, short, inUrl, digits] of referencesIn(normalised(line.text, 'NFKC').replace(/\s+/g, ' ').trim())) {
      const repository = short ?? inUrl ?? null;
      const key = `${repository?.toLowerCase()}#${digits}`;
      if (!found.has(key)) found.set(key, { repository, number: Number(digits) });
    }
  }
  return [...found.values()];
}
