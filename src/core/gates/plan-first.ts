import { approvalsOnIssues, planStandsOnBase } from '../approvals/approval-state.ts';
import { forEachTask, type Gate, type GateInput, type GateOutcome } from '../model/gate.ts';
import type { TaskInChange } from '../model/snapshot.ts';
import { planName } from '../model/task.ts';

function judgeTask({ authority, rules }: GateInput, entry: TaskInChange): GateOutcome {
  const { task } = entry;
  if (planStandsOnBase(entry, rules)) return { because: 'the plan was approved on the base' };
  const act = authority?.acts.find((each) => each.beforeCode && each.backs.includes(task.path));
  if (act) return { because: `${act.event.actor.login} approved the plan before there was code` };
  const [first, ...others] = approvalsOnIssues(authority, task);
  if (first && [first, ...others].every(({ beforeCode }) => beforeCode))
    return { because: `${first.event.actor.login} approved ${first.issue} before there was code` };
  const finding = { code: 'code_before_approval', paths: [task.planPath] };
  if (!authority) {
    const reason = `The ${planName(task)} is not approved on the base, and only GitHub knows whether it was approved before the code.`;
    const next = 'Approve the plan while its pull request holds no code, or merge the plan by itself first.';
    return {
      because: 'the plan is not approved on the base',
      findings: [{ ...finding, status: 'waiting', owner: 'brain', reason, next }],
    };
  }
  const reason = `This ${planName(task)} was not approved before the code was pushed.`;
  const next =
    'Land the approved plan in a pull request of its own first, or ask a Brain for `/warrant waive plan_first <reason>`.';
  return {
    because: 'the code came before the approval',
    findings: [{ ...finding, status: 'fail', reason, next }],
  };
}

export const planFirst: Gate = {
  id: 'plan_first',
  about:
    'The plan was approved before the code: on the base, on its issue, or while the pull request held only task records.',
  field: 'warrant_required.authority_required',
  needsTask: true,
  needsGitHub: true,
  stages: ['change'],
  settings: [],
  judge: (input: GateInput): GateOutcome => forEachTask(input, (entry) => judgeTask(input, entry)),
};
