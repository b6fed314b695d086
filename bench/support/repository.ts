import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export type Files = Record<string, string>;

/** Keeps the machine's git settings, proxies and tokens out of a measured program. */
export const CLEAN_ENV: NodeJS.ProcessEnv = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
};

const SETTINGS = { 'user.name': 'bench', 'user.email': 'bench@example.com', 'gc.auto': '0' };

export async function inScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'warrant-bench-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function git(cwd: string, args: string[], input?: string): void {
  execFileSync('git', args, { cwd, env: CLEAN_ENV, input });
}

export function manyFiles(count: number, make: (index: number) => [path: string, text: string]): Files {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)));
}

/** One commit for each branch, each on top of the one before. The last branch stays checked out. */
export function makeRepository(cwd: string, branches: Record<string, Files>): string {
  mkdirSync(cwd, { recursive: true });
  git(cwd, ['init', '-qb', 'main']);
  for (const setting of Object.entries(SETTINGS)) git(cwd, ['config', ...setting]);
  for (const [branch, files] of Object.entries(branches)) {
    git(cwd, ['checkout', '-qb', branch]);
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
    git(cwd, ['add', '-A']);
    git(cwd, ['commit', '-qm', branch]);
  }
  // As in a clone. Git itself packs a repository long before it has as many loose objects as the large ones here.
  git(cwd, ['gc', '-q']);
  return cwd;
}
