import { loginKey } from '../../core/model/login.ts';
import type { Actor, PersonAccess, Role } from '../../core/model/pull.ts';
import { unique } from '../../core/text/words.ts';
import type { GitHub } from './client.ts';
import { onRefusal } from './errors.ts';

interface Permission {
  permission: string;
  role_name: string;
  user?: { permissions?: Partial<Record<'maintain' | 'triage', boolean>> } | null;
}

/** `permission` folds maintain into write and triage into read, and `role_name` may be a custom role. */
function roleOf({ permission, role_name: name, user }: Permission): Role {
  if (permission === 'admin') return 'admin';
  if (permission === 'write') return name === 'maintain' || user?.permissions?.maintain ? 'maintain' : 'write';
  return name === 'triage' || user?.permissions?.triage ? 'triage' : 'none';
}

export function teamPath(team: string): string {
  const [org = '', slug = ''] = team.toLowerCase().slice(1).split('/').map(encodeURIComponent);
  return `/orgs/${org}/teams/${slug}`;
}

export interface PeopleReader {
  /** Asks only what it has not asked before. `names` may hold logins and roles too; only teams are looked up. */
  read(actors: Actor[], names: readonly string[]): Promise<void>;
  /** Asks now whether the token sees these teams, so that finding somebody outside one costs no further round trip. */
  foresee(teams: readonly string[]): Promise<unknown>;
  /** All that has been read so far, by login in lower case. */
  known: Record<string, PersonAccess>;
}

/** Permissions are read live, once for each evaluation. */
export function peopleReader(github: GitHub): PeopleReader {
  const replies = new Map<string, Promise<unknown>>();
  const once = <T>(path: string): Promise<T> => {
    if (!replies.has(path))
      replies.set(
        path,
        github.get<T>(path).then((reply) => reply.data),
      );
    return replies.get(path) as Promise<T>;
  };

  const role = (login: string): Promise<Role | null> =>
    once<Permission>(`~/collaborators/${encodeURIComponent(login)}/permission`)
      .then(roleOf, onRefusal<Role>([404], 'none'))
      .catch(onRefusal([403], null));

  async function isMember(login: string, team: string): Promise<boolean | null> {
    const path = teamPath(team);
    const membership = await once<{ state: string }>(`${path}/memberships/${encodeURIComponent(login)}`).catch(
      onRefusal([403, 404], null),
    );
    if (membership) return membership.state === 'active';
    // A token that cannot read teams gets the same 404 as somebody who is not a member.
    return once(path).then(() => false, onRefusal([403, 404], null));
  }

  async function standing({ login, bot }: Actor, teams: string[]): Promise<PersonAccess> {
    if (bot) return { role: 'none', teams: {} };
    const memberships = Promise.all(teams.map(async (team) => [team, await isMember(login, team)] as const));
    const [own, entries] = await Promise.all([role(login), memberships]);
    return { role: own, teams: Object.fromEntries(entries) };
  }

  const known: PeopleReader['known'] = Object.create(null);
  return {
    known,
    foresee: (teams: readonly string[]): Promise<unknown> =>
      Promise.allSettled(teams.map((team) => once(teamPath(team)))),
    async read(actors: Actor[], names: readonly string[]): Promise<void> {
      const teams = unique(
        names.filter((name) => /^@[\w-]+\/[\w-][\w.-]*$/.test(name)).map((name) => name.toLowerCase()),
      );
      const distinct = new Map(actors.map((actor) => [loginKey(actor.login), actor]));
      const learn = async ([key, actor]: [string, Actor]): Promise<void> => {
        const found = await standing(actor, teams);
        known[key] = { role: found.role, teams: { ...known[key]?.teams, ...found.teams } };
      };
      await Promise.all([...distinct].map(learn));
    },
  };
}
