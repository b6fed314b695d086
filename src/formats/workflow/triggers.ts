import { globMatcher, type Matcher } from '../../core/text/glob.ts';
import { type Fields, type Workflow, wordsOf } from './read.ts';

/** What GitHub looks at to decide whether a push to a pull request starts a workflow. */
export interface PushFacts {
  bases: string[];
  /** null for a fork's branch, whose pushes start nothing in this repository. */
  branch: string | null;
  paths: string[];
}

const PUSH_TYPES = ['opened', 'synchronize'];
/** GitHub tries a path filter on no more files than this. */
const MOST_FILTERED_FILES = 300;

/** null for what a glob would read differently: `?`, `+`, `!`, `[]` and a `**` inside a name, other than `**.md`. */
function filterMatcher(filter: unknown): Matcher | null {
  const globs = wordsOf(filter).map((pattern) => pattern.replace(/(?<=^|\/)\*\*(?=\.\w+$)/, '**/*'));
  const isPlain = (name: string): boolean => name === '**' || (/^[\w.@*-]+$/.test(name) && !name.includes('**'));
  return globs.every((glob) => glob.split('/').every(isPlain) && !glob.startsWith('./')) ? globMatcher(globs) : null;
}

/** Whether one of the values is sure to get through the filters `KEY` and `KEY-ignore`. */
function passes(filters: Fields, key: string, values: string[]): boolean {
  const [taken, left] = [filterMatcher(filters[key] ?? '**'), filterMatcher(filters[`${key}-ignore`])];
  return !!taken && !!left && values.some((value) => taken(value) && !left(value));
}

function filtersBy(filters: Fields, key: string): boolean {
  return key in filters || `${key}-ignore` in filters;
}

function startsOnPullRequest(filters: Fields, { bases, paths }: PushFacts): boolean {
  return (
    PUSH_TYPES.every((type) => wordsOf(filters.types ?? PUSH_TYPES).includes(type)) &&
    bases.every((base) => passes(filters, 'branches', [base])) &&
    (!filtersBy(filters, 'paths') || (paths.length <= MOST_FILTERED_FILES && passes(filters, 'paths', paths)))
  );
}

/** A path filter on `push` sees only the last push's files, which are not known here. */
function startsOnPush(filters: Fields, { branch }: PushFacts): boolean {
  const isForTags = filtersBy(filters, 'tags') && !filtersBy(filters, 'branches');
  return branch !== null && !isForTags && !filtersBy(filters, 'paths') && passes(filters, 'branches', [branch]);
}

/** Whether a push to this pull request is sure to start the workflow. In doubt it is not. */
export function isSureToStart({ on }: Workflow, push: PushFacts): boolean {
  return (
    (!!on.pull_request && startsOnPullRequest(on.pull_request, push)) || (!!on.push && startsOnPush(on.push, push))
  );
}
