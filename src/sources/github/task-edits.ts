import { type ResetEvent, toSeconds } from '../../core/model/pull.ts';
import type { Snapshot } from '../../core/model/snapshot.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { foldersMentioned } from '../snapshot/select-tasks.ts';
import { decidingLines, taskLinesIn, taskLinesOf } from '../snapshot/task-lines.ts';
import { expandRoots, listSubfolders } from '../snapshot/task-roots.ts';
import type { PullState } from './pull-state.ts';

/** When the description's `Task:` lines changed. A version that is deleted or unreadable may have held anything. */
function bodyEdits(state: PullState, snapshot: Snapshot): string[] {
  if (!state.lastEditedAt) return [];
  const history = state.userContentEdits.toReversed().toSorted((a, b) => toSeconds(a.editedAt) - toSeconds(b.editedAt));
  if (history.length < 2) return [state.lastEditedAt];
  const versions = [...history, { editedAt: state.lastEditedAt, diff: state.body }];
  const inCommits = taskLinesOf({ body: '', commits: snapshot.origin.commits });
  const keys = versions.map(({ diff }) => {
    const lines = diff === null ? null : taskLinesIn(diff);
    return lines && decidingLines([...lines, ...inCommits], snapshot.tasks);
  });
  return versions
    .filter((_, index) => index > 0 && (keys[index] === null || keys[index] !== keys[index - 1]))
    .map(({ editedAt }) => editedAt);
}

/** The title picks the task only when nothing else does. */
async function titleEdits(state: PullState, snapshot: Snapshot, source: ChangeSource): Promise<string[]> {
  const renames = state.timelineItems.filter((item) => item.__typename === 'RenamedTitleEvent');
  const touched = snapshot.tasks.some(({ task }) =>
    snapshot.files.some((file) => file.path.startsWith(`${task.path}/`)),
  );
  if (renames.length === 0 || touched || taskLinesOf(snapshot.origin).length > 0) return [];
  const revisions = [source.base, source.head];
  const folders = await listSubfolders(
    source.read,
    revisions,
    await expandRoots(source.read, revisions, snapshot.policy.task_roots),
  );
  const tasksIn = (title: string): string => foldersMentioned(title, folders).join('\n');
  return renames
    .filter((rename) => tasksIn(rename.previousTitle) !== tasksIn(rename.currentTitle))
    .map(({ createdAt }) => createdAt);
}

/** Edits that changed which tasks the pull request belongs to, or what it covers of them. */
export async function taskResets(state: PullState, snapshot: Snapshot, source: ChangeSource): Promise<ResetEvent[]> {
  const times = [...bodyEdits(state, snapshot), ...(await titleEdits(state, snapshot, source))];
  return times.map((time) => ({ kind: 'reset', cause: 'tasks', at: toSeconds(time) }));
}
