import type { GateInput } from '../model/gate.ts';
import type { TaskInChange } from '../model/snapshot.ts';

/** The input with only the tasks that the change works on, from the sources that its mode accepts. */
export function ownInput(input: GateInput): GateInput {
  const { snapshot, rules } = input;
  const isOwn = ({ task, planOnly }: TaskInChange): boolean =>
    !planOnly && task.sources.some((source) => rules.plan_sources.includes(source));
  return { ...input, snapshot: { ...snapshot, tasks: snapshot.tasks.filter(isOwn) } };
}

/** One input for each task that only comes along, as if its plan landed alone. */
export function planOnlyInputs(input: GateInput): GateInput[] {
  const { snapshot } = input;
  return snapshot.tasks
    .filter(({ planOnly }) => planOnly)
    .map((entry) => {
      const mode = entry.task.declaredMode ?? 'ultra_light';
      const alone = { ...snapshot, tasks: [entry], taskProblems: [], unknownTasks: [], taskNotes: [] };
      return { ...input, snapshot: alone, mode, rules: snapshot.policy.modes[mode], stage: 'plan' };
    });
}
