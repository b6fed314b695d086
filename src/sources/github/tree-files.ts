// A pull request's files from its two trees, for when GitHub's list of them cannot be trusted.
import type { ChangedFile, TreeEntry } from '../../core/model/files.ts';
import { sameEntry } from '../snapshot/tree-diff.ts';
import type { GitHub } from './client.ts';
import { InconsistentReply } from './errors.ts';

type Files = Map<string, TreeEntry>;

interface TreeReply {
  truncated?: boolean;
  tree?: { path: string; mode: string; type: string; sha: string }[];
}

async function filesAt(github: GitHub, commit: string): Promise<Files> {
  const { tree, truncated } = (await github.get<TreeReply>(`~/git/trees/${commit}?recursive=1`)).data;
  if (truncated !== false || !Array.isArray(tree)) {
    throw new InconsistentReply(
      `the list of changed files does not match their number, and the tree of ${commit} is cut short`,
      'Try again in a moment. If it goes on, push a commit or open a new pull request, so that GitHub counts again.',
    );
  }
  const files = tree.filter(({ type }) => type !== 'tree');
  return new Map(files.map(({ path, mode, sha }) => [path, { mode: Number.parseInt(mode, 8), id: sha }]));
}

function plainChanges(before: Files, after: Files): Map<string, ChangedFile> {
  const changes = new Map<string, ChangedFile>();
  for (const path of [...new Set([...before.keys(), ...after.keys()])].sort()) {
    const [old, now] = [before.get(path) ?? null, after.get(path) ?? null];
    const status = now ? (old ? 'modified' : 'added') : 'removed';
    if (!sameEntry(old, now)) changes.set(path, { path, status, blob: now?.id ?? null, added: 0, deleted: 0 });
  }
  return changes;
}

function isBorneOut({ path, previousPath, status, blob }: ChangedFile, changes: Map<string, ChangedFile>): boolean {
  const found = changes.get(path);
  if (found?.blob !== blob) return false;
  if (previousPath === undefined) return found.status === status;
  return found.status === 'added' && changes.get(previousPath)?.status === 'removed';
}

/** A file that leaves one place and appears unchanged in another is one renamed file, as it is to git. */
function withMoves(changes: ChangedFile[], before: Files): ChangedFile[] {
  const removed = changes.filter(({ status }) => status === 'removed');
  const leaving = new Map(removed.map(({ path }) => [before.get(path)?.id, path]));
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
  github: GitHub,
  { fork, head }: { fork: string; head: string },
  listed: ChangedFile[],
): Promise<ChangedFile[]> {
  const [before, after] = await Promise.all([filesAt(github, fork), filesAt(github, head)]);
  const changes = plainChanges(before, after);
  const kept: ChangedFile[] = [];
  for (const file of listed) {
    if (!isBorneOut(file, changes)) continue;
    kept.push(file);
    changes.delete(file.path);
    changes.delete(file.previousPath ?? file.path);
  }
  return [...kept, ...withMoves([...changes.values()], before)];
}
