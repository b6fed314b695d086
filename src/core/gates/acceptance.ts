import { type Finding, findingOf, forEachTask, type Gate, type GateInput, type GateOutcome } from '../model/gate.ts';
import { type TaskInChange, writes } from '../model/snapshot.ts';
import { criterionKey, hasFolder, planName } from '../model/task.ts';
import {
  type AcceptanceLevel,
  type CriterionState,
  criterionStates,
  isWitnessLevel,
  levelOf,
} from '../proofs/criteria.ts';
import { failureFinding, unprovenFindings, unshownFindings, untestedFindings } from '../proofs/criteria-findings.ts';
import { needsRun, runEvidence } from '../proofs/evidence.ts';
import { folderNeeded } from '../proofs/folder-needed.ts';
import { count, listOf } from '../text/words.ts';

const MOST_FAILURES = 10;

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

function summarise(all: CriterionState[], run: string | undefined): string {
  const tally = (['proven', 'tested', 'claimed', 'failed', 'unproven', 'open'] as const).flatMap((status) => {
    const amount = all.filter((standing) => standing.status === status).length;
    return amount ? [`${amount} ${status}`] : [];
  });
  const criteria = all.length ? `${count(all.length, 'criterion', 'criteria')}: ${tally.join(', ')}` : 'no criteria';
  return run ? `${criteria}; ${run}` : criteria;
}

function judgeTask({ snapshot, rules }: GateInput, entry: TaskInChange): GateOutcome {
  const { task } = entry;
  const setting = rules.gates.acceptance;
  const level = levelOf(snapshot, task, setting);
  if (needsRun(level) && !hasFolder(task) && !snapshot.policy.witness)
    return { because: 'no run is recorded', findings: [folderNeeded(task, 'a recorded run')] };
  const all = criterionStates(snapshot, entry, setting);
  const needsTest = ({ criterion }: CriterionState): boolean =>
    (level === 'tested' || isWitnessLevel(level)) && !criterion.manual;
  const untested = all.filter((each) => needsTest(each) && ['claimed', 'unproven'].includes(each.status));
  const unproven = all.filter((each) => !needsTest(each) && each.status === 'unproven');
  const unshown = all.filter(
    (each) => level === 'proven' && needsTest(each) && each.status === 'tested' && !each.criterion.keeps,
  );
  const failed = all.filter(({ status }) => status === 'failed').slice(0, MOST_FAILURES);
  const question = { level, needsCheck: setting === 'checked', claimsSuffice: unproven.length === 0 };
  const evidence = runEvidence(snapshot, entry, question);
  const findings = [
    ...planFindings(entry, level),
    ...task.claimProblems
      .filter(({ path }) => !path || writes(snapshot, path))
      .map((problem) => findingOf(problem, 'results_unreadable')),
    ...failed.map((standing) => failureFinding(snapshot, task, standing)),
    ...evidence.findings,
    ...(evidence.isPending
      ? []
      : [
          ...untestedFindings(snapshot, task, untested),
          ...unshownFindings(snapshot, unshown),
          ...unprovenFindings(snapshot, task, unproven),
        ]),
  ];
  return { because: summarise(all, evidence.because), findings };
}

export const acceptance: Gate = {
  id: 'acceptance',
  code: 'V-1',
  about:
    'At `checked`, a check succeeded or a recorded run passed, and no criterion is known to fail. Above that, every ' +
    'criterion needs a passing result. At `claimed`, write it in the handoff. At `recorded`, also ' +
    'commit a passing `warrant verify` of the final code. At `tested`, a test whose name holds the ids of the task ' +
    'and the criterion must pass, unless the plan marks the criterion (manual). A witness in CI stands in for that ' +
    "run. At `witnessed` only the witness counts, and the criterion's id is enough in a new test. At `proven`, that " +
    'test also fails without the change, unless the plan marks the criterion (keeps).',
  field: 'transition.desired_state.acceptance_conditions',
  needsTask: true,
  stages: ['change'],
  settings: ['checked', 'claimed', 'recorded', 'tested', 'witnessed', 'proven'],
  strictness: [
    ['checked', 'recorded', 'tested', 'witnessed', 'proven'],
    ['claimed', true, 'recorded', 'tested', 'witnessed', 'proven'],
  ],
  butler: ['after'],
  briefing: (): string => 'Every criterion holds, at the depth given below.',
  judge: (input: GateInput): GateOutcome => forEachTask(input, (entry) => judgeTask(input, entry)),
};
