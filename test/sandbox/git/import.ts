import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { git, gitEnvironment, initBare, preload, type Store } from './objects.ts';
import type { Files } from './trees.ts';

export function isRepository(dir: string): boolean {
  if (!existsSync(dir) || !statSync(dir).isDirectory()) {
    throw new Error(`${dir} is not a folder. Give a git repository or a plain folder.`);
  }
  return existsSync(join(dir, '.git')) || (existsSync(join(dir, 'HEAD')) && existsSync(join(dir, 'objects')));
}

/** Copies a repository's branches and tags. Where it has no `main`, its HEAD becomes `main`. */
export function cloneInto(store: Store, source: string): Map<string, string> {
  const env = { ...gitEnvironment, HOME: process.env.HOME };
  execFileSync('git', ['clone', '--bare', '--quiet', '--template=', resolve(source), store.dir], {
    env,
    stdio: 'pipe',
  });
  const refs = new Map<string, string>();
  for (const line of git(store, ['for-each-ref', '--format=%(objectname) %(refname)']).toString().split('\n')) {
    if (line) refs.set(line.slice(41), line.slice(0, 40));
  }
  if (refs.size > 0) {
    if (!refs.has('refs/heads/main')) refs.set('refs/heads/main', git(store, ['rev-parse', 'HEAD']).toString().trim());
    preload(store);
  }
  const shallow = join(store.dir, 'shallow');
  if (existsSync(shallow)) store.shallow = new Set(readFileSync(shallow, 'utf8').split('\n'));
  initBare(store.dir);
  return refs;
}

export function readFolder(dir: string, prefix = '', files: Files = {}): Files {
  for (const entry of readdirSync(dir, { withFileTypes: true })) {
    const path = join(dir, entry.name);
    if (entry.name === '.git' || entry.name === 'node_modules') continue;
    if (entry.isDirectory()) readFolder(path, `${prefix}${entry.name}/`, files);
    else if (entry.isSymbolicLink()) files[prefix + entry.name] = { content: readlinkSync(path), mode: '120000' };
    else if (entry.isFile()) {
      const mode = statSync(path).mode & 0o100 ? '100755' : '100644';
      files[prefix + entry.name] = { content: readFileSync(path), mode };
    }
  }
  return files;
}
