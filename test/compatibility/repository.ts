// Throwaway repositories whose commit ids depend on their files alone, since signatures and reports name commits.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ENV } from './checkout.ts';

/** null removes a file. */
export type Files = Record<string, string | Buffer | null>;

const IDENTITY = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'test'],
    [`GIT_${role}_EMAIL`, 'test@example.com'],
    [`GIT_${role}_DATE`, '2026-01-01T00:00:00Z'],
  ]),
);

export function git(cwd: string, ...args: string[]): void {
  execFileSync('git', args, { cwd, env: { ...ENV, ...IDENTITY }, stdio: 'pipe' });
}

export function write(folder: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (content === null) fs.rmSync(file, { force: true });
    else fs.writeFileSync(file, content);
  }
}

function commit(folder: string, files: Files): void {
  write(folder, files);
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
      commit(folder, files);
    }
    return use(folder);
  });
}
