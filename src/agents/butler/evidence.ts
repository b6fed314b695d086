import { join } from 'node:path';
import { ancestorsOf } from '../../core/model/files.ts';
import { POLICY_PATH, type Policy } from '../../core/model/policy.ts';
import type { Progress } from '../../core/model/step.ts';
import { requiredProfile, stepFailure } from '../../core/proofs/run-state.ts';
import { listOf, unique } from '../../core/text/words.ts';
import { type Verification, verifyTask } from '../../evidence/verify.ts';
import type { IntentRoute } from '../../generated/policy.ts';
import type { Repository } from '../../sources/git/repository.ts';
import { fromNulList } from './commits.ts';
import { minimalEnvironment } from './environment.ts';
import type { Intake } from './intake.ts';
import type { MaidWork, RunContext } from './job.ts';
import { obstruction, obstructionFrom, type RunObstruction } from './obstruction.ts';
import { lastLineOf, openLog } from './output-log.ts';
import { openWorktree, stage, writeTree } from './worktree.ts';

const FIELD = 'warrant_required.evidence_required';

export interface RecordedEvidence {
  /** The work with its evidence/run.json. */
  tree: string;
  obstructions: RunObstruction[];
  failingOutput: string;
  notes: string[];
}

/** The route's profile, then the one whose run the gate accepts, if that is another. */
export function profilesToRun(policy: Policy, route: IntentRoute | undefined): string[] {
  const required = requiredProfile(policy);
  return required.kind === 'named' ? unique([route?.verification_profile ?? required.name, required.name]) : [];
}

function runObstructions({ run, entry }: Verification): RunObstruction[] {
  const kind = { code: 'verification_failed', owner: 'maid', field: FIELD } as const;
  const ofSteps = run.steps.flatMap((step) => {
    const failure = stepFailure(step);
    const reason = `The step \`${step.name}\` (\`${step.command}\`) failed. ${failure}`;
    const next = 'Find the cause in its output, and fix it.';
    return failure ? [obstruction({ ...kind, paths: [entry.task.evidence.path], reason, next })] : [];
  });
  return run.failure ? [obstructionFrom(run.failure, kind), ...ofSteps] : ofSteps;
}

/** The commonest reason why steps that pass for the user fail here. */
async function freshCheckoutNote(repository: Repository): Promise<string[]> {
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const ignored = fromNulList(await repository.git(args)).toSorted(
    (a, b) => ancestorsOf(a).length - ancestorsOf(b).length,
  );
  if (ignored.length === 0) return [];
  return [
    `The steps ran in a fresh checkout, without what git ignores in yours: ${listOf(ignored, 5)}. If they need any of ` +
      `it, make its installation (such as \`npm ci\`) the profile's first step, in ${POLICY_PATH} on the base branch.`,
  ];
}

function progressLine(progress: Progress): string | null {
  if (progress.kind === 'started') return `verifying: ${progress.step.name}`;
  return progress.kind === 'ended' ? `${progress.record.passed ? '✓' : '✗'} ${progress.record.name}` : null;
}

/**
 * Runs the steps in a fresh checkout of the commit, so that no ignored file of the Maid's can make them pass and the
 * excluded sources are back. null means that the run was interrupted.
 */
export async function recordEvidence(
  { repository, task, policy, snapshot }: Intake,
  { route, records }: MaidWork,
  commit: string,
  { env, signal, report }: RunContext,
): Promise<RecordedEvidence | null> {
  const checkout = await openWorktree(repository, commit);
  const log = openLog(join(records, 'verify.log'));
  const request = {
    cwd: checkout.root,
    task: task.path,
    base: snapshot.base,
    env: minimalEnvironment(env, route.verification_env),
    signal,
    onOutput(chunk: Buffer): void {
      log.add(chunk);
      report('activity', lastLineOf(chunk));
    },
    onProgress(progress: Progress): void {
      const line = progressLine(progress);
      if (line) report('step', `  ${line}`);
    },
  };
  try {
    let last: Verification | null = null;
    for (const profile of profilesToRun(policy, route)) {
      last = await verifyTask({ ...request, profile });
      if (!last?.run.passed) break;
    }
    if (!last) return null;
    await stage(checkout, [task.evidence.path]);
    const outputs = last.failingOutput.map(({ step, output }) => `Output of the step ${step}:\n${output}`);
    const idle = last.run.steps.length === 0 ? ['No verification step covers the changed paths, so none was run.'] : [];
    return {
      tree: await writeTree(checkout),
      obstructions: runObstructions(last),
      failingOutput: outputs.join('\n\n'),
      notes: outputs.length > 0 ? await freshCheckoutNote(repository) : idle,
    };
  } finally {
    checkout.remove();
    log.close();
  }
}
