import { type ResetEvent, toSeconds } from '../../core/model/pull.ts';
import type { Snapshot, TaskInChange } from '../../core/model/snapshot.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { decidingLines, taskLinesIn, taskLinesOf } from '../snapshot/task-lines.ts';
import { foldersMentioned } from '../snapshot/task-mentions.ts';
import { expandRoots, listSubfolders } from '../snapshot/task-roots.ts';
import type { PullState } from './pull-state.ts';
import { editsOf } from './text-history.ts';

/** When the description's `Task:` lines changed. A version that is deleted or unreadable may have held anything. */
function bodyEdits(state: PullState, snapshot: Snapshot): ResetEvent[] {
  const inCommits = taskLinesOf({ body: '', commits: snapshot.origin.commits });
  const keyOf = (version: string | null): string | null => {
    const lines = version === null ? null : taskLinesIn(version);
    return lines && decidingLines([...lines, ...inCommits], snapshot.tasks);
  };
  return editsOf(state)
    .filter(({ before, after }) => {
      const key = keyOf(after);
      return key === null || key !== keyOf(before);
    })
    .map(({ at, before, after }) => ({
      kind: 'reset',
      cause: before === null || after === null ? 'erased' : 'tasks',
      at,
    }));
}

/** The title decides nothing where a `Task:` line does, or where the change touches one task's folder and no other. */
async function titleEdits(state: PullState, snapshot: Snapshot, source: ChangeSource): Promise<number[]> {
  const renames = state.timelineItems.filter((item) => item.__typename === 'RenamedTitleEvent');
  const { tasks, taskNotes, files } = snapshot;
  const isTouched = ({ task }: TaskInChange): boolean => files.some(({ path }) => path.startsWith(`${task.path}/`));
  const isSettled = tasks.length === 1 && taskNotes.length === 0 && tasks.every(isTouched);
  if (renames.length === 0 || isSettled || taskLinesOf(snapshot.origin).length > 0) return [];
  const revisions = [source.base, source.head];
  const folders = await listSubfolders(
    source.read,
    revisions,
    await expandRoots(source.read, revisions, snapshot.policy.task_roots),
  );
  const tasksIn = (title: string): string => foldersMentioned(title, folders).join('\n');
  return renames
    .filter((rename) => tasksIn(rename.previousTitle) !== tasksIn(rename.currentTitle))
    .map(({ createdAt }) => toSeconds(createdAt));
}

/** Edits that changed which tasks the pull request belongs to, or what it covers of them. */
export async function taskResets(state: PullState, snapshot: Snapshot, source: ChangeSource): Promise<ResetEvent[]> {
  const renames = await titleEdits(state, snapshot, source);
  return [...bodyEdits(state, snapshot), ...renames.map((at): ResetEvent => ({ kind: 'reset', cause: 'tasks', at }))];
}
