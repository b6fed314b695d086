import { botLogin, sameLogin } from '../core/model/login.ts';
import type { Annotation } from '../report/annotations.ts';
import type { ContextNode } from '../sources/github/check-query.ts';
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

/** For the Action: a check run made with a workflow's token can land in an old check suite and never count. */
export const publishStatus: Publisher = async (github, { name, sha, link, shown }, { state, headline }) => {
  const isShown = (context: ContextNode): boolean =>
    context.__typename === 'StatusContext' &&
    context.context === name &&
    context.state === state.toUpperCase() &&
    context.description === headline &&
    sameLogin(actorOf(context.creator).login, shown?.viewer ?? '');
  if (shown?.contexts.some(isShown)) return;
  await github.send('POST', `~/statuses/${sha}`, { context: name, state, description: headline, target_url: link });
};

/** A check run's `external_id` carries its `staleAt`, so that no timer needs to outlive the App. */
export function staleAtOf(externalId: string | null | undefined): number {
  return Number(externalId?.split(' ')[1] ?? Infinity);
}

/** For the App. A change makes a new run, since an update appends annotations and cannot reopen a completed run. */
export const publishCheckRun: Publisher = async (github, { name, sha, link, shown }, result) => {
  const { state, headline, markdown, annotations, seal, staleAt } = result;
  const fingerprint = [sha256(JSON.stringify({ ...result, seal: seal?.fingerprint })), staleAt].join(' ').trim();
  const runs = (shown?.contexts ?? []).filter((context) => context.__typename === 'CheckRun');
  const own = runs.filter(
    (run) => run.name === name && sameLogin(botLogin(run.checkSuite.app?.slug ?? ''), shown?.viewer ?? ''),
  );
  if (own.sort((a, b) => a.databaseId - b.databaseId).at(-1)?.externalId === fingerprint) return;
  await github.send('POST', '~/check-runs', {
    name,
    head_sha: sha,
    external_id: fingerprint,
    details_url: link,
    ...(state === 'pending' ? { status: 'in_progress' } : { status: 'completed', conclusion: state }),
    output: {
      title: headline,
      summary: markdown,
      text: seal && (await import('../trust/seal/check-run-text.ts')).checkRunText(seal.text),
      annotations: annotations.map(({ path, line, level, title, message }) => ({
        path,
        start_line: line,
        end_line: line,
        annotation_level: level,
        title,
        message,
      })),
    },
    actions: [{ label: 'Re-run', description: 'Evaluate this change again', identifier: 'recheck' }],
  });
};
