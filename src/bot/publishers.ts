import { botLogin, sameLogin } from '../core/model/login.ts';
import type { Annotation } from '../report/annotations.ts';
import type { CheckRunNode, ContextNode } from '../sources/github/check-query.ts';
import type { GitHub } from '../sources/github/client.ts';
import { actorOf } from '../sources/github/pull-state.ts';
import { sha256 } from '../system/hash.ts';
import type { Seal } from '../trust/seal/statement.ts';

/** What is shown on a commit. */
export interface Result {
  state: 'success' | 'pending' | 'failure';
  headline: string;
  markdown: string;
  annotations: Annotation[];
  seal?: Seal;
  /** When it goes out of date with no event to say so, in seconds since 1970. An error's is 0. */
  staleAt?: number;
  /** By this, a push to the base can tell whether the result is outdated. */
  basis?: string;
  /** By this, a sweep can tell whether a parent of the policy has changed. */
  outside?: string;
  /** No verdict is expected to follow it. */
  isLast?: boolean;
}

export interface Destination {
  name: string;
  sha: string;
  link?: string;
  /** What the commit shows now, and who is writing; absent when that could not be read. */
  shown?: { contexts: ContextNode[]; viewer: string };
}

/** Publishes a result unless the commit already shows it. */
export type Publisher = (github: GitHub, destination: Destination, result: Result) => Promise<void>;

const REUSABLE = 'open:';

function linkOf({ link }: Destination, { basis }: Result): string | undefined {
  return link && basis ? `${link}#${basis}` : link;
}

/** For the Action: a check run made with a workflow's token can land in an old check suite and never count. */
export const publishStatus: Publisher = async (github, destination, result) => {
  const { name, sha, shown } = destination;
  const { state, headline } = result;
  const link = linkOf(destination, result);
  const isShown = (context: ContextNode): boolean =>
    context.__typename === 'StatusContext' &&
    context.context === name &&
    context.state === state.toUpperCase() &&
    context.description === headline &&
    (!link || context.targetUrl === link) &&
    sameLogin(actorOf(context.creator).login, shown?.viewer ?? '');
  if (shown?.contexts.some(isShown)) return;
  const status = { context: name, state, description: headline, target_url: link };
  await github.send('POST', `~/statuses/${sha}`, status);
};

/** A check run's `external_id` carries its `staleAt`, so that no timer needs to outlive the App. */
export function staleAtOf(externalId: string | null | undefined): number {
  return Number(externalId?.split(' ')[1] ?? Infinity);
}

export function outsideOf(externalId: string | null | undefined): string | undefined {
  return externalId?.split(' ')[2];
}

function ownRuns({ name, shown }: Destination): CheckRunNode[] {
  const runs = (shown?.contexts ?? []).filter((context) => context.__typename === 'CheckRun');
  return runs
    .filter((run) => run.name === name && sameLogin(botLogin(run.checkSuite.app?.slug ?? ''), shown?.viewer ?? ''))
    .sort((a, b) => a.databaseId - b.databaseId);
}

/** An error may have been written blind, over an open run that only a listing still shows. */
async function openRunIds(github: GitHub, destination: Destination, own: CheckRunNode[]): Promise<number[]> {
  if (staleAtOf(own.at(-1)?.externalId) !== 0)
    return own.filter(({ conclusion }) => conclusion === null).map(({ databaseId }) => databaseId);
  type Listing = { check_runs: { id: number; app: { slug?: string } | null }[] };
  const query = new URLSearchParams({ check_name: destination.name, status: 'in_progress', filter: 'all' });
  const { data } = await github.get<Listing>(`~/commits/${destination.sha}/check-runs?${query}`);
  return data.check_runs.filter(({ app }) => app?.slug === own[0]?.checkSuite.app?.slug).map(({ id }) => id);
}

/**
 * For the App. An update cannot reopen a completed run and appends annotations, so only an open run without any is
 * reused. Other open runs are ended first, so that the newest word on the commit is always the result.
 */
export const publishCheckRun: Publisher = async (github, destination, result) => {
  const { state, headline, markdown, annotations, seal, staleAt, outside, isLast } = result;
  const hash = sha256(JSON.stringify({ ...result, seal: seal?.fingerprint }));
  const isOpen = state === 'pending' && !isLast;
  const marks = outside ? [staleAt ?? Infinity, outside] : [staleAt];
  const fingerprint = [isOpen && annotations.length === 0 ? REUSABLE + hash : hash, ...marks].join(' ').trim();
  const own = ownRuns(destination);
  const newest = own.at(-1);
  if (newest?.externalId === fingerprint) return;
  const reused = newest?.conclusion === null && newest.externalId?.startsWith(REUSABLE) ? newest.databaseId : null;
  const superseded = newest?.conclusion === 'SUCCESS' ? [] : await openRunIds(github, destination, own);
  for (const id of superseded.filter((each) => each !== reused))
    await github.send('PATCH', `~/check-runs/${id}`, { status: 'completed', conclusion: 'cancelled' });
  const run = {
    name: destination.name,
    external_id: fingerprint,
    details_url: linkOf(destination, result),
    ...(isOpen ? { status: 'in_progress' } : { status: 'completed', conclusion: isLast ? 'cancelled' : state }),
    output: {
      title: headline,
      summary: markdown,
      text: seal && (await import('../trust/seal/check-run-text.ts')).checkRunText(seal.text),
      annotations: annotations.map(({ path, line, endLine = line, level, title, message }) => ({
        path,
        start_line: line,
        end_line: endLine,
        annotation_level: level,
        title,
        message,
      })),
    },
    actions: [{ label: 'Re-run', description: 'Evaluate this change again', identifier: 'recheck' }],
  };
  if (reused) await github.send('PATCH', `~/check-runs/${reused}`, { ...run, started_at: github.now() });
  else await github.send('POST', '~/check-runs', { ...run, head_sha: destination.sha });
};
