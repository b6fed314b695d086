// A pull request's files from its two trees, for when GitHub's list of them cannot be trusted.
import type { ChangedFile } from '../../core/model/files.ts';
import type { Objects } from '../../core/model/source.ts';
import { diffCommits, type FileDelta } from '../snapshot/tree-diff.ts';

function uncountedFile(path: string, { before, after }: FileDelta): ChangedFile {
  const status = after ? (before ? 'modified' : 'added') : 'removed';
  return { path, status, blob: after?.id ?? null, added: 0, deleted: 0 };
}

function isBorneOut({ path, previousPath, status, blob }: ChangedFile, changes: Map<string, ChangedFile>): boolean {
  const found = changes.get(path);
  if (found?.blob !== blob) return false;
  if (previousPath === undefined) return found.status === status;
  return found.status === 'added' && changes.get(previousPath)?.status === 'removed';
}

/** A file that leaves one place and appears unchanged in another is one renamed file, as it is to git. */
function withMoves(changes: ChangedFile[], deltas: Map<string, FileDelta>): ChangedFile[] {
  const removed = changes.filter(({ status }) => status === 'removed');
  const leaving = new Map(removed.map(({ path }) => [deltas.get(path)?.before?.id, path]));
  const moved = new Set<string>();
  const joined = changes.map((file): ChangedFile => {
    const previousPath = file.status === 'added' && file.blob ? leaving.get(file.blob) : undefined;
    if (previousPath === undefined || moved.has(previousPath)) return file;
    moved.add(previousPath);
    return { ...file, status: 'renamed', previousPath };
  });
  return joined.filter(({ path }) => !moved.has(path));
}

/** Keeps each listed file that the trees bear out. The others have no line counts, and are weighed by their content. */
export async function filesFromTrees(
  objects: Objects,
  { fork, head }: { fork: string; head: string },
  listed: ChangedFile[],
): Promise<ChangedFile[]> {
  const deltas = await diffCommits(objects, fork, head);
  const inOrder = [...deltas].sort(([a], [b]) => (a < b ? -1 : 1));
  const changes = new Map(inOrder.map(([path, delta]) => [path, uncountedFile(path, delta)]));
  const kept: ChangedFile[] = [];
  for (const file of listed) {
    if (!isBorneOut(file, changes)) continue;
    kept.push(file);
    changes.delete(file.path);
    changes.delete(file.previousPath ?? file.path);
  }
  return [...kept, ...withMoves([...changes.values()], deltas)];
}
