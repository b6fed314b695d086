import {
  findingOf,
  forEachTask,
  type Gate,
  type GateInput,
  type GateOutcome,
  isExcused,
  notRequired,
} from '../model/gate.ts';
import type { Problem } from '../model/problem.ts';
import { writes } from '../model/snapshot.ts';
import { hasFolder, isUnwritten, type Task } from '../model/task.ts';
import { folderNeeded } from '../proofs/folder-needed.ts';
import { listOf } from '../text/words.ts';

function unusable(problems: Problem[]): GateOutcome {
  return {
    because: 'the handoff cannot be used',
    findings: problems.map((problem) => findingOf(problem, 'handoff_invalid')),
  };
}

/** Nothing is asked for. A result that fails is raised here only where `acceptance` would let it pass. */
function judgeIfPresent({ snapshot, rules }: GateInput, { id, handoff: stored, claims }: Task): GateOutcome {
  if (isUnwritten(stored)) return notRequired('there is no handoff, and none is asked for');
  if (stored.state === 'invalid') return unusable(stored.problems);
  const isJudged = !([false, 'note'] as unknown[]).includes(rules.gates.acceptance);
  const failed = claims.find(({ result, path }) => result === 'fail' && path === stored.path && writes(snapshot, path));
  if (!failed || isJudged) return notRequired('none is asked for');
  const cause = `The handoff of ${id} says that ${failed.criterion} fails.`;
  const problem = { path: failed.path, line: failed.line, cause, fix: 'Fix the cause, then write the new result.' };
  return { because: 'the handoff reports a failure', findings: [findingOf(problem, 'handoff_fails')] };
}

function judgeTask(input: GateInput, task: Task): GateOutcome {
  const stored = task.handoff;
  const { path } = stored;
  const write = `Write ${path} with \`## Results\` and \`## Known issues\` ("None" will do).`;
  const failure = (because: string, code: string, cause: string, fix: string = write): GateOutcome => ({
    because,
    findings: [findingOf({ path, cause, fix }, code)],
  });
  if (stored.state === 'missing') {
    if (isExcused(handoff, task, input.snapshot.policy, input.mode))
      return notRequired(`the ${task.layout} layout has no handoff`);
    if (!hasFolder(task)) return { because: 'there is no handoff', findings: [folderNeeded(task, 'a handoff')] };
    return failure('there is no handoff', 'handoff_missing', `${task.id} has no handoff.`);
  }
  if (stored.state === 'invalid') return unusable(stored.problems);
  if (!writes(input.snapshot, path)) {
    const cause = `The handoff of ${task.id} was written for an earlier change, and a finished task cannot be reused.`;
    const fix = 'Start a new task for new work. If this change continues the task, bring its handoff up to date.';
    return failure('the handoff is from an earlier change', 'handoff_reused', cause, fix);
  }
  const { hasResults, hasKnownIssues } = stored.value;
  const lacking = [...(hasResults ? [] : ['`## Results`']), ...(hasKnownIssues ? [] : ['`## Known issues`'])];
  if (lacking.length === 0) return { because: 'the handoff has results and known issues' };
  return failure(
    'the handoff is incomplete',
    'handoff_incomplete',
    `The handoff has nothing under ${listOf(lacking, 2, 'or')}.`,
  );
}

export const handoff: Gate = {
  id: 'handoff',
  about: 'This change writes a `handoff.md` with `## Results` and `## Known issues`.',
  field: 'projection_required.required_fields',
  needsTask: true,
  stages: ['change'],
  settings: ['if_present'],
  part: 'handoff',
  judge: (input: GateInput): GateOutcome =>
    forEachTask(input, ({ task }) =>
      (input.rules.gates.handoff === 'if_present' ? judgeIfPresent : judgeTask)(input, task),
    ),
};
