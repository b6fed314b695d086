// Which repository a request means, and what its token may do there.
import { forgetJson } from '../rest/json/repos.ts';
import { raise } from './events.ts';
import { type Caller, ORG, type Repo, sameName, type World } from './model.ts';
import { repoNamed } from './refs.ts';

export type Located = { world: World; repo: Repo; by: Caller; renamed: boolean };

export const isRepositoryName = (name: string) => /^[\w.-]{1,100}$/.test(name) && !/^\.\.?$|\.git$/.test(name);

export const worldNamed = (world: World, name: string) => world.worlds.find(({ repo }) => sameName(repo.name, name));
export const worldWithId = (world: World, id: unknown) => world.worlds.find(({ repo }) => repo.id === id);

/** The caller as this repository sees them, if it is not hidden from them. A workflow only reads outside its own. */
export function visitor({ repo }: World, by: Caller): Caller | undefined {
  if (!by.home) return repo.private && !by.permissions && by.account.role === 'none' ? undefined : by;
  if (by.home === repo) return by;
  if (repo.private) return undefined;
  return { ...by, permissions: Object.fromEntries(Object.keys(by.permissions ?? {}).map((scope) => [scope, 'read'])) };
}

/** An old name leads to the repository until another takes that name. */
export function locate(from: World, caller: Caller, owner: string, name: string): Located | undefined {
  const current = worldNamed(from, name);
  const moved = ({ repo }: World) => sameName(owner, ORG) && repo.formerNames?.some((old) => sameName(old, name));
  const world = current ?? from.worlds.findLast(moved);
  const repo = world && repoNamed(world, owner);
  const by = world && visitor(world, caller);
  return repo && by && { world, repo, by, renamed: !current };
}

export function checkNewName(world: World, name: string): void {
  if (!isRepositoryName(name))
    throw new Error(`"${name}" cannot name a repository. Use letters, digits, ".", "-" and "_".`);
  if (worldNamed(world, name)) throw new Error(`${ORG}/${name} exists already. Choose another name.`);
}

function change(world: World, fields: Partial<Repo>): void {
  for (const repo of [world.repo, ...world.forks.values()]) forgetJson(Object.assign(repo, fields));
}

export function renameRepository(world: World, by: Caller, name: string): void {
  checkNewName(world, name);
  const from = world.repo.name;
  change(world, { name, formerNames: [...(world.repo.formerNames ?? []), from] });
  raise(world, by, 'repository', { action: 'renamed', changes: { repository: { name: { from } } } });
}

export function setPrivate(world: World, by: Caller, hidden: boolean): void {
  change(world, { private: hidden });
  raise(world, by, 'repository', { action: hidden ? 'privatized' : 'publicized' });
}

export function deleteRepository(world: World, by: Caller): void {
  if (!world.worlds.includes(world)) throw new Error(`${ORG}/${world.repo.name} is deleted already.`);
  world.worlds.splice(world.worlds.indexOf(world), 1);
  raise(world, by, 'repository', { action: 'deleted' });
}
