import type { Authority } from './authority.ts';
import type { GateSettings, Mode, ModeRules } from './mode.ts';
import type { Problem } from './problem.ts';
import type { Snapshot, TaskInChange } from './snapshot.ts';
import type { Task } from './task.ts';
import type { ClauseSummary, GateId, Obstruction, ReasoningStep } from './verdict.ts';

/** What a gate saw. `fail` and `waiting` become obstructions; a `note` never blocks. */
export interface Finding {
  status: Obstruction['status'];
  code: string;
  owner: Obstruction['owner'];
  paths?: string[];
  line?: number;
  reason: string;
  next: string;
  command?: string;
  link?: string;
  /** Overrides the gate's own contract field. */
  field?: string;
  /** When a wait ends by itself. */
  until?: string;
}

/** A gate's status follows from its findings; with none that blocks, it passes or is not required. */
export interface Outcome {
  /** One short clause: what was observed. */
  because: string;
  findings?: Finding[];
  required?: false;
  /** How each clause of a contract fared, by the path of its task. */
  clauses?: Map<string, ClauseSummary[]>;
}

export interface GateInput {
  snapshot: Snapshot;
  mode: Mode;
  rules: ModeRules;
  stage: 'plan' | 'change';
  /** null where Brains' acts are not known: without GitHub, or with `gates: files`. */
  authority: Authority | null;
  /** Given by the runner: how another gate would stand if the mode required it; null if none has that name. */
  demand?(name: string): (ReasoningStep & { findings: Finding[] }) | null;
}

export interface Gate {
  id: GateId;
  /** What it asks for and how to clear it, for `/warrant explain` and prompts. */
  about: string;
  /** The contract field that its obstructions affect. */
  field: string;
  /** Called only where the gate applies, so it need not read its own switch. */
  judge(input: GateInput): Outcome;
  /** What blocks even where the mode turns the gate off or makes it a note. `judge` leaves these out. */
  inAnyMode?(input: GateInput): Finding[];
}

export type TableGateId = keyof GateSettings;

/** Why `gates: files` leaves something out. */
export const FILES_ONLY = 'only the files are judged here';

export function findingOf(problem: Problem, code: string, owner: Finding['owner'] = 'maid'): Finding {
  const { path, line, cause, fix } = problem;
  return { status: 'fail', code, owner, paths: path ? [path] : [], line, reason: cause, next: fix };
}

export function notRequired(because: string): Outcome {
  return { because, required: false };
}

/** Judges each task apart and joins the outcomes. The `plan` gate alone reports a missing task. */
export function forEachTask(input: GateInput, judge: (entry: TaskInChange) => Outcome): Outcome {
  const { tasks } = input.snapshot;
  if (tasks.length === 0) return notRequired('there is no task to judge');
  const outcomes = tasks.map((entry) => ({ id: entry.task.id, ...judge(entry) }));
  return {
    because: outcomes.map(({ id, because }) => (tasks.length > 1 ? `${id}: ${because}` : because)).join('; '),
    findings: outcomes.flatMap((outcome) => outcome.findings ?? []),
    ...(outcomes.every((outcome) => outcome.required === false) ? { required: false } : {}),
  };
}

/** Other layouts have no file list, review or handoff, so those are asked only where the policy itself asks. */
export function layoutExcuses({ snapshot, mode }: GateInput, task: Task, gate: TableGateId): boolean {
  return task.layout !== 'plangate' && snapshot.policy.overrides[mode]?.gates?.[gate] === undefined;
}
