import type { NamedCheck } from '../../generated/policy.ts';
import { type Finding, findingOf, type Gate, type GateInput, notRequired, type Outcome } from '../model/gate.ts';
import type { CheckFacts } from '../model/pull.ts';
import { changedPaths, type Snapshot } from '../model/snapshot.ts';
import { pathMatcher } from '../text/paths.ts';
import { count, listOf, sameName, unique } from '../text/words.ts';

function quoted(checks: { name: string }[]): string {
  return listOf(unique(checks.map(({ name }) => `\`${name}\``)), 5);
}

function waiting(code: string, reason: string, next: string): Finding[] {
  return [{ status: 'waiting', code, owner: 'maid', reason, next }];
}

function failedOrRunning(checks: CheckFacts[]): Finding[] {
  const failed = checks.filter(({ state }) => state === 'failure');
  const running = checks.filter(({ state }) => state === 'running');
  if (failed.length > 0) {
    const reason = `${quoted(failed)} failed on the head commit.`;
    return [
      {
        status: 'fail',
        code: 'check_failed',
        owner: 'maid',
        reason,
        next: 'Fix the cause and push, or run it again.',
        link: failed[0]?.link,
      },
    ];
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
    return waiting(
      'check_missing',
      reason,
      "Wait for it. If it never starts, check its workflow's triggers and its name in the policy.",
    );
  }
  const unfinished = failedOrRunning(runs);
  if (unfinished.length > 0 || runs.some(({ state }) => state === 'success')) return unfinished;
  const reason = `${quoted([named])} was skipped or neutral, which is not a success.`;
  return [
    {
      status: 'fail',
      code: 'check_skipped',
      owner: 'maid',
      reason,
      next: 'Make it run on this change.',
      link: runs[0]?.link,
    },
  ];
}

function anyCheckFindings(checks: CheckFacts[]): Finding[] {
  const unfinished = failedOrRunning(checks);
  if (unfinished.length > 0 || checks.some(({ state }) => state === 'success')) return unfinished;
  const next = 'Wait for CI. If the repository has none, add one or ask a Brain to waive `checks`.';
  return waiting(
    'check_missing',
    'This mode needs a successful check on the head commit, and there is none yet.',
    next,
  );
}

function namedFor(snapshot: Snapshot): NamedCheck[] {
  return snapshot.policy.checks.filter(({ paths }) => !paths || changedPaths(snapshot).some(pathMatcher(paths)));
}

function judge({ snapshot, rules, stage }: GateInput): Outcome {
  const named = namedFor(snapshot);
  if (named.length === 0 && (stage === 'plan' || rules.gates.checks === 'if_named'))
    return notRequired('the policy names no check for this change');
  const checks = snapshot.pull?.checks;
  if (checks === null) {
    const problem = {
      cause: "The token cannot read the head commit's checks.",
      fix: 'Give it `checks: read` and `statuses: read`.',
    };
    return { because: 'the checks cannot be read', findings: [findingOf(problem, 'checks_unreadable', 'brain')] };
  }
  if (!checks) {
    const reason = `${named.length > 0 ? quoted(named) : 'CI'} must succeed on GitHub, which was not asked.`;
    return {
      because: 'checks run on GitHub',
      findings: waiting('checks_unknown', reason, 'Push, and let the checks run on the pull request.'),
    };
  }
  const findings =
    named.length > 0 ? named.flatMap((check) => namedCheckFindings(check, checks)) : anyCheckFindings(checks);
  const succeeded =
    named.length > 0 ? quoted(named) : count(checks.filter(({ state }) => state === 'success').length, 'check');
  const failed = findings.some(({ status }) => status === 'fail');
  return {
    because:
      findings.length === 0 ? `${succeeded} succeeded` : `a check has ${failed ? 'not succeeded' : 'yet to succeed'}`,
    findings,
  };
}

export const checks: Gate = {
  id: 'checks',
  about:
    'Each check that the policy names succeeded on the head commit and came from the named app. Where the mode ' +
    'needs checks and none is named, one must succeed and none may fail or be running.',
  field: 'warrant_required.evidence_required',
  judge,
};
