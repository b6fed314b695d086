import { type Payload, rangeIn, targetsOf, textOf } from '../../bot/targets.ts';
import { sameLogin } from '../../core/model/login.ts';
import { isNamedAfterWarrant } from '../../sources/github/own-checks.ts';
import type { JobOf, QueuedJob } from './jobs.ts';

export interface AppPayload extends Payload {
  installation?: { id?: unknown };
  repository?: { id?: number; full_name?: unknown; default_branch?: unknown };
  repositories_added?: unknown;
  repositories_removed?: unknown;
  changes?: Payload['changes'] & {
    default_branch?: unknown;
    repository?: { name?: { from?: unknown } };
    owner?: { from?: Partial<Record<'user' | 'organization', { login?: unknown }>> };
  };
}

/** The App's id is known from the start, and its login once it has read a pull request. */
export interface AppIdentity {
  id: number;
  login?: string;
}

const GAINS_REPOSITORIES = ['installation.created', 'installation.unsuspend', 'installation.new_permissions_accepted'];

function isRepositoryName(name: unknown): name is string {
  return typeof name === 'string' && /^[\w-]+\/(?!\.\.?$)[\w.-]+$/.test(name);
}

/** The run that made the App's own change has already judged it. CI that such a change started is still news. */
function isOwnDoing(event: string, payload: AppPayload, { id, login }: AppIdentity): boolean {
  if (event === 'workflow_run') return isNamedAfterWarrant(textOf(payload.workflow_run?.name));
  // By id, or an App that can read nothing would answer each of its own errors with another.
  if (event === 'check_suite') return payload.action === 'completed' && payload.check_suite?.app?.id === id;
  return event !== 'check_run' && login !== undefined && sameLogin(textOf(payload.sender?.login), login);
}

function installationIn({ installation }: AppPayload): number | null {
  const id = installation?.id;
  return typeof id === 'number' && Number.isSafeInteger(id) && id > 0 ? id : null;
}

function namesIn(repositories: unknown): string[] {
  return Array.isArray(repositories) ? repositories.map((each) => each?.full_name).filter(isRepositoryName) : [];
}

/** The jobs that a delivery asks for in its own repository. */
export function jobsOf(event: string, payload: AppPayload, self: AppIdentity): QueuedJob[] {
  const installation = installationIn(payload);
  if (!installation) return [];
  if (GAINS_REPOSITORIES.includes(`${event}.${textOf(payload.action)}`)) return [{ kind: 'sweep', installation }];
  if (Array.isArray(payload.repositories_added))
    return namesIn(payload.repositories_added).map((repository) => ({
      kind: 'reconcile',
      installation,
      repository,
      target: { kind: 'all' },
    }));
  const repository = payload.repository?.full_name;
  if (!isRepositoryName(repository) || isOwnDoing(event, payload, self)) return [];
  const receivedAt = Date.now();
  return targetsOf(event, payload).map((target) => ({
    kind: 'reconcile',
    installation,
    repository,
    target,
    receivedAt,
  }));
}

function formerName(repository: string, { changes }: AppPayload): string {
  const [owner, name] = repository.split('/');
  const { user, organization } = changes?.owner?.from ?? {};
  return `${textOf((organization ?? user)?.login) || owner}/${textOf(changes?.repository?.name?.from) || name}`;
}

/** Any repository may hold a parent of others' policies. The job finds out whether it does. */
function parentJobsOf(event: string, payload: AppPayload): QueuedJob[] {
  const [installation, repository] = [installationIn(payload), payload.repository?.full_name];
  if (!installation) return [];
  const job = (name: string, more: Partial<JobOf<'parent'>> = {}): QueuedJob => ({
    kind: 'parent',
    installation,
    repository: name,
    ...more,
  });
  const gone = (name: string): QueuedJob => job(name, { isGone: true });
  if (!isRepositoryName(repository))
    return [
      ...namesIn(payload.repositories_added).map((name) => job(name)),
      ...namesIn(payload.repositories_removed).map(gone),
    ];
  const [ref, action] = [textOf(payload.ref), textOf(payload.action)];
  if (event === 'push' && /^refs\/(tags\/|heads\/(?!gh-readonly-queue\/))/.test(ref)) {
    const isDefault = ref === `refs/heads/${textOf(payload.repository?.default_branch)}`;
    return [job(repository, { push: { ref, isDefault, range: rangeIn(payload) } })];
  }
  if (event !== 'repository' || (action === 'edited' && !payload.changes?.default_branch)) return [];
  if (action === 'deleted') return [gone(repository)];
  const former = formerName(repository, payload);
  if (former === repository) return [job(repository)];
  // Judging its own pull requests notes its parents under its new name.
  return [gone(former), job(repository), { kind: 'reconcile', installation, repository, target: { kind: 'all' } }];
}

/** All that a delivery asks for. */
export function workFor(event: string, payload: AppPayload, self: AppIdentity): QueuedJob[] {
  return [...jobsOf(event, payload, self), ...parentJobsOf(event, payload)];
}
