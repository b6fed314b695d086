import {
  findingOf,
  forEachTask,
  type Gate,
  type GateInput,
  type GateOutcome,
  isExcused,
  notRequired,
} from '../model/gate.ts';
import { writes } from '../model/snapshot.ts';
import type { Task } from '../model/task.ts';
import { listOf } from '../text/words.ts';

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
    return failure('there is no handoff', 'handoff_missing', `${task.id} has no handoff.`);
  }
  if (stored.state === 'invalid') {
    return {
      because: 'the handoff cannot be used',
      findings: stored.problems.map((problem) => findingOf(problem, 'handoff_invalid')),
    };
  }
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
  judge: (input: GateInput): GateOutcome => forEachTask(input, ({ task }) => judgeTask(input, task)),
};
