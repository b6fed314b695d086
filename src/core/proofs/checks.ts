import type { NamedCheck } from '../../generated/policy.ts';
import type { Finding } from '../model/gate.ts';
import type { CheckFacts } from '../model/pull.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { namesMatcher } from '../text/names.ts';
import { listOf, sameName, unique } from '../text/words.ts';

/** The head's checks without those that `ignore_checks` leaves out; null where they are not known. */
export function countedChecks({ pull, policy }: Snapshot): CheckFacts[] | null {
  const isIgnored = namesMatcher(policy.ignore_checks);
  const isNamed = (name: string): boolean => policy.checks.some((named) => named.name === name);
  return pull?.checks?.filter(({ name }) => isNamed(name) || !isIgnored(name)) ?? null;
}

export function quoted(checks: { name: string }[]): string {
  return listOf(unique(checks.map(({ name }) => `\`${name}\``)), 5);
}

export function waiting(code: string, reason: string, next: string): Finding[] {
  return [{ status: 'waiting', code, reason, next }];
}

function failing(code: string, reason: string, next: string, [first]: CheckFacts[]): Finding[] {
  return [{ status: 'fail', code, reason, next, link: first?.link }];
}

function failedOrRunning(checks: CheckFacts[]): Finding[] {
  const failed = checks.filter(({ state }) => state === 'failure');
  const running = checks.filter(({ state }) => state === 'running');
  if (failed.length > 0) {
    const reason = `${quoted(failed)} failed on the head commit.`;
    return failing('check_failed', reason, 'Fix the cause and push, or run it again.', failed);
  }
  return running.length > 0
    ? waiting('check_running', `Still running: ${quoted(running)}.`, 'Wait; the verdict follows by itself.')
    : [];
}

/** Why a named check is not a success on the head commit. */
export function namedCheckFindings(named: NamedCheck, checks: CheckFacts[]): Finding[] {
  const namesakes = checks.filter(({ name }) => name === named.name);
  const runs = namesakes.filter(({ app }) => !named.app || sameName(app ?? '', named.app));
  if (runs.length === 0) {
    const imitated =
      namesakes.length > 0
        ? ` One of that name came from ${namesakes[0]?.app ?? 'a person'}, which does not count.`
        : '';
    const reason = `${quoted([named])}${named.app ? ` from ${named.app}` : ''} has not reported on the head commit.${imitated}`;
    const next = "Wait for it. If it never starts, check its workflow's triggers and its name in the policy.";
    return waiting('check_missing', reason, next);
  }
  const unfinished = failedOrRunning(runs);
  if (unfinished.length > 0 || runs.some(({ state }) => state === 'success')) return unfinished;
  const reason = `${quoted([named])} was skipped or neutral, which is not a success.`;
  return failing('check_skipped', reason, 'Make it run on this change.', runs);
}

export function anyCheckFindings(checks: CheckFacts[]): Finding[] {
  const unfinished = failedOrRunning(checks);
  if (unfinished.length > 0 || checks.some(({ state }) => state === 'success')) return unfinished;
  const next = 'Wait for CI. If the repository has none, add one or ask a Brain to waive `checks`.';
  const reason = 'This mode needs a successful check on the head commit, and there is none yet.';
  return waiting('check_missing', reason, next);
}
