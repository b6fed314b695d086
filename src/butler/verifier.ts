import { acceptance } from '../gates/acceptance.ts';
import { contract } from '../gates/contract.ts';
import { paired } from '../gates/paired.ts';
import { plan } from '../gates/plan.ts';
import { scope } from '../gates/scope.ts';
import { highestMode, type Mode, type ModeRules } from '../model/mode.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { localSnapshot } from '../snapshot/local.ts';
import { isRecordName } from '../task/file-names.ts';
import { judge } from '../verdict/judge.ts';
import { commitTree } from './commits.ts';
import { recordEvidence } from './evidence.ts';
import { failuresOf } from './gates.ts';
import { entryOf, type Intake } from './intake.ts';
import type { Assessment, Delivery, Surroundings } from './job.ts';
import { interruption, obstruction, type RunObstruction } from './obstruction.ts';
import { modelBar } from './routing.ts';
import { raisedObstructions, stopConditionsMet } from './stops.ts';

const GATES = [plan, scope, paired, contract, acceptance];

function workSubject({ task }: Intake, { name }: Delivery['maid']): string {
  return `Implement ${task.id} (Maid: ${name})`;
}

async function snapshotAt({ repository, snapshot, task }: Intake, head: string): Promise<Snapshot> {
  return (await localSnapshot({ cwd: repository.root, base: snapshot.base, head, tasks: [task.path] })).snapshot;
}

/** A Maid is told to keep to the plan's list in every mode, so it is held to that unless the policy says otherwise. */
function rulesFor({ policy, task }: Intake, mode: Mode): ModeRules {
  const rules = policy.modes[mode];
  const strict = task.scope?.allow.length && policy.overrides[mode]?.gates?.scope === undefined;
  return strict ? { ...rules, gates: { ...rules.gates, scope: true } } : rules;
}

function noWork(): RunObstruction {
  const reason = 'The Maid changed no code. Its word that the work is done counts for nothing.';
  const next = 'Make the change that the plan describes, or raise an obstruction that says why not.';
  return obstruction({ code: 'no_change', owner: 'maid', field: 'transition.desired_state', reason, next });
}

function outgrown(intake: Intake, { maid }: Delivery, mode: Mode): RunObstruction[] {
  const bar = modelBar(maid, { ...intake, mode });
  const next = 'Give the task to another Maid, or narrow the plan.';
  const reason = `The work has become ${mode}. ${bar}`;
  return bar ? [obstruction({ code: 'mode_disallowed', owner: 'brain', field: 'actor', reason, next })] : [];
}

/** Judges an Executor's work as its pull request will be judged: from the commit, with evidence that the Butler records. */
export async function verifyWork(intake: Intake, delivery: Delivery, around: Surroundings): Promise<Assessment> {
  const { repository, start, task } = intake;
  const commitOf = (tree: string): Promise<string> =>
    commitTree(repository, { tree, parent: start, subject: workSubject(intake, delivery.maid), task });
  const work = await commitOf(delivery.tree);
  const code = delivery.files.filter(({ path }) => !(path.startsWith(`${task.path}/`) && isRecordName(path)));
  const wroteResult = delivery.files.some(({ path }) => path === task.result.path);
  const raised = wroteResult ? raisedObstructions(entryOf(await snapshotAt(intake, work), task.path).task) : [];
  const early = [...stopConditionsMet(intake, code), ...raised];
  if (delivery.launch.failure || early.some(({ owner }) => owner === 'brain')) return { obstructions: early };

  const recorded = await recordEvidence(intake, delivery, work, around);
  if (!recorded) return { obstructions: [interruption()] };
  const commit = await commitOf(recorded.tree);
  const snapshot = await snapshotAt(intake, commit);
  const { verdict } = judge(snapshot);
  const mode = highestMode([intake.mode, verdict.mode.effective]);
  const ofGates = failuresOf(GATES, snapshot, verdict.mode.effective, rulesFor(intake, verdict.mode.effective));
  // The Butler's own words about a failed run or result.json say what the gates would say again.
  const said = new Set([
    ...(recorded.obstructions.length > 0 ? ['run_failed', 'evidence_stale'] : []),
    ...early.map((each) => each.code),
  ]);
  const obstructions = [
    ...(code.length === 0 ? [noWork()] : []),
    ...early,
    ...recorded.obstructions,
    ...ofGates.filter((each) => !said.has(each.code)),
    ...outgrown(intake, delivery, mode),
  ];
  const { failingOutput, notes } = recorded;
  return { obstructions, commit: delivery.files.length > 0 ? commit : undefined, failingOutput, verdict, notes };
}
