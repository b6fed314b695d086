import { offlineWords, POLICY_PATH, type Policy } from '../../core/model/policy.ts';
import { orThrow, WarrantError } from '../../core/model/problem.ts';
import { changedPaths } from '../../core/model/snapshot.ts';
import type { Task } from '../../core/model/task.ts';
import type { Verdict } from '../../core/model/verdict.ts';
import { judge } from '../../core/verdict/judge.ts';
import { openObjectStore } from '../../sources/git/objects.ts';
import { gitReader } from '../../sources/snapshot/git-reader.ts';
import { localSnapshot } from '../../sources/snapshot/local.ts';
import { openTask, openWorkspace, taskArgument, type Workspace } from '../../sources/snapshot/local-task.ts';
import { loadOverrides, NO_OVERRIDES, OVERRIDES_PATH, type Overrides } from './overrides.ts';
import { readTaskDocuments, type TaskDocuments } from './task-documents.ts';

/** What a prompt takes from the repository. */
export interface LocalBriefing {
  task: Task;
  policy: Policy;
  verdict?: Verdict;
  overrides: Overrides;
  documents: TaskDocuments;
  warnings: string[];
}

interface BriefingRequest {
  cwd: string;
  base?: string;
}

export async function overridesAt(root: string, base: string): Promise<Overrides> {
  const store = openObjectStore(root);
  try {
    return orThrow(await loadOverrides(gitReader(store), base));
  } finally {
    store.close();
  }
}

async function withBase({ cwd, base }: BriefingRequest, typed: string): Promise<LocalBriefing> {
  const { repository, snapshot } = await localSnapshot({ cwd, base, tasks: [typed] });
  const { policy, policyFacts } = snapshot;
  if (policyFacts.baseProblems.length > 0) throw new WarrantError(policyFacts.baseProblems);
  const workspace: Workspace = { cwd, repository, policy, base: snapshot.base };
  const name = taskArgument(workspace, typed);
  const found = snapshot.tasks.find(({ task }) => task.id === name || task.path === name);
  const task = found?.task ?? (await openTask(workspace, typed));
  const changed = changedPaths(snapshot);
  const unused = [
    ...(changed.some((path) => path.startsWith(`${OVERRIDES_PATH}/`)) ? [`${OVERRIDES_PATH}/`] : []),
    ...(changed.includes(POLICY_PATH) ? [POLICY_PATH] : []),
  ];
  return {
    task,
    policy,
    verdict: judge(snapshot).verdict,
    overrides: await overridesAt(repository.root, snapshot.base),
    documents: readTaskDocuments(repository.root, task),
    warnings: offlineWords(policy).concat(
      unused.map((path) => `${path} differs from the base's, which is the one used. Merge the change to use it.`),
    ),
  };
}

/** The task as it is in the working tree, with the base's policy and overrides; before there is a base, the defaults. */
export async function localBriefing(request: BriefingRequest, typed: string): Promise<LocalBriefing> {
  try {
    return await withBase(request, typed);
  } catch (error) {
    const workspace = await openWorkspace(request);
    if (workspace.base !== null) throw error;
    const task = await openTask(workspace, typed);
    const warnings = ['There is no base branch, so the default policy and texts are used. Name one with --base.'];
    const documents = readTaskDocuments(workspace.repository.root, task);
    return { task, policy: workspace.policy, overrides: NO_OVERRIDES, documents, warnings };
  }
}
