// Whether a witness's record is about this change, and whether its run passed.
import type { WitnessStep } from '../../generated/witness.ts';
import type { Finding } from '../model/gate.ts';
import { isFromParent } from '../model/locks.ts';
import { ACTION_FOLDER, POLICY_PATH, writtenTestPaths } from '../model/policy.ts';
import { changedPaths, type Snapshot } from '../model/snapshot.ts';
import { refusedRecord, type WitnessFacts, type WitnessLacking } from '../model/witness.ts';
import { listOf, shorten, unique } from '../text/words.ts';
import { baseOption, requiredProfile, stepsFor } from './run-state.ts';

type SeenRecord = WitnessFacts['record'];

const NOT_ASKED: WitnessLacking = {
  state: 'waiting',
  code: 'witness_unknown',
  reason: 'The witness runs in CI, and GitHub was not asked.',
  next: 'Push, and let it run on the pull request. To see now what it will find, run `warrant witness`.',
};

/** A link in place of a folder above them replaces them too. */
function editedWitness(snapshot: Snapshot): WitnessLacking | null {
  const { witness } = snapshot.policy;
  const holds = (outer: string, inner: string): boolean => `${inner}/`.startsWith(`${outer}/`);
  const edited = changedPaths(snapshot).filter(
    (path) => witness && [witness.workflow, ACTION_FOLDER].some((own) => holds(own, path) || holds(path, own)),
  );
  if (edited.length === 0) return null;
  return refusedRecord(
    'witness_edited',
    `The change edits the witness itself (${listOf(edited, 3)}), so its record does not count.`,
    'Move that edit to a pull request of its own, or ask a Brain to read it and waive the gate.',
  );
}

function lackOfProfile({ policy }: Snapshot): WitnessLacking | null {
  if (requiredProfile(policy).kind === 'named') return null;
  const next = `Give ${POLICY_PATH} on the base branch a verification profile named \`default\`.`;
  return {
    ...refusedRecord('witness_no_profile', 'The policy does not say what the witness is to run.', next),
    owner: 'brain',
  };
}

/** An older Action does not record them, and knows no parents. */
function hadOtherTestPaths({ policy }: Snapshot, { profile: { test_paths: had } }: SeenRecord): boolean {
  return had ? JSON.stringify(had) !== JSON.stringify(writtenTestPaths(policy)) : isFromParent(policy, ['test_paths']);
}

function mismatch(snapshot: Snapshot, record: SeenRecord): WitnessLacking | null {
  const profile = requiredProfile(snapshot.policy);
  if (record.uncommitted || record.change_digest !== snapshot.changeDigest) {
    const reason = "The witness's record is of another change: of other content, or against another base.";
    return refusedRecord('witness_other_change', reason, 'Push a commit, so that it runs on the change as it is now.');
  }
  if (profile.kind !== 'named' || record.profile.hash !== snapshot.policy.profileHashes[profile.name]) {
    const reason = 'The witness ran another profile than the one that the policy on the base branch has now.';
    return refusedRecord('witness_other_profile', reason);
  }
  if (hadOtherTestPaths(snapshot, record)) {
    const reason = 'The witness had other `test_paths` than the policy on the base branch has now.';
    const next = `Run it again. If it warns that it cannot read a parent, write \`test_paths\` in ${POLICY_PATH}.`;
    return refusedRecord('witness_other_profile', reason, next);
  }
  const absent = stepsFor(snapshot, profile.steps).filter(
    ({ name }) => !record.steps.some((step) => step.name === name),
  );
  // A run that failed may have stopped early.
  if (absent.length === 0 || whyFailed(record)) return null;
  const names = listOf(absent.map(({ name }) => `\`${name}\``));
  return refusedRecord('witness_other_profile', `The witness's record lacks the step ${names}.`);
}

export function stepFailed({ passed, failure, tests }: WitnessStep): boolean {
  return !passed || Boolean(failure || tests?.failed);
}

/** Its own `passed` is not enough: its steps and its tests must agree. null if it passed. */
export function whyFailed({ passed, steps, tests }: SeenRecord): string | null {
  const step = steps.find(stepFailed);
  if (step) return shorten(`The step \`${step.name}\` failed. ${step.failure ?? ''}`.trim(), 400);
  const test = tests.find(({ head }) => head === 'failed');
  if (test) return `${quotedTests([test])} failed.`;
  return passed ? null : 'It is recorded as failed.';
}

/** null where no witness is to be judged: the policy has none, or CI is left out. */
export function witnessStanding(snapshot: Snapshot): WitnessFacts | WitnessLacking | null {
  const { witness, policy, gates } = snapshot;
  if (!witness && (!policy.witness || gates === 'files')) return null;
  const fault = editedWitness(snapshot) ?? lackOfProfile(snapshot);
  if (fault || witness?.state !== 'found') return fault ?? witness ?? NOT_ASKED;
  const other = mismatch(snapshot, witness.record);
  return other ? { ...other, link: witness.link } : witness;
}

/** The record that counts, passed or not. */
export function witnessOf(snapshot: Snapshot): WitnessFacts | null {
  const standing = witnessStanding(snapshot);
  return standing?.state === 'found' ? standing : null;
}

export function witnessCommand(snapshot: Snapshot): string {
  return `warrant witness${baseOption(snapshot)}`;
}

/** What keeps the witness's run from being a current, passing one. */
export function witnessFindings(snapshot: Snapshot, standing: WitnessFacts | WitnessLacking): Finding[] {
  if (standing.state !== 'found') {
    const { state, ...finding } = standing;
    return [{ status: state === 'waiting' ? 'waiting' : 'fail', ...finding }];
  }
  const cause = whyFailed(standing.record);
  if (!cause) return [];
  const reason = `The witness's run on this change failed. ${cause}`;
  const next = 'Fix the cause, and push.';
  return [
    { status: 'fail', code: 'witness_failed', reason, next, command: witnessCommand(snapshot), link: standing.link },
  ];
}

/** For a gate's `because`, where `witnessFindings` gave this. */
export function witnessBecause({ status, code }: Finding): string {
  if (code === 'witness_failed') return "the witness's run failed";
  return status === 'waiting' ? 'the witness has yet to report' : 'no record of the witness counts';
}

export function filesOf(tests: { file?: string }[]): string[] {
  return unique(tests.flatMap(({ file }) => file ?? []));
}

/** A backtick in a name would turn the rest of a sentence into code. */
export function quotedTests(tests: { name: string }[], most: number = 3): string {
  return listOf(
    tests.map(({ name }) => `“${shorten(name.replaceAll('`', "'"), 120)}”`),
    most,
  );
}

export function withoutChangeWords({ without_change: without }: SeenRecord['tests'][number]): string {
  return without === 'failed'
    ? 'fails without this change'
    : 'does not load without this change, which is weaker proof';
}
