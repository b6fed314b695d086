import { once } from 'node:events';
import { formatBytes, LIMITS } from '../../core/model/limits.ts';
import { changedPaths } from '../../core/model/snapshot.ts';
import type { Matcher } from '../../core/text/glob.ts';
import { WHOLE_DIFF } from '../../sources/git/diff.ts';
import { GitError, startGit } from '../../sources/git/repository.ts';
import { tailOf } from '../../system/tail.ts';
import type { Intake } from './intake.ts';

/** The change so far, without excluded sources, for a Maid that does not know the base and may not run git. */
export async function changeDiff({ repository, snapshot, start }: Intake, excluded?: Matcher): Promise<string> {
  const from = (await repository.git(['merge-base', snapshot.base, start])).trim();
  const without = (excluded ? changedPaths(snapshot).filter(excluded) : []).map((path) => `:(exclude,literal)${path}`);
  const args = ['diff-tree', '-p', ...WHOLE_DIFF, from, start, '--', ...without];
  const git = startGit(repository.root, args);
  const [diff, complaint] = [tailOf(LIMITS.documentBytes), tailOf(600)];
  git.stdout.on('data', diff.add);
  git.stderr.on('data', complaint.add);
  const [status] = await once(git, 'close');
  if (status !== 0) throw new GitError(args, status, complaint.bytes().toString());
  if (diff.total() <= LIMITS.documentBytes) return diff.bytes().toString();
  const names = changedPaths(snapshot).filter((path) => !excluded?.(path));
  return `The diff is over ${formatBytes(LIMITS.documentBytes)}. Since ${from}, these files changed:\n${names.join('\n')}\n`;
}
