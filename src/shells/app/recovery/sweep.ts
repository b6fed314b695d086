import { toSeconds } from '../../../core/model/pull.ts';
import { onRefusal } from '../../../sources/github/errors.ts';
import { getPage, linkedQuery } from '../../../sources/github/paging.ts';
import { type FollowUp, type JobOf, jobKey } from '../jobs.ts';
import { forgetParents } from '../parents/dependants.ts';
import { secondsUntilSpare } from '../rate-limits.ts';
import type { Services } from '../services.ts';
import { outdatedPulls } from './outdated-pulls.ts';

/** Where a sweep under way has got to. */
interface SweepPosition {
  startedAt: number;
  /** The page of the installation's repositories to read next; absent after the last. */
  nextPage?: number;
  /** What is left of the page before it. */
  repositories: string[];
  /** The cursor in the first of those. */
  after?: string;
}

interface SweepCursor {
  /** When the last finished sweep began. */
  since?: number;
  place?: SweepPosition;
}

interface Listing {
  repositories: { full_name: string; archived: boolean; open_issues_count: number }[];
}

async function listRepositories(
  { connections }: Services,
  installation: number,
  place?: SweepPosition,
): Promise<SweepPosition> {
  const github = connections.asInstallation(installation);
  const page = place?.nextPage ?? 1;
  const reply = await getPage<Listing>(github, '/installation/repositories', page);
  // GitHub counts open pull requests among the issues.
  const active = reply.data.repositories.filter(
    ({ archived, open_issues_count }) => !archived && open_issues_count > 0,
  );
  return {
    startedAt: place?.startedAt ?? toSeconds(github.now()),
    nextPage: linkedQuery(reply, 'next') ? page + 1 : undefined,
    repositories: active.map(({ full_name }) => full_name),
  };
}

async function queueOutdated(
  services: Services,
  { installation, onlyParents }: JobOf<'sweep'>,
  place: SweepPosition,
  since?: number,
): Promise<SweepPosition> {
  const [repository = '', ...rest] = place.repositories;
  const github = services.connections.asInstallation(installation, repository);
  const lookup = { cache: services.cache, withoutPolicy: services.options.withoutPolicy };
  // Reading its policies notes again the parents that they still name. A sweep that cannot read them forgets nothing.
  const beforePolicies = async (): Promise<void> => {
    if (!place.after) await forgetParents(services.queue.bookmarks, { installation, repository });
  };
  // A repository that has gone must not hold up the others.
  const found = await outdatedPulls(github, {
    since,
    after: place.after,
    onlyParents,
    beforePolicies,
    ...lookup,
  }).catch(onRefusal([403, 404], null));
  for (const target of found?.pulls ?? [])
    await services.queue.add({ kind: 'reconcile', installation, repository, target });
  return { ...place, repositories: found?.after ? place.repositories : rest, after: found?.after };
}

/**
 * Takes one step, of one page, through an installation's open pull requests. The next step waits behind the
 * evaluations that this one queued, and so sees what they have left of the rate limit.
 */
export async function sweepOnward(
  services: Services,
  { installation, onlyParents }: JobOf<'sweep'>,
): Promise<FollowUp> {
  const { connections, queue } = services;
  const job = { kind: 'sweep', installation, onlyParents } as const;
  const seconds = services.stopping ? 1 : secondsUntilSpare(connections.budgetsOf(installation));
  if (seconds > 0) return { later: { job, seconds } };
  const name = jobKey(job);
  const { since, place: before } = (await queue.bookmarks.get<SweepCursor>(name)) ?? {};
  const place = before?.repositories.length
    ? await queueOutdated(services, job, before, since)
    : await listRepositories(services, installation, before);
  const finished = place.repositories.length === 0 && place.nextPage === undefined;
  await queue.bookmarks.set(name, (finished ? { since: place.startedAt } : { since, place }) satisfies SweepCursor);
  if (finished) services.log.info({ installation }, 'swept');
  return { now: finished ? [] : [job] };
}
