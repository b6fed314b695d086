import { isAgentAccount } from '../../core/approvals/agents.ts';
import { DEPENDENCY_FILES } from '../../core/model/file-kinds.ts';
import { allNames } from '../../core/model/files.ts';
import { sameLogin } from '../../core/model/login.ts';
import { pathMatcher } from '../../core/text/paths.ts';
import { unique } from '../../core/text/words.ts';
import { DEFAULTS } from '../../formats/policy/defaults.ts';
import { diffsOf } from '../replay/diffs.ts';
import { lastMerges, type Merge, type MergeRange } from '../replay/history.ts';
import { readMerge } from '../replay/merge-facts.ts';

/** A bot that `init` proposes to exempt. */
export interface FoundBot {
  author: string;
  paths: string[];
  /** How many past merges the rule covers. */
  merges: number;
  /** Any workflow can act as it, so its rule names single files. */
  shared: boolean;
}

/** Anybody can write an author's name, and it goes into the policy. So it must have the form of a login. */
const BOT = /^([\w-]{1,39}\[bot\]|snyk-bot|pyup-bot|scala-steward)$/i;
const NAMED_FOR_THE_JOB = /renovate|depend|depfu|greenkeeper|snyk|pyup|steward|pre-commit|release|changeset/i;
const UPDATES_ACTIONS = /renovate|dependabot/i;
const ANY_WORKFLOW = 'github-actions[bot]';
const PLAIN_PATH = /^[\w@][\w@./-]*$|^\.[\w-]+\.(json|ya?ml)$/;
const MOST_SINGLE_FILES = 20;

const CHANGESETS = '.changeset/*.md';
const RELEASE_FILES = [
  '**/{CHANGELOG,CHANGES,HISTORY}.md',
  CHANGESETS,
  '.release-please-manifest.json',
  '**/{VERSION,version.txt}',
];
const BOT_FILES = [...DEPENDENCY_FILES, '.pre-commit-config.yaml', ...RELEASE_FILES];

function proposal(author: string, changes: string[][]): FoundBot[] {
  const shared = sameLogin(author, ANY_WORKFLOW);
  const usual = [...BOT_FILES, ...(UPDATES_ACTIONS.test(author) ? ['.github/workflows/**'] : [])];
  const [isUsual, isOfRelease, isChangeset] = [
    pathMatcher(usual),
    pathMatcher(RELEASE_FILES),
    pathMatcher([CHANGESETS]),
  ];
  const canBeNamed = (path: string): boolean => isChangeset(path) || PLAIN_PATH.test(path);
  const isRelease = (paths: string[]): boolean => paths.some(isOfRelease) && paths.every(canBeNamed);
  const fitting = changes.filter((paths) => paths.length > 0 && paths.every(isUsual) && (!shared || isRelease(paths)));
  // An agent that is not known by name may have bumped a dependency too, but that is not most of its work.
  const isItsJob =
    shared || NAMED_FOR_THE_JOB.test(author) || (fitting.length > 1 && fitting.length * 2 > changes.length);
  const touched = unique(fitting.flat());
  const paths = shared
    ? unique(touched.map((path) => (isChangeset(path) ? CHANGESETS : path))).sort()
    : usual.filter((glob) => touched.some(pathMatcher([glob])));
  if (!isItsJob || paths.length === 0 || (shared && paths.length > MOST_SINGLE_FILES)) return [];
  return [{ author, paths, merges: fitting.length, shared }];
}

function isCandidate(author: string): boolean {
  const isExempt = DEFAULTS.exempt.some(({ authors }) => authors.some((each) => sameLogin(each, author)));
  return BOT.test(author) && !isExempt && !isAgentAccount(author);
}

/** The dependency and release bots among the authors of the last merges, beyond those that are exempt by default. */
export async function detectBots({ repository, store, tip, last }: MergeRange): Promise<FoundBot[]> {
  const authorOf = new Map<Merge, string>();
  const merges = await lastMerges(repository, tip, last);
  const facts = await Promise.all(merges.map((merge) => readMerge(store, merge)));
  for (const [at, { origin }] of facts.entries()) {
    if (isCandidate(origin.author)) authorOf.set(merges[at] as Merge, origin.author);
  }
  const changesOf = new Map(unique(authorOf.values()).map((author): [string, string[][]] => [author, []]));
  for await (const { merge, files } of diffsOf(repository.root, [...authorOf.keys()])) {
    if (files.ok) changesOf.get(authorOf.get(merge) ?? '')?.push(allNames(files.value));
  }
  return [...changesOf].flatMap(([author, changes]) => proposal(author, changes));
}
