// What to tell an author whose criteria fail, or lack a result or a test.
import { joinPath } from '../model/files.ts';
import { type Finding, findingOf } from '../model/gate.ts';
import { type Snapshot, writes } from '../model/snapshot.ts';
import { reportOf } from '../model/step.ts';
import { hasFolder, storedValue, type Task } from '../model/task.ts';
import { listOf, shellWord, unique } from '../text/words.ts';
import type { CriterionState } from './criteria.ts';
import { baseOption, requiredProfile, verifyCommand } from './run-state.ts';
import { witnessCommand } from './witness.ts';

const MOST_IDS = 8;

function idsOf(some: CriterionState[]): string {
  const ids = some.map(({ criterion }) => criterion.id);
  return listOf(ids, MOST_IDS);
}

export function failureFinding({ policy }: Snapshot, task: Task, { criterion, proof, claim }: CriterionState): Finding {
  const { path, line } = claim ?? (policy.witness ? criterion : { path: task.evidence.path, line: undefined });
  const cause = `${criterion.id} does not hold: ${proof}. One failure outweighs any pass or claim.`;
  const fix = claim
    ? 'Fix the cause, then write the new result. If the line tells what the code should do, say that without a mark of failure.'
    : `Fix the cause, then ${policy.witness ? 'push' : 'record the run again'}.`;
  return findingOf({ path, line, cause, fix }, 'criterion_failed');
}

function nameATest({ policy }: Snapshot, task: Task, { criterion }: CriterionState): string {
  if (policy.witness)
    return `put "${criterion.id}" in the name of a test that this change adds, or name a test in the plan with (test: \`its name\`)`;
  return `put "${task.id} ${criterion.id}" in a test's name and record a run with a test report`;
}

export function unprovenFindings(snapshot: Snapshot, task: Task, lacking: CriterionState[]): Finding[] {
  const [first] = lacking;
  if (!first) return [];
  const seen = lacking.find(({ claim }) => claim) ?? first;
  const old = unique(task.claims.map(({ path }) => path)).filter((path) => !writes(snapshot, path));
  const reused = old.length
    ? ` The results in ${listOf(old)} were not written by this change, so they do not count.`
    : '';
  const cause = `There is no passing result for ${idsOf(lacking)} (${seen.criterion.id}: ${seen.proof}).${reused}`;
  const claim = `Write the result, as in \`| ${first.criterion.id} | PASS |\`, in the table under \`## Results\` in ${joinPath(task.path, 'handoff.md')}`;
  const inFolder = first.criterion.manual ? `${claim}.` : `${claim}, or ${nameATest(snapshot, task, first)}.`;
  const fix = hasFolder(task) ? inFolder : 'Check each one, then write it with a ticked box, as in `- [x] …`.';
  const { path, line } = seen.claim ?? seen.criterion;
  return [findingOf({ path, line, cause, fix }, 'criterion_unproven')];
}

/** A run that reads no report proves nothing, however often it is repeated. */
function howToReadTests(snapshot: Snapshot, task: Task): { first: string; command?: string } {
  const profile = requiredProfile(snapshot.policy);
  const steps = profile.kind === 'named' ? profile.steps : (storedValue(task.evidence)?.steps ?? []);
  const command = snapshot.policy.witness ? witnessCommand(snapshot) : verifyCommand(snapshot, task);
  if (steps.some(reportOf)) return { first: '', command };
  if (profile.kind === 'named') {
    return {
      first: `No step of the profile \`${profile.name}\` has \`report\`: add it to the policy on the base branch first. `,
    };
  }
  return {
    first: '',
    command: `warrant verify ${shellWord(task.id)}${baseOption(snapshot)} --junit REPORT.xml -- YOUR_TEST_COMMAND`,
  };
}

export function untestedFindings(snapshot: Snapshot, task: Task, lacking: CriterionState[]): Finding[] {
  const [first] = lacking;
  if (!first) return [];
  const { id, path, line } = first.criterion;
  const cause = `No passing test proves ${idsOf(lacking)}, and a claim is not enough in this mode (${id}: ${first.proof}).`;
  const { first: before, command } = howToReadTests(snapshot, task);
  const fix = `${before}For each, ${nameATest(snapshot, task, first)}; or mark it (manual) in the plan and have the plan approved again.`;
  return [{ ...findingOf({ path, line, cause, fix }, 'criterion_untested'), command }];
}

export function unshownFindings(snapshot: Snapshot, lacking: CriterionState[]): Finding[] {
  const [first] = lacking;
  if (!first) return [];
  const { id, path, line } = first.criterion;
  const cause = `No test of ${idsOf(lacking)} was seen to fail without this change (${id}: ${first.proof}).`;
  const fix =
    'Make the test check what the change does. If the criterion held before too, mark it (keeps) in the plan and have the plan approved again.';
  return [{ ...findingOf({ path, line, cause, fix }, 'criterion_not_proven'), command: witnessCommand(snapshot) }];
}
