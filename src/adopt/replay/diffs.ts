import { text } from 'node:stream/consumers';
import type { ChangedFile } from '../../core/model/files.ts';
import { type Parsed, WarrantError } from '../../core/model/problem.ts';
import { DIFF_FORMAT, parseDiff } from '../../sources/git/diff.ts';
import { cannotStartGit, GitError, startGit } from '../../sources/git/repository.ts';
import type { Merge } from './history.ts';

export interface MergeDiff {
  merge: Merge;
  files: Parsed<ChangedFile[]>;
}

/** `git diff-tree --stdin` echoes a line that names no object. No path starts with a slash, so no diff holds this one. */
const END = '/end\n';
const END_OF_DIFF = `\0${END}`;

/** Gives each diff only once git has said that it is whole. */
async function* wholeDiffs(root: string, merges: Merge[]): AsyncGenerator<ChangedFile[]> {
  const args = ['diff-tree', '--stdin', '--always', ...DIFF_FORMAT];
  const child = startGit(root, args);
  const ended = new Promise<number | null | Error>((resolve) => child.on('close', resolve).on('error', resolve));
  const stderr = text(child.stderr);
  child.stdin.end(merges.map(({ commit, parent }) => `${commit} ${parent}\n${END}`).join(''));
  let [rest, given] = ['', 0];
  for await (const chunk of child.stdout.setEncoding('utf8')) {
    const diffs = (rest + chunk).split(END_OF_DIFF);
    rest = diffs.pop() ?? '';
    given += diffs.length;
    // Each starts with the commit's id.
    for (const diff of diffs) yield parseDiff(diff.split('\0').slice(1));
  }
  const status = await ended;
  if (status instanceof Error) throw cannotStartGit(status);
  if (given < merges.length) throw new GitError(args, status, await stderr);
}

/** Each merge's diff against its first parent, from one git process. Only a merge that git fails on costs another. */
export async function* diffsOf(root: string, merges: Merge[]): AsyncGenerator<MergeDiff> {
  let next = 0;
  while (next < merges.length) {
    try {
      for await (const value of wholeDiffs(root, merges.slice(next)))
        yield { merge: merges[next++] as Merge, files: { ok: true, value } };
    } catch (error) {
      if (!(error instanceof WarrantError)) throw error;
      yield { merge: merges[next++] as Merge, files: { ok: false, problems: error.problems } };
    }
  }
}
