import { comparedPushes } from '../../core/approvals/needed-heads.ts';
import { isRecordName } from '../../core/model/file-kinds.ts';
import { type ChangedFile, kindOfMode } from '../../core/model/files.ts';
import type { EarlierHead } from '../../core/model/pull.ts';
import type { PullSnapshot, Snapshot } from '../../core/model/snapshot.ts';
import type { ChangeSource, Objects } from '../../core/model/source.ts';
import { hasFolder, isOutsideGit } from '../../core/model/task.ts';
import { writableAfterApproval } from '../../core/proofs/later-records.ts';
import { planFileMatcher, readPlanFiles } from '../snapshot/plan-files.ts';
import { differences } from '../snapshot/same-change.ts';
import { readFolders } from '../snapshot/task-folders.ts';
import { decidingLines, taskLinesIn, taskLinesOf } from '../snapshot/task-lines.ts';
import { folderFinder, unarchived } from '../snapshot/task-roots.ts';
import { diffCommits, type FileDelta } from '../snapshot/tree-diff.ts';
import type { GitHub } from './client.ts';
import { type Commit, compare } from './commits.ts';
import { onRefusal } from './errors.ts';

export interface Comparison {
  github: GitHub;
  objects: Objects;
  source: ChangeSource;
  snapshot: PullSnapshot;
}

interface Version {
  head: string;
  fork: string;
  commits: Commit[];
  deltas: Map<string, FileDelta>;
}

function asChangedFiles({ deltas }: Version): ChangedFile[] {
  return [...deltas].map(([path, { after }]) => ({
    path,
    status: after ? 'modified' : 'removed',
    blob: after?.id ?? null,
    added: 0,
    deleted: 0,
  }));
}

/** Whether a push brought content shows only beside the head that it replaced, since others may have pushed after it. */
async function pushedOver(
  { objects, source, snapshot }: Comparison,
  then: Version,
  known: Version[],
): Promise<Record<string, string[]>> {
  const replaced = comparedPushes(snapshot).flatMap(({ before, after }) => (after === then.head ? [before] : []));
  const compared = known
    .filter(({ head }) => replaced.includes(head))
    .map(async ({ head, deltas }) => [head, await differences(objects, deltas, then.deltas, source.files)]);
  return Object.fromEntries(await Promise.all(compared));
}

/** A push does not change a description. But it was not the plan of a head that held one which has since gone. */
function textDigests({ tasks, policy }: Snapshot, then: Version, now: Version): [string, string | null][] {
  const [folderOf, isPlanFile] = [folderFinder(policy.task_roots), planFileMatcher(policy.plan_files)];
  const heldAnother = (): boolean =>
    [...then.deltas.keys()].some((path) => !now.deltas.has(path) && (folderOf(path) !== null || isPlanFile(path)));
  return tasks
    .filter(({ task }) => isOutsideGit(task))
    .map(({ task }) => [task.path, heldAnother() ? null : task.planDigest]);
}

async function describe(comparison: Comparison, then: Version, now: Version, known: Version[]): Promise<EarlierHead> {
  const { objects, source, snapshot } = comparison;
  const { tasks, origin } = snapshot;
  const thenSource = { ...source, head: then.head, files: asChangedFiles(then) };
  const inFolders = tasks.filter(({ task }) => hasFolder(task));
  const inFiles = tasks.filter(({ task }) => task.sources.includes('file')).map(({ task }) => task.path);
  const places = inFolders.flatMap(({ task }) => [task.path, unarchived(task.path) ?? task.path]);
  const [differing, replaced, folders, files] = await Promise.all([
    differences(objects, then.deltas, now.deltas, source.files),
    pushedOver(comparison, then, known),
    readFolders(thenSource, places),
    readPlanFiles(thenSource, inFiles),
  ]);
  // A task that is archived now was still at its old place then.
  const earlier = inFolders.map((entry, index) => ({
    entry,
    task: folders[index * 2]?.task ?? folders[index * 2 + 1]?.task ?? null,
  }));
  const digests = [
    ...earlier.map(({ entry, task }) => [entry.task.path, task?.planDigest ?? null]),
    ...files.map(({ path, task }) => [path, task?.planDigest ?? null]),
    ...textDigests(snapshot, then, now),
  ];
  const writable = earlier.flatMap(({ entry, task }) => writableAfterApproval(snapshot, entry, task));
  const isRecord = ([path, { after }]: [string, FileDelta]): boolean =>
    isRecordName(path) &&
    (inFiles.includes(path) || places.some((place) => path.startsWith(`${place}/`))) &&
    (!after || kindOfMode(after.mode) === 'file');
  const named = (commits: Snapshot['origin']['commits']): string =>
    decidingLines(taskLinesOf({ body: origin.body, commits }), tasks);
  return {
    differences: differing.filter((path) => !writable.includes(path)),
    pushedOver: replaced,
    otherTasks:
      then.commits.some(({ message }) => !taskLinesIn(message)) || named(then.commits) !== named(origin.commits),
    planDigests: Object.fromEntries(digests),
    paths: [...then.deltas.keys()],
    sameFork: then.fork === now.fork,
    heldCode: ![...then.deltas].every(isRecord),
  };
}

/** Compares earlier heads with the current one. A head that GitHub no longer has is left out, and so counts as different. */
export async function readEarlierHeads(comparison: Comparison, heads: string[]): Promise<Record<string, EarlierHead>> {
  const { github, objects, source } = comparison;
  const all = [source.head, ...heads];
  const compared = await Promise.all(
    all.map((head) => compare(github, source.base, head).catch(onRefusal([404, 422], null))),
  );
  const versionOf = async (head: string, index: number): Promise<Version | null> => {
    const found = compared[index];
    return found ? { head, ...found, deltas: await diffCommits(objects, found.fork, head) } : null;
  };
  const [now, ...versions] = await Promise.all(all.map(versionOf));
  if (!now) return {};
  const known = versions.filter((version) => version !== null);
  return Object.fromEntries(
    await Promise.all(known.map(async (then) => [then.head, await describe(comparison, then, now, known)])),
  );
}
