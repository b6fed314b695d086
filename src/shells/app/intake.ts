import { type Payload, targetsOf, textOf } from '../../bot/targets.ts';
import { sameLogin } from '../../core/model/login.ts';
import { isNamedAfterWarrant } from '../../sources/github/own-checks.ts';
import type { QueuedJob } from './jobs.ts';

export interface AppPayload extends Payload {
  installation?: { id?: unknown };
  repository?: { id?: number; full_name?: unknown };
  repositories_added?: unknown;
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

/** The jobs that a delivery asks for. */
export function jobsOf(event: string, payload: AppPayload, self: AppIdentity): QueuedJob[] {
  const installation = payload.installation?.id;
  if (typeof installation !== 'number' || !Number.isSafeInteger(installation) || installation < 1) return [];
  if (GAINS_REPOSITORIES.includes(`${event}.${textOf(payload.action)}`)) return [{ kind: 'sweep', installation }];
  if (Array.isArray(payload.repositories_added))
    return payload.repositories_added
      .map((added) => added?.full_name)
      .filter(isRepositoryName)
      .map((repository) => ({ kind: 'reconcile', installation, repository, target: { kind: 'all' } }));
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
