import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { WHOLE_DIFF } from '../../sources/git/diff.ts';
import { type Repository, sharedGitFolder, startGit } from '../../sources/git/repository.ts';
import { openLog } from './output-log.ts';

const RUNS_KEPT = 50;

/** Sorts by time, and differs between runs of the same second. */
export function newRunId(): string {
  const time = new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  return `${time}-${randomBytes(2).toString('hex')}`;
}

/** Makes the folder for a run's records, and removes those of the oldest runs. */
export function openRecords(repository: Repository, runId: string): string {
  const runs = join(sharedGitFolder(repository), 'warrant', 'runs');
  // What a Maid prints can hold secrets.
  mkdirSync(join(runs, runId), { recursive: true, mode: 0o700 });
  const others = readdirSync(runs).filter((name) => name !== runId);
  for (const old of others.sort().slice(0, 1 - RUNS_KEPT)) rmSync(join(runs, old), { recursive: true, force: true });
  return join(runs, runId);
}

export function keepJson(folder: string, name: string, value: unknown): void {
  writeFileSync(join(folder, name), `${JSON.stringify(value, null, 2)}\n`);
}

export async function keepDiff(repository: Repository, folder: string, from: string, to: string): Promise<void> {
  const log = openLog(join(folder, 'diff.patch'));
  const git = startGit(repository.root, ['diff-tree', '-p', '--binary', ...WHOLE_DIFF, from, to]);
  for (const stream of [git.stdout, git.stderr]) stream.on('data', log.add);
  await once(git, 'close').finally(log.close);
}
