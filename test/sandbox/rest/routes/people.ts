import { accountNamed, demand, hasRole, tokenAllows } from '../../state/accounts.ts';
import { type Account, type Caller, found, ORG, Refusal, sameName, type Team, type World } from '../../state/model.ts';
import { teamJson } from '../json/pulls.ts';
import { FOUNDED, ownerJson, userJson } from '../json/repos.ts';
import { type Call, noContent, ok, paged, type Routes } from '../route.ts';

const LEGACY = { admin: 'admin', maintain: 'write', write: 'write', triage: 'read', read: 'read', none: 'read' };

export const roleFlags = (account: Account): Record<string, boolean> => ({
  admin: hasRole(account, 'admin'),
  maintain: hasRole(account, 'maintain'),
  push: hasRole(account, 'write'),
  triage: hasRole(account, 'triage'),
  pull: true,
});

/** Anybody can read a public repository, so somebody with no role reads as `read`. */
const roleName = (account: Account) => account.roleName ?? (account.role === 'none' ? 'read' : account.role);

const collaboratorJson = (world: World, account: Account) => ({
  ...userJson(world, account),
  permissions: roleFlags(account),
  role_name: roleName(account),
});

export const collaborators = (world: World) =>
  [...world.accounts.values()].filter(({ role, type }) => role !== 'none' && type === 'User');

export const seesTeams = (by: Caller) =>
  by.permissions ? tokenAllows(by, 'members', 'read') : by.account.role !== 'none';

/** A token that may not read teams gets the same answer as for a team that does not exist. */
function readTeam({ world, by, params }: Call): Team {
  return found(
    seesTeams(by) && sameName(params.org, ORG) ? world.teams.get(params.team_slug.toLowerCase()) : undefined,
  );
}

function profileJson(world: World, account: Account): object {
  return {
    ...userJson(world, account),
    name: null,
    company: null,
    blog: null,
    location: null,
    email: null,
    hireable: null,
    bio: null,
    public_repos: 0,
    public_gists: 0,
    followers: 0,
    following: 0,
    created_at: FOUNDED,
    updated_at: FOUNDED,
  };
}

function organizationJson(world: World): object {
  const owner = ownerJson(world, ORG);
  const links = ['hooks', 'issues', 'members', 'public_members'].map((name) => [`${name}_url`, `${owner.url}/${name}`]);
  return {
    ...owner,
    ...Object.fromEntries(links),
    description: null,
    created_at: FOUNDED,
    updated_at: FOUNDED,
    archived_at: null,
    has_organization_projects: false,
    has_repository_projects: false,
    public_repos: 1,
    public_gists: 0,
    followers: 0,
    following: 0,
  };
}

export const peopleRoutes: Routes = {
  'GET /user': ({ world, by }) => {
    if (by.token === 'anonymous') throw new Refusal(401, 'Requires authentication');
    if (by.permissions) throw new Refusal(403, 'Resource not accessible by integration');
    return ok(profileJson(world, by.account));
  },
  'GET /users/{username}': ({ world, params }) => ok(profileJson(world, found(accountNamed(world, params.username)))),
  'GET ~/collaborators': (call) => {
    demand(call.by, 'metadata:read', 'write');
    const accounts = collaborators(call.world).filter((account) => roleFlags(account)[call.query.permission ?? 'pull']);
    return paged(call, accounts, (account) => collaboratorJson(call.world, account));
  },
  'GET ~/collaborators/{username}': ({ world, by, params }) => {
    demand(by, 'metadata:read', 'write');
    return found(collaborators(world).find(({ login }) => sameName(login, params.username)) && noContent);
  },
  'GET ~/collaborators/{username}/permission': ({ world, by, params }) => {
    demand(by, 'metadata:read', 'write');
    const account = found(accountNamed(world, params.username), `${params.username} is not a user`);
    return ok({
      permission: LEGACY[account.role],
      role_name: roleName(account),
      user: collaboratorJson(world, account),
    });
  },
  'GET /orgs/{org}/teams/{team_slug}': (call) => {
    const team = readTeam(call);
    return ok({
      ...teamJson(call.world, team),
      members_count: team.members.length,
      repos_count: 1,
      created_at: FOUNDED,
      updated_at: FOUNDED,
      organization: organizationJson(call.world),
    });
  },
  'GET /orgs/{org}/teams/{team_slug}/members': (call) =>
    paged(call, readTeam(call).members, (login) => userJson(call.world, found(accountNamed(call.world, login)))),
  'GET /orgs/{org}/teams/{team_slug}/memberships/{username}': (call) => {
    const { members, pending } = readTeam(call);
    const login = found([...members, ...pending].find((name) => sameName(name, call.params.username)));
    return ok({ url: call.url.href, role: 'member', state: members.includes(login) ? 'active' : 'pending' });
  },
};
