import type { Identity } from '../git/commits.ts';
import { type Account, type App, type Caller, type Permissions, Refusal, type Role, type World } from './model.ts';

export const ACTIONS_APP: App = { id: 15368, slug: 'github-actions' };
const ROLES: Role[] = ['none', 'read', 'triage', 'write', 'maintain', 'admin'];
const WORKFLOW_SCOPES = ['actions', 'checks', 'contents', 'issues', 'pull_requests', 'statuses'];

export const workflowPermissions = (level: 'read' | 'write'): Permissions =>
  Object.fromEntries(WORKFLOW_SCOPES.map((scope) => [scope, level]));

export const hasRole = (account: Account, role: Role) => ROLES.indexOf(account.role) >= ROLES.indexOf(role);
export const accountNamed = (world: World, login: string) => world.accounts.get(login.toLowerCase());

/** Adds a person, or changes their role. `roleName` names a custom role that is built on `role`. */
export function addUser(world: World, login: string, role: Role = 'none', roleName?: string): Account {
  const account = accountNamed(world, login) ?? { id: world.nextId(), login, type: 'User', role };
  world.accounts.set(login.toLowerCase(), Object.assign(account, { role, roleName }));
  world.callers.set(login, { token: login, account, app: account.app });
  return account;
}

/** Adds the app `name` and its account `name[bot]`. Both spellings work as its token. */
export function addBot(world: World, name: string, role: Role = 'write', appId = world.nextId()): Account {
  const slug = name.replace(/\[bot]$/, '');
  const login = `${slug}[bot]`;
  const account = accountNamed(world, login) ?? {
    id: world.nextId(),
    login,
    type: 'Bot',
    role,
    app: { id: appId, slug },
  };
  world.accounts.set(login.toLowerCase(), Object.assign(account, { role }));
  for (const token of [slug, login]) world.callers.set(token, { token, account, app: account.app });
  return account;
}

export const botOf = (world: World, slug: string) => accountNamed(world, `${slug}[bot]`) ?? addBot(world, slug);

export function addToken(world: World, caller: Caller): Caller {
  world.callers.set(caller.token, caller);
  return caller;
}

export function callerNamed(world: World, token: string): Caller {
  const caller = world.callers.get(token + world.tokenSuffix) ?? world.callers.get(token);
  if (!caller) throw new Error(`The sandbox has no user "${token}". Add one with addUser or addBot.`);
  return caller;
}

export function tokenAllows({ permissions }: Caller, scope: string, level: 'read' | 'write'): boolean {
  return !permissions || permissions[scope] === 'write' || permissions[scope] === level;
}

/** `need` reads like `issues|pull_requests:write`. A limited token needs that; anybody else needs `role`. */
export function demand(caller: Caller, need: string, role: Role = 'none'): void {
  const [scopes = '', level] = need.split(':') as [string, 'read' | 'write'];
  if (!caller.permissions) {
    if (!hasRole(caller.account, role)) throw new Refusal(403, `Must have ${role} access to the repository.`);
  } else if (!scopes.split('|').some((scope) => scope === 'metadata' || tokenAllows(caller, scope, level))) {
    const accepted = scopes.split('|').map((scope) => `${scope}=${level}`);
    const headers = { 'x-accepted-github-permissions': accepted.join('; ') };
    throw new Refusal(403, 'Resource not accessible by integration', { headers });
  }
}

const MAIL_DOMAIN = '@users.noreply.github.com';

export function identityOf(world: World, account: Account): Identity {
  const email = account.address ?? `${account.id}+${account.login}${MAIL_DOMAIN}`;
  return { name: account.login, email, time: world.now() };
}

export const gitHubIdentity = (world: World): Identity => ({
  name: 'GitHub',
  email: 'noreply@github.com',
  time: world.now(),
});

export function accountByEmail(world: World, email: string): Account | undefined {
  if (!email.endsWith(MAIL_DOMAIN)) return [...world.accounts.values()].find(({ address }) => address === email);
  return accountNamed(world, email.slice(email.indexOf('+') + 1, -MAIL_DOMAIN.length));
}
