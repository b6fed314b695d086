import type { Bot } from '../../bot/evaluation.ts';
import { publishCheckRun } from '../../bot/publishers.ts';
import { reconcile } from '../../bot/reconcile.ts';
import type { Target } from '../../bot/targets.ts';
import type { PullState } from '../../sources/github/pull-state.ts';
import type { FollowUp, JobOf, Lease, QueuedJob } from './jobs.ts';
import { describeJob } from './log.ts';
import type { Services } from './services.ts';

/** One group's job can overlap the whole queue's, so the whole queue's gets the last word. */
function afterGroup(target: Target): Target[] {
  return target.kind === 'queue' && target.sha ? [{ kind: 'queue', branch: target.branch }] : [];
}

export async function runReconcile(
  services: Services,
  job: JobOf<'reconcile'>,
  lease: Lease,
): Promise<FollowUp & { errors: unknown[]; passMayStand?: boolean }> {
  const { connections, cache, metrics, log } = services;
  const { installation, repository, target, receivedAt } = job;
  const bot: Bot = {
    github: connections.asInstallation(installation, repository, lease),
    gates: 'all',
    cache,
    publish: publishCheckRun,
    comment: true,
    sealer: services.sealer,
    withoutPolicy: services.options.withoutPolicy,
    overlapping: false,
    onRead({ viewer }: PullState): void {
      services.self.login = viewer;
    },
  };
  const startedAt = Date.now();
  const { evaluation, result, published, errors, followUps, recheckSeconds, passMayStand } = await reconcile(
    bot,
    target,
  );
  if (result && published) {
    const state = evaluation?.kind === 'failed' ? 'error' : result.state;
    metrics.results.inc({ state });
    if (receivedAt && state !== 'error') metrics.timeToVerdict.observe((Date.now() - receivedAt) / 1000);
    log.info({ ...describeJob(job), state, startedAt }, 'published');
  }
  const again = { kind: 'reconcile', installation, repository } as const;
  return {
    errors,
    passMayStand,
    now: [...followUps, ...afterGroup(target)].map((next): QueuedJob => ({ ...again, target: next, receivedAt })),
    later: recheckSeconds === undefined ? undefined : { job: { ...again, target }, seconds: recheckSeconds },
  };
}
