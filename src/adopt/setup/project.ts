import { lstatSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Parsed, refused, WarrantError } from '../../core/model/problem.ts';
import { decodeBytes } from '../../core/text/decode.ts';
import { unique } from '../../core/text/words.ts';
import { type Remote, readRemote } from '../../sources/git/remote.ts';
import { openRepository, type Repository } from '../../sources/git/repository.ts';

/** A checkout, as `init` and `doctor` look at it. */
export interface Project {
  repository: Repository;
  /** Tracked files, and untracked ones that git does not ignore. */
  paths: string[];
  /** '' when HEAD is detached. */
  branch: string;
  /** Local and remote ones, without the remote's name. */
  branches: string[];
  /** As far as the checkout knows. */
  defaultBranch: string;
  remote: Remote | null;
}

export async function listPaths(repository: Repository, which: 'all' | 'tracked' = 'all'): Promise<string[]> {
  const untracked = which === 'all' ? ['--others', '--exclude-standard'] : [];
  const listing = await repository.git(['ls-files', '-z', '--cached', ...untracked]);
  return unique(listing.split('\0').filter(Boolean));
}

export async function openProject(cwd: string): Promise<Project> {
  const repository = await openRepository(cwd);
  const ask = async (...args: string[]): Promise<string> => (await repository.git(args)).replace(/\n$/, '');
  const [paths, branch, remote, refs] = await Promise.all([
    listPaths(repository),
    ask('branch', '--show-current'),
    readRemote(repository),
    ask('for-each-ref', '--format=%(refname) %(symref)', 'refs/heads', 'refs/remotes'),
  ]);
  if (!refs && branch) {
    throw new WarrantError({ cause: 'This repository has no commit yet.', fix: 'Make a first commit, and push it.' });
  }
  const targets = new Map(refs.split('\n').map((line) => line.split(' ') as [string, string]));
  const tracked = `refs/remotes/${remote?.name}/`;
  const usual = [tracked, 'refs/heads/'].flatMap((at) => ['main', 'master'].filter((each) => targets.has(at + each)));
  return {
    repository,
    paths,
    branch,
    branches: [...targets.keys()].map((ref) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, '')),
    defaultBranch: targets.get(`${tracked}HEAD`)?.slice(tracked.length) || usual[0] || branch || 'main',
    remote,
  };
}

export function exists({ repository }: Project, path: string): boolean {
  try {
    return Boolean(lstatSync(join(repository.root, path)));
  } catch {
    return false;
  }
}

/** null when there is no such file. */
export function readBytes(project: Project, path: string): Parsed<Buffer | null> {
  if (!exists(project, path)) return { ok: true, value: null };
  const file = join(project.repository.root, path);
  try {
    if (statSync(file).isFile()) return { ok: true, value: readFileSync(file) };
    return refused({ path, cause: 'This is not a regular file.', fix: 'Move it out of the way.' });
  } catch (error) {
    const cause = `The file cannot be read (${(error as NodeJS.ErrnoException).code}).`;
    return refused({ path, cause, fix: 'Check its permissions.' });
  }
}

/** With LF line ends and no BOM; null when there is no such file. */
export function readText(project: Project, path: string): Parsed<string | null> {
  const bytes = readBytes(project, path);
  if (!bytes.ok) return bytes;
  return bytes.value ? decodeBytes(path, bytes.value) : { ok: true, value: null };
}

/** For detection, where a file that cannot be read only shows nothing. */
export function peek(project: Project, path: string): string {
  const text = readText(project, path);
  return (text.ok && text.value) || '';
}

export async function uncommittedPaths({ repository }: Project): Promise<string[]> {
  const args = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all'];
  const entries = (await repository.git(args, { env: { GIT_OPTIONAL_LOCKS: '0' } })).split('\0');
  return entries.filter(Boolean).map((entry) => entry.slice(3));
}

export async function isCommitted({ repository }: Project, path: string): Promise<boolean> {
  return (await repository.git(['ls-tree', 'HEAD', '--', path]).catch(() => '')) !== '';
}
