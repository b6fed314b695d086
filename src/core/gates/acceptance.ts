import { joinPath } from '../model/files.ts';
import { type Finding, findingOf, forEachTask, type Gate, type GateInput, type GateOutcome } from '../model/gate.ts';
import { type Snapshot, type TaskInChange, writes } from '../model/snapshot.ts';
import { criterionKey, hasFolder, planName, storedValue, type Task } from '../model/task.ts';
import { successfulCheck } from '../proofs/checked.ts';
import { type AcceptanceLevel, type CriterionState, criterionStates, currentRun, levelOf } from '../proofs/criteria.ts';
import { folderNeeded } from '../proofs/folder-needed.ts';
import { runFindings } from '../proofs/run-findings.ts';
import { baseOption, requiredProfile, runPassed, verifyCommand } from '../proofs/run-state.ts';
import { count, listOf, shellWord, unique } from '../text/words.ts';

const MOST_FAILURES = 10;
const MOST_IDS = 8;

function idsOf(some: CriterionState[]): string {
  const ids = some.map(({ criterion }) => criterion.id);
  return listOf(ids, MOST_IDS);
}

function planFindings({ task, covers }: TaskInChange, level: AcceptanceLevel): Finding[] {
  const path = task.planPath;
  if (task.criteria.length === 0 && !task.criteriaOptional && level !== 'checked') {
    const cause = `The ${planName(task)} has no acceptance criteria, so nothing can be shown to hold.`;
    const fix = 'List them under `## Acceptance Criteria`, as in `- AC-1: an expired token is refused`.';
    return [findingOf({ path, cause, fix }, 'no_criteria')];
  }
  const known = new Set(task.criteria.map(({ id }) => criterionKey(id)));
  const unknown = covers?.filter((id) => !known.has(criterionKey(id))) ?? [];
  if (unknown.length === 0 && covers?.length !== 0) return [];
  const cause = `The change says that it covers ${unknown.length ? listOf(unknown) : 'nothing'}, which is not a criterion of ${task.id}.`;
  return [findingOf({ path, cause, fix: 'Correct the ids after `covers` in the `Task:` line.' }, 'unknown_criterion')];
}

function failureFinding(task: Task, { criterion, proof, claim }: CriterionState): Finding {
  const { path, line } = claim ?? { path: task.evidence.path, line: undefined };
  const cause = `${criterion.id} does not hold: ${proof}. One failure outweighs any pass or claim.`;
  const fix = claim
    ? 'Fix the cause, then write the new result. If the line tells what the code should do, say that without a mark of failure.'
    : 'Fix the cause, then record the run again.';
  return findingOf({ path, line, cause, fix }, 'criterion_failed');
}

function nameATest(task: Task, { criterion }: CriterionState): string {
  return `put "${task.id} ${criterion.id}" in a test's name and record a run with a JUnit report`;
}

function unprovenFindings(snapshot: Snapshot, task: Task, lacking: CriterionState[]): Finding[] {
  const [first] = lacking;
  if (!first) return [];
  const seen = lacking.find(({ claim }) => claim) ?? first;
  const old = unique(task.claims.map(({ path }) => path)).filter((path) => !writes(snapshot, path));
  const reused = old.length
    ? ` The results in ${listOf(old)} were not written by this change, so they do not count.`
    : '';
  const cause = `There is no passing result for ${idsOf(lacking)} (${seen.criterion.id}: ${seen.proof}).${reused}`;
  const claim = `Write the result, as in \`| ${first.criterion.id} | PASS |\`, in the table under \`## Results\` in ${joinPath(task.path, 'handoff.md')}`;
  const inFolder = first.criterion.manual ? `${claim}.` : `${claim}, or ${nameATest(task, first)}.`;
  const fix = hasFolder(task) ? inFolder : 'Check each one, then write it with a ticked box, as in `- [x] …`.';
  const { path, line } = seen.claim ?? seen.criterion;
  return [findingOf({ path, line, cause, fix }, 'criterion_unproven')];
}

/** A run that reads no report proves nothing, however often it is repeated. */
function howToReadTests(snapshot: Snapshot, task: Task): { first: string; command?: string } {
  const profile = requiredProfile(snapshot.policy);
  const steps = profile.kind === 'named' ? profile.steps : (storedValue(task.evidence)?.steps ?? []);
  if (steps.some(({ junit }) => junit)) return { first: '', command: verifyCommand(snapshot, task) };
  if (profile.kind === 'named') {
    return {
      first: `No step of the profile \`${profile.name}\` has \`junit\`: add it to the policy on the base branch first. `,
    };
  }
  return {
    first: '',
    command: `warrant verify ${shellWord(task.id)}${baseOption(snapshot)} --junit REPORT.xml -- YOUR_TEST_COMMAND`,
  };
}

function untestedFindings(snapshot: Snapshot, task: Task, lacking: CriterionState[]): Finding[] {
  const [first] = lacking;
  if (!first) return [];
  const { id, path, line } = first.criterion;
  const cause = `No passing test proves ${idsOf(lacking)}, and a claim is not enough in this mode (${id}: ${first.proof}).`;
  const { first: before, command } = howToReadTests(snapshot, task);
  const fix = `${before}For each, ${nameATest(task, first)}; or mark it (manual) in the plan and have the plan approved again.`;
  return [{ ...findingOf({ path, line, cause, fix }, 'criterion_untested'), command }];
}

/** Claims need no run. One that failed or is unreadable still blocks, and a stale one is worth a word. */
function optionalRunFindings(snapshot: Snapshot, task: Task, claimsSuffice: boolean): Finding[] {
  const written = hasFolder(task) && writes(snapshot, task.evidence.path);
  return runFindings(snapshot, task).flatMap((finding): Finding[] => {
    if (finding.code === 'run_failed') return [finding];
    if (!written) return [];
    return [claimsSuffice && finding.code !== 'evidence_invalid' ? { ...finding, status: 'note' } : finding];
  });
}

function summarise(all: CriterionState[], run: string): string {
  const tally = (['tested', 'claimed', 'failed', 'unproven', 'open'] as const).flatMap((status) => {
    const amount = all.filter((standing) => standing.status === status).length;
    return amount ? [`${amount} ${status}`] : [];
  });
  return `${all.length ? `${count(all.length, 'criterion', 'criteria')}: ${tally.join(', ')}` : 'no criteria'}${run}`;
}

function judgeTask({ snapshot, rules }: GateInput, entry: TaskInChange): GateOutcome {
  const { task } = entry;
  const level = levelOf(task, rules.gates.acceptance);
  const needsRun = level === 'recorded' || level === 'tested';
  if (needsRun && !hasFolder(task))
    return { because: 'no run is recorded', findings: [folderNeeded(task, 'a recorded run')] };
  const all = criterionStates(snapshot, entry, rules.gates.acceptance);
  const run = currentRun(snapshot, entry);
  const check = rules.gates.acceptance === 'checked' && !run ? successfulCheck(snapshot) : null;
  const needsTest = ({ criterion }: CriterionState): boolean => level === 'tested' && !criterion.manual;
  const untested = all.filter((each) => needsTest(each) && ['claimed', 'unproven'].includes(each.status));
  const unproven = all.filter((each) => !needsTest(each) && each.status === 'unproven');
  const failed = all.filter(({ status }) => status === 'failed').slice(0, MOST_FAILURES);
  const ofRun = needsRun ? runFindings(snapshot, task) : optionalRunFindings(snapshot, task, unproven.length === 0);
  // Until the run is in order, what its tests will prove is unknown, and asking for more would mislead.
  const awaitsRun = ofRun.some(({ status }) => status === 'fail');
  const findings = [
    ...planFindings(entry, level),
    ...task.claimProblems
      .filter(({ path }) => !path || writes(snapshot, path))
      .map((problem) => findingOf(problem, 'results_unreadable')),
    ...failed.map((standing) => failureFinding(task, standing)),
    ...ofRun,
    ...(check?.findings ?? []),
    ...(awaitsRun
      ? []
      : [...untestedFindings(snapshot, task, untested), ...unprovenFindings(snapshot, task, unproven)]),
  ];
  const noRun = needsRun ? '; no current run' : check ? `; ${check.because}` : '';
  return { because: summarise(all, run ? `; the run ${runPassed(run) ? 'passed' : 'failed'}` : noRun), findings };
}

export const acceptance: Gate = {
  id: 'acceptance',
  code: 'V-1',
  about:
    'At `checked`, a check succeeded or a recorded run passed, and no criterion is known to fail. Above that, every ' +
    'criterion needs a passing result. At `claimed`, write it in the handoff. At `recorded`, also ' +
    'commit a passing `warrant verify` of the final code. At `tested`, a test whose name holds the ids of the task ' +
    'and the criterion must pass, unless the plan marks the criterion (manual).',
  field: 'transition.desired_state.acceptance_conditions',
  needsTask: true,
  stages: ['change'],
  settings: ['checked', 'claimed', 'recorded', 'tested'],
  butler: ['after'],
  briefing: (): string => 'Every criterion holds, at the depth given below.',
  judge: (input: GateInput): GateOutcome => forEachTask(input, (entry) => judgeTask(input, entry)),
};
