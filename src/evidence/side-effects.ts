import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { Snapshot } from '../core/model/snapshot.ts';
import { listOf, unique } from '../core/text/words.ts';
import type { RunRecord } from '../generated/run.ts';
import type { Repository } from '../sources/git/repository.ts';

/** Each changed path that the digest covers, with its blob id. */
function contentOf({ files }: Snapshot): Map<string, string | null> {
  const counted = files.filter(({ role }) => role !== 'record');
  const removed = counted.flatMap(({ previousPath }) => (previousPath ? [[previousPath, null] as const] : []));
  return new Map([...removed, ...counted.map(({ path, blob }) => [path, blob] as const)]);
}

/**
 * A report that git would add is part of the change, and differs with every run. Those that git does not track yet
 * are moved into its own folder, so the record stays true and nothing is lost.
 */
export async function setReportsAside(
  repository: Repository,
  snapshot: Snapshot,
  reports: string[],
): Promise<{ moved: string[]; note: string } | null> {
  const content = contentOf(snapshot);
  const inChange = unique(reports).filter((path) => content.has(path));
  if (inChange.length === 0) return null;
  const untracked = new Set((await repository.git(['ls-files', '-z', '--others', '--exclude-standard'])).split('\0'));
  const moved = inChange.filter((path) => untracked.has(path));
  if (moved.length === 0) return null;
  const folder = join(dirname(repository.indexFile), 'warrant', 'reports');
  for (const path of moved) {
    const [from, to] = [join(repository.root, path), join(folder, path)];
    mkdirSync(dirname(to), { recursive: true });
    copyFileSync(from, to);
    rmSync(from);
  }
  const note =
    `Git does not ignore ${listOf(moved)}, which would have become part of the change. ` +
    `Moved to ${relative(repository.root, folder)}/. To keep reports in place, have git ignore them.`;
  return { moved, note };
}

/** Why a run is not evidence, if the code after it is not the code before it. */
export function codeFailure(
  before: Snapshot,
  after: Snapshot,
  reports: string[],
  moved: string[],
): RunRecord['failure'] {
  const [was, is] = [contentOf(before), contentOf(after)];
  const setAside = new Set(moved);
  const paths = unique([...was.keys(), ...is.keys()]);
  const differing = paths.filter((path) => was.get(path) !== is.get(path) && !setAside.has(path));
  if (differing.length === 0) return undefined;
  const tracked = differing.filter((path) => reports.includes(path));
  if (tracked.length) {
    return {
      cause: `The run rewrote ${listOf(tracked)}, a report that git tracks, so every run changes the code.`,
      fix: 'Untrack the report with `git rm --cached`, have git ignore it, then record the run again.',
    };
  }
  return {
    cause: `${listOf(differing.sort())} changed during the run, so the steps did not test one version of the code.`,
    fix: 'Have git ignore what the steps generate (in .gitignore or .git/info/exclude). Keep or revert any other edit, then record the run again.',
  };
}
