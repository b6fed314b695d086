import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { readCommit } from '../git/commits.ts';
import { flushObjects, initBare, readObject, ZERO } from '../git/objects.ts';
import { DEFAULT_BRANCH, ORG, type Repo, sameName, type World } from './model.ts';

export const tipOf = (repo: Repo, branch: string) => repo.refs.get(`refs/heads/${branch}`);
export const fullName = (repo: Repo) => `${repo.owner}/${repo.name}`;

/** The repository itself, or somebody's fork of it. */
export function repoNamed(world: World, owner: string): Repo | undefined {
  return sameName(owner, ORG) ? world.repo : world.forks.get(owner.toLowerCase());
}

export function forkOf(world: World, owner: string): Repo {
  const existing = repoNamed(world, owner);
  if (existing) return existing;
  const { name, dir: parentDir } = world.repo;
  const dir = join(parentDir, '..', '..', owner, basename(parentDir));
  const refs = new Map([...world.repo.refs].filter(([ref]) => ref.startsWith('refs/heads/')));
  const fork = {
    id: world.nextId(),
    owner,
    name,
    private: world.repo.private,
    dir,
    refs,
    unwrittenRefs: new Set(refs.keys()),
    pushes: [],
  };
  world.forks.set(owner.toLowerCase(), fork);
  return fork;
}

/** Reads `branch` or `owner:branch`. */
export function splitHead(head: string): { owner: string; branch: string } {
  const colon = head.indexOf(':');
  return { owner: colon < 0 ? ORG : head.slice(0, colon), branch: head.slice(colon + 1) };
}

export function setRef(repo: Repo, ref: string, oid: string): void {
  if (oid === ZERO) repo.refs.delete(ref);
  else repo.refs.set(ref, oid);
  repo.unwrittenRefs.add(ref);
}

export function fullRef(repo: Repo, name: string): string | undefined {
  return [name, `refs/${name}`, `refs/heads/${name}`, `refs/tags/${name}`].find((ref) => repo.refs.has(ref));
}

/** The object that a ref, a full or short id, or either with `^`, `~n` or `^{tree}` names. */
export function resolveObject(world: World, repo: Repo, revision: string): string | undefined {
  const { store } = world;
  const [name = '', ...steps] = revision.split(/(?=[~^])/);
  let oid = repo.refs.get(fullRef(repo, name === 'HEAD' ? DEFAULT_BRANCH : name) ?? '');
  if (!oid && /^[0-9a-f]{7,39}$/.test(name)) oid = [...store.objects.keys()].find((id) => id.startsWith(name));
  oid ??= readObject(store, name) && name;
  while (oid && readObject(store, oid)?.type === 'tag') oid = readObject(store, oid)?.data.toString('latin1', 7, 47);
  for (const step of steps) {
    const count = Number(step.slice(1) || 1);
    if (!oid || readObject(store, oid)?.type !== 'commit') return undefined;
    if (step === '^{tree}') oid = readCommit(store, oid).tree;
    else if (step.startsWith('~')) for (let n = 0; oid && n < count; n++) oid = readCommit(store, oid).parents[0];
    else if (step !== '^{commit}') oid = readCommit(store, oid).parents[count - 1];
  }
  return oid;
}

export function resolveCommit(world: World, repo: Repo, revision: string): string | undefined {
  const oid = resolveObject(world, repo, revision);
  return oid && readObject(world.store, oid)?.type === 'commit' ? oid : undefined;
}

export function resolveTree(world: World, repo: Repo, revision: string): string | undefined {
  const oid = resolveObject(world, repo, revision);
  const type = oid && readObject(world.store, oid)?.type;
  if (oid && type === 'commit') return readCommit(world.store, oid).tree;
  return type === 'tree' ? oid : undefined;
}

/** Brings the bare repository up to date, for git itself to read. A fork shares its parent's objects. */
export function writeToDisk(world: World, repo: Repo): string {
  flushObjects(world.store);
  if (!existsSync(repo.dir)) {
    initBare(repo.dir);
    symlinkSync(join(world.repo.dir, 'objects'), join(repo.dir, 'objects'));
  }
  const packed = join(repo.dir, 'packed-refs');
  for (const ref of repo.unwrittenRefs) {
    const path = join(repo.dir, ref);
    if (repo.refs.has(ref)) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, `${repo.refs.get(ref)}\n`);
      continue;
    }
    rmSync(path, { force: true });
    const lines = existsSync(packed) ? readFileSync(packed, 'utf8').split('\n') : [];
    writeFileSync(packed, lines.filter((line) => line.slice(41) !== ref).join('\n'));
  }
  repo.unwrittenRefs.clear();
  return repo.dir;
}
