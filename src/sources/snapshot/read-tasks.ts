import { isSparedAPlan } from '../../core/approvals/agents.ts';
import { type Policy, planSourcesOf } from '../../core/model/policy.ts';
import type { Problem } from '../../core/model/problem.ts';
import type { Origin, Snapshot, TaskInChange } from '../../core/model/snapshot.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { unique } from '../../core/text/words.ts';
import { codeIn, onlyRetiresTasks, withRoles } from './file-roles.ts';
import { findTasks } from './find-tasks.ts';
import { generatedMatcher } from './generated-files.ts';
import { locatePlanFiles, planFileMatcher, readPlanFiles } from './plan-files.ts';
import { routineOf } from './routine.ts';
import { type Selection, selectTasks } from './select-tasks.ts';
import { refuseTooManyGlobs } from './task-globs.ts';
import { taskLinesOf } from './task-lines.ts';
import { admissionsOf, gatherPlanTexts, type IssueReader, readTextPlan } from './text-plan.ts';

export interface TaskRequest {
  source: ChangeSource;
  policy: Policy;
  origin: Origin;
  /** Tasks named from outside the change, as by --task. */
  tasks?: string[];
  readIssues?: IssueReader;
}

type TaskFacts = Pick<
  Snapshot,
  | 'files'
  | 'tasks'
  | 'taskProblems'
  | 'unknownTasks'
  | 'taskNotes'
  | 'touchesTask'
  | 'retiresTasks'
  | 'routine'
  | 'planTexts'
>;

const NO_TASKS: Selection = { tasks: [], problems: [], notes: [] };

function noSuchFile(path: string): Problem {
  return { cause: `The plan \`${path}\` does not exist.`, fix: "Correct the path, from the repository's root." };
}

function withAdmissions(tasks: TaskInChange[], admitted: string[]): TaskInChange[] {
  const first = tasks.find(({ planOnly }) => !planOnly);
  if (!first) return tasks;
  const task = { ...first.task, knownIssues: unique([...admitted, ...first.task.knownIssues]) };
  return tasks.map((entry) => (entry === first ? { ...entry, task } : entry));
}

/** A change's tasks from every source that the policy accepts. All are read at once, to share a round trip. */
export async function readTasks(request: TaskRequest): Promise<TaskFacts> {
  const { source, policy, origin, tasks: demanded = [] } = request;
  const sources = planSourcesOf(policy);
  const roots = sources.has('folder') ? policy.task_roots : [];
  const isPlanFile = planFileMatcher(sources.has('file') ? policy.plan_files : []);
  const lines = [...demanded.map((name) => ({ name, covers: null })), ...taskLinesOf(origin)];
  const names = unique(lines.map(({ name }) => name));
  const located = locatePlanFiles(source, isPlanFile, names);
  const ofFiles = new Set([...located.values()].flat());
  const [found, read, texts, isGenerated, routine] = await Promise.all([
    findTasks(
      source,
      roots,
      names.filter((name) => !ofFiles.has(name)),
      Boolean(origin.title || origin.branch),
    ),
    readPlanFiles(source, [...located.keys()]),
    isSparedAPlan({ policy, origin }) ? null : gatherPlanTexts(request, sources),
    generatedMatcher(source),
    routineOf(source, policy, origin),
  ]);
  const { touched } = found;
  const inFolder = (path: string): boolean => touched.some((folder) => path.startsWith(`${folder.path}/`));
  const planFiles = read
    .filter(({ path }) => !inFolder(path))
    .map((file) => ({ ...file, names: located.get(file.path) ?? [] }));
  const files = withRoles(source.files, { roots, touched, isGenerated, isPlanFile });
  const code = codeIn(files, touched);
  const retiresTasks = planFiles.length === 0 && onlyRetiresTasks(files, touched);
  const facts = { source, origin, found, code, isRevert: routine === 'revert' };
  const { tasks, problems, notes } = retiresTasks ? NO_TASKS : await selectTasks(facts, planFiles, lines);

  const absent = planFiles
    .filter(({ task, onBase }) => !task && !onBase)
    .map(({ path }) => [path, noSuchFile(path)] as const);
  const unknown = retiresTasks ? [] : [...found.unknown, ...absent];
  const isRecordsOnly = files.length > 0 && code.length === 0;
  const planTexts = !isRecordsOnly && tasks.every(({ planOnly }) => planOnly) ? texts : null;
  const written = planTexts && readTextPlan(planTexts, routine ? planTexts.title : undefined);
  const all = [
    ...(written?.task ? [{ task: written.task, onBase: null, covers: null, approvalSigner: null }] : []),
    ...(texts && !planTexts ? withAdmissions(tasks, admissionsOf(texts)) : tasks),
  ];
  if (written?.task) refuseTooManyGlobs([written.task], source);
  return {
    files,
    tasks: all,
    taskProblems: [...problems, ...unknown.flatMap(([name, problem]) => (demanded.includes(name) ? problem : []))],
    unknownTasks: unknown.flatMap(([name, problem]) => (demanded.includes(name) ? [] : problem)),
    taskNotes: [...notes, ...(written?.notes ?? [])],
    touchesTask: touched.length > 0,
    retiresTasks,
    routine,
    planTexts,
  };
}
