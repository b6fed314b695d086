import type { NamedCheck } from '../../generated/policy.ts';
import type { Finding } from '../model/gate.ts';
import type { Policy } from '../model/policy.ts';
import type { CheckFacts } from '../model/pull.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { namesMatcher } from '../text/names.ts';
import { listOf, sameName, unique } from '../text/words.ts';

export function withoutIgnored<Check extends Pick<CheckFacts, 'name' | 'service'>>(
  checks: Check[],
  policy: Policy,
): Check[] {
  const isIgnored = namesMatcher(policy.ignore_checks);
  const isNamed = (name: string): boolean => policy.checks.some((named) => named.name === name);
  return checks.filter(({ name, service = name }) => isNamed(name) || !(isIgnored(name) || isIgnored(service)));
}

/** The head's checks without those that `ignore_checks` leaves out; null where they are not known. */
export function countedChecks({ pull, policy }: Snapshot): CheckFacts[] | null {
  return pull?.checks ? withoutIgnored(pull.checks, policy) : null;
}

export function quoted(checks: { name: string }[]): string {
  return listOf(unique(checks.map(({ name }) => `\`${name}\``)), 5);
}

export function waiting(code: string, reason: string, next: string): Finding[] {
  return [{ status: 'waiting', code, reason, next }];
}

function inState(checks: CheckFacts[], wanted: CheckFacts['state']): CheckFacts[] {
  return checks.filter(({ state }) => state === wanted);
}

function failing(code: string, reason: string, next: string, checks: CheckFacts[]): Finding[] {
  return [{ status: 'fail', code, reason, next, link: checks.find(({ link }) => link)?.link }];
}

function failedFindings(failed: CheckFacts[]): Finding[] {
  const skipped = failed.filter(({ skippedSince }) => skippedSince);
  const since = skipped.length > 0 ? ` A later run skipped ${quoted(skipped)}, which does not mend it.` : '';
  const next = 'Open the check and run it again, or fix the cause and push.';
  return failing('check_failed', `${quoted(failed)} failed on the head commit.${since}`, next, failed);
}

function approvalFindings(checks: CheckFacts[]): Finding[] {
  const held = inState(checks, 'needs_approval');
  if (held.length === 0) return [];
  const reason = `${quoted(held)} will not run until a maintainer approves it.`;
  const next = 'Check that the change is safe to run, then open the run and approve it.';
  return [{ status: 'waiting', code: 'check_needs_approval', owner: 'brain', reason, next, link: held[0]?.link }];
}

/** What has failed, waits for approval or still runs. */
export function unfinishedFindings(checks: CheckFacts[]): Finding[] {
  const [failed, running] = [inState(checks, 'failure'), inState(checks, 'running')];
  if (failed.length > 0) return [...failedFindings(failed), ...approvalFindings(checks)];
  const next = 'Wait; the verdict follows by itself.';
  const underWay = running.length > 0 ? waiting('check_running', `Still running: ${quoted(running)}.`, next) : [];
  return [...approvalFindings(checks), ...underWay];
}

/** A named check's own runs, and any workflow run that may hide one. */
export function runsOfNamed(named: NamedCheck, checks: CheckFacts[]): CheckFacts[] {
  return checks
    .filter(({ name, jobs }) => (jobs ?? [name]).includes(named.name))
    .filter(({ app }) => !named.app || sameName(app ?? '', named.app));
}

function missingFindings(named: NamedCheck, checks: CheckFacts[]): Finding[] {
  // A run has no jobs until it is approved, so any such run may hold this check.
  const held = approvalFindings(checks.filter(({ app, jobs }) => jobs && sameName(app ?? '', named.app ?? app ?? '')));
  if (held.length > 0) return held;
  const namesake = checks.find(({ name, jobs }) => name === named.name && !jobs);
  const source = namesake?.app ?? 'a person or from an app that the token cannot see';
  const imitated = namesake ? ` One of that name came from ${source}, which does not count.` : '';
  const reason = `${quoted([named])}${named.app ? ` from ${named.app}` : ''} has not reported on the head commit.${imitated}`;
  const next = "Wait for it. If it never starts, check its workflow's triggers and its name in the policy.";
  return waiting('check_missing', reason, next);
}

/** Why a named check is not a success on the head commit. */
export function namedCheckFindings(named: NamedCheck, checks: CheckFacts[]): Finding[] {
  const runs = runsOfNamed(named, checks);
  if (runs.length === 0) return missingFindings(named, checks);
  const unfinished = unfinishedFindings(runs);
  if (unfinished.length > 0 || runs.some(({ state }) => state === 'success')) return unfinished;
  const reason = `${quoted([named])} was skipped or neutral, which is not a success.`;
  return failing('check_skipped', reason, 'Make it run on this change.', runs);
}

export function anyCheckFindings(checks: CheckFacts[]): Finding[] {
  const unfinished = unfinishedFindings(checks);
  if (unfinished.length > 0 || checks.some(({ state }) => state === 'success')) return unfinished;
  const next = 'Wait for CI. If the repository has none, add one or ask a Brain to waive `checks`.';
  const reason = 'This mode needs a successful check on the head commit, and there is none yet.';
  return waiting('check_missing', reason, next);
}
