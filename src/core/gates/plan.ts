import { changesOnlyPolicy } from '../approvals/people.ts';
import {
  type Finding,
  findingOf,
  forEachTask,
  type Gate,
  type GateInput,
  type GateOutcome,
  settingOf,
} from '../model/gate.ts';
import type { ModeRules } from '../model/mode.ts';
import type { Policy } from '../model/policy.ts';
import type { Problem } from '../model/problem.ts';
import type { Task } from '../model/task.ts';
import { count, listOf } from '../text/words.ts';

type Need = ModeRules['plan_needs'][number];

const PARTS: Record<Need, { has(task: Task): boolean; lacks: string; fix: string }> = {
  goal: {
    has: (task): boolean => Boolean(task.goal),
    lacks: 'states no goal',
    fix: 'Say under `## Goal` what the change is for.',
  },
  criteria: {
    has: (task): boolean => task.criteria.length > 0 || task.criteriaOptional,
    lacks: 'has no acceptance criteria',
    fix: 'List them under `## Acceptance Criteria`, as `- AC-1: …`.',
  },
  criteria_or_tests: {
    has: (task): boolean => task.criteria.length > 0,
    lacks: 'has no acceptance criteria',
    fix: 'List them under `## Acceptance Criteria`, as `- AC-1: …`.',
  },
  scope: {
    has: (task): boolean => !task.parts.includes('file_list') || Boolean(task.scope?.allow.length),
    lacks: 'lists no files',
    fix: 'List the paths or globs to change under `## Files`, outside any code block.',
  },
  risks: {
    has: (task): boolean => task.hasRisks,
    lacks: 'names no risks',
    fix: 'Say under `## Risks` what could go wrong.',
  },
};

/** The parts that a plan needs and lacks. */
export function planGaps(task: Task, needs: readonly Need[]): Problem[] {
  const lacking = needs.map((need) => PARTS[need]).filter((part) => !part.has(task));
  if (lacking.length === 0) return [];
  const cause = `The plan of ${task.id} ${listOf(
    lacking.map((part) => part.lacks),
    4,
  )}.`;
  return [{ path: task.planPath, cause, fix: lacking.map((part) => part.fix).join(' ') }];
}

function noTask({ snapshot, mode }: GateInput, needer: string): Finding[] {
  if (snapshot.tasks.length > 0 || snapshot.taskProblems.length > 0) return [];
  const orAdmin = changesOnlyPolicy(snapshot)
    ? " A change to the policy alone is also cleared by an admin's approval."
    : '';
  return [
    {
      status: 'fail',
      code: 'no_task',
      reason: `This ${mode} change needs a task for ${needer}, and none was found.`,
      next: `Create a task and fill in its plan, or name one that exists with a line \`Task: <id>\` in the description or a commit message.${orAdmin}`,
      command: `warrant new <task> --mode ${mode}`,
    },
  ];
}

function judge(input: GateInput): GateOutcome {
  const { snapshot, rules, stage } = input;
  if (snapshot.tasks.length === 0) {
    if (stage === 'plan') return { because: 'no plan changes' };
    return { because: 'no task was found', findings: noTask(input, 'its plan') };
  }
  return forEachTask(input, ({ task }) => {
    // A plan that lands alone has no size yet, and must still say something.
    const sizeless = stage === 'plan' && input.mode === 'ultra_light' && task.declaredMode === null;
    const needs = sizeless ? snapshot.policy.modes.light.plan_needs : rules.plan_needs;
    const gaps = planGaps(task, needs);
    return {
      because: gaps.length
        ? 'the plan is incomplete'
        : `the plan has ${count(task.criteria.length, 'criterion', 'criteria')}`,
      findings: gaps.map((gap) => findingOf(gap, 'plan_incomplete')),
    };
  });
}

function inAnyMode(input: GateInput): Finding[] {
  const { snapshot, rules, stage, others = [] } = input;
  const blocks = (gate: Gate): boolean => ![false, 'note', 'if_present'].includes(settingOf(gate, rules));
  const needers = others.filter((gate) => gate.needsTask && blocks(gate)).map(({ id }) => id);
  const othersNeedOne = stage === 'change' && rules.gates.plan !== true && needers.length > 0;
  return [
    ...snapshot.taskProblems.map((problem) => findingOf(problem, 'task_not_found')),
    ...snapshot.tasks.flatMap(({ task }) => task.planProblems.map((problem) => findingOf(problem, 'plan_invalid'))),
    ...(othersNeedOne ? noTask(input, listOf(needers)) : []),
  ];
}

export const plan: Gate = {
  id: 'plan',
  about:
    'The change belongs to a task whose plan has a goal and acceptance criteria, from `standard` up a list of files, ' +
    'and for `critical` its risks. Start one with `warrant new`, or name one with a line `Task: <id>`.',
  field: 'transition.desired_state',
  needsTask: true,
  missedInReplay: "a `Task:` line that stood only in a pull request's description is not seen",
  guardsEveryPlan: true,
  settings: [],
  butler: ['before', 'after'],
  briefing: (_policy: Policy, { plan_needs: needs }: ModeRules): string =>
    needs.length ? `The plan states its ${listOf(needs, 9)}.` : 'The task has a plan.',
  judge,
  inAnyMode,
};
