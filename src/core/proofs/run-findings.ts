import type { RunRecord } from '../../generated/run.ts';
import { type Finding, findingOf } from '../model/gate.ts';
import { POLICY_PATH } from '../model/policy.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { isDigestOf, type Task } from '../model/task.ts';
import { listOf, shorten } from '../text/words.ts';
import { requiredProfile, runPassed, staleReasons, stepFailure, verifyCommand } from './run-state.ts';

function whyFailed(run: RunRecord): string {
  const steps = run.steps.flatMap((step) => {
    const failure = stepFailure(step);
    return failure ? [`Step \`${step.name}\`: ${failure}`] : [];
  });
  const causes = run.failure ? [run.failure.cause, ...steps] : steps;
  return shorten(['The recorded run failed.', ...causes].join(' '), 600);
}

function ambiguousProfile(names: string[]): Finding {
  return {
    status: 'fail',
    code: 'profile_ambiguous',
    owner: 'brain',
    paths: [POLICY_PATH],
    reason: `The policy has the verification profiles ${listOf(names)}, and does not say which one counts.`,
    next: 'Name one of them `default` in the policy on the base branch.',
  };
}

/** What keeps the task's run from being a current, passing one. */
export function runFindings(snapshot: Snapshot, task: Task): Finding[] {
  const { evidence } = task;
  const command = verifyCommand(snapshot, task);
  const finding = (code: string, reason: string, next: string): Finding[] => [
    { status: 'fail', code, paths: [evidence.path], reason, next, command },
  ];
  const again = 'Record the run again, and commit it.';
  if (evidence.state === 'invalid') {
    const first = evidence.problems[0] ?? { path: evidence.path, cause: 'The file cannot be read.', fix: again };
    return [{ ...findingOf(first, 'evidence_invalid'), next: again, command }];
  }
  const profile = requiredProfile(snapshot.policy);
  if (profile.kind === 'ambiguous') return [ambiguousProfile(profile.names)];
  if (evidence.state === 'missing') {
    return finding('evidence_missing', `No run is recorded for ${task.id}.`, 'Record a run, and commit it.');
  }
  const run = evidence.value;
  const stale = staleReasons(snapshot, task, run);
  if (stale.length) {
    // A run that changed the code is stale from the start, and running it again as it is would not help.
    const reason = `The recorded run does not count: ${stale.join('; ')}. ${run.failure?.cause ?? ''}`;
    // A run that is current on the author's machine is stale here if its base was old or a file was left out.
    const mayDiffer = snapshot.pull !== null && isDigestOf(task, run.plan_digest);
    const next = mayDiffer
      ? 'Run `git fetch`, record the run again, and commit it with every file that it ran on.'
      : again;
    return finding('evidence_stale', shorten(reason.trim(), 600), run.failure?.fix ?? next);
  }
  if (runPassed(run)) return [];
  return finding('run_failed', whyFailed(run), run.failure?.fix ?? 'Fix the cause, then record the run again.');
}
