// From an event in a parent's repository to the repositories that depend on it.
import { readPushedChange } from '../../../sources/github/pushed-change.ts';
import type { FollowUp, JobOf, QueuedJob } from '../jobs.ts';
import type { Services } from '../services.ts';
import { forgetParents, type NamedParent, usesOf } from './dependants.ts';

type ParentPush = NonNullable<JobOf<'parent'>['push']>;

function follows({ ref }: NamedParent, push: ParentPush): boolean {
  return ref === null ? push.isDefault : [ref, `refs/heads/${ref}`, `refs/tags/${ref}`].includes(push.ref);
}

/** Costs no request unless some repository follows the ref, and then one. Where that cannot tell, all are judged. */
export async function queueDependants({ connections, queue }: Services, job: JobOf<'parent'>): Promise<FollowUp> {
  const { installation, repository, push, isGone } = job;
  if (isGone) await forgetParents(queue.bookmarks, { installation, repository });
  const uses = (await usesOf(queue.bookmarks, repository)).filter((use) => !push || follows(use, push));
  const github = connections.asInstallation(installation, repository).urgently();
  const change = uses.length > 0 && push?.range ? await readPushedChange(github, push.range).catch(() => null) : null;
  const affected = uses.filter(({ path }) => change?.paths.includes(path) ?? true);
  // Finding the passes comes before all other work. The queue folds the jobs of a repository that is listed twice.
  return {
    now: affected.map(
      ({ by }): QueuedJob => ({ kind: 'reconcile', ...by, target: { kind: 'policy' }, passMayStand: true }),
    ),
  };
}
