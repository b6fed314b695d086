// Throwaway repositories whose commit ids depend on their files alone, since signatures and reports name commits.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { cleanEnv, type Files, writeFiles } from '../support/files.ts';

const DATES = { GIT_AUTHOR_DATE: '2026-01-01T00:00:00Z', GIT_COMMITTER_DATE: '2026-01-01T00:00:00Z' };

export function git(cwd: string, ...args: string[]): void {
  execFileSync('git', args, { cwd, env: { ...cleanEnv, ...DATES }, stdio: 'pipe' });
}

function commit(folder: string, files: Files): void {
  writeFiles(folder, files);
  git(folder, 'add', '-A');
  git(folder, 'commit', '-qm', 'Change files', '--allow-empty');
}

export async function withFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'warrant-release-')));
  try {
    return await use(folder);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** `base` is on `main`, and each branch is one commit on top of it. The last branch is checked out. */
export function withRepository<T>(base: Files, branches: Record<string, Files>, use: (folder: string) => Promise<T>) {
  return withFolder((folder) => {
    git(folder, 'init', '-q', '-b', 'main');
    commit(folder, base);
    for (const [name, files] of Object.entries(branches)) {
      git(folder, 'switch', '-qc', name, 'main');
      // null also leaves out a file that only the branch would have had.
      const changes = Object.entries(files).filter(([file, content]) => content !== null || file in base);
      commit(folder, Object.fromEntries(changes));
    }
    return use(folder);
  });
}
