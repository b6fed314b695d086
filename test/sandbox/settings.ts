import { accountNamed, addBot, addToken, addUser, callerNamed } from './state/accounts.ts';
import type { Permissions, Role, World } from './state/model.ts';
import { protectBranch, type Requirement, requireResults } from './state/protection.ts';
import { dissolveStack, pullNumbered, stackPulls } from './state/pulls.ts';
import { budgetOf } from './state/rate-limit.ts';

/** What an administrator, or GitHub itself, sets up. */
export function settings(world: World) {
  return {
    /** Adds a person or changes their role. `roleName` makes it a custom role built on `role`. */
    addUser: (login: string, role: Role = 'write', roleName?: string) => void addUser(world, login, role, roleName),
    addBot: (name: string, role: Role = 'write') => void addBot(world, name, role),
    /** The account's commits have this address from now on. */
    setAddress(login: string, address: string): void {
      callerNamed(world, login).account.address = address;
    },
    /** Sets the members of `@acme/<slug>`. Unknown logins are added as readers. */
    addTeam(slug: string, members: string[], pending: string[] = []): void {
      for (const login of [...members, ...pending]) if (!accountNamed(world, login)) addUser(world, login, 'read');
      world.teams.set(slug.toLowerCase(), { id: world.nextId(), slug, members, pending });
    },
    /** Adds a token of `user` that has these permissions and no others. */
    addToken: (token: string, user: string, permissions: Permissions) =>
      void addToken(world, { ...callerNamed(world, user), token, permissions }),
    /** Lets the App act as another installation on the same repository, with the token `installation-<id>`. */
    addInstallation: (id: number) =>
      void addToken(world, { ...callerNamed(world, 'warrant'), token: `installation-${id}` }),
    /** Changes the named permissions of `actions`, of `warrant` (the App) or of an added token. */
    setPermissions(token: string, changes: Permissions): void {
      const { permissions } = callerNamed(world, token);
      if (!permissions) throw new Error(`${token} is limited by a role. Change it with addUser.`);
      for (const [name, level] of Object.entries(changes)) {
        const scope = name.replaceAll('-', '_');
        if (level === 'none') delete permissions[scope];
        else permissions[scope] = level;
      }
    },
    /** Leaves an account this many REST and GraphQL requests, until the sandbox's clock reaches the reset. */
    setRateLimit(token: string, remaining: number, resetSeconds = 3600): void {
      for (const resource of ['core', 'graphql']) {
        const budget = budgetOf(world, callerNamed(world, token), resource);
        Object.assign(budget, {
          remaining,
          used: budget.limit - remaining,
          reset: world.now() + resetSeconds,
          enforced: true,
        });
      }
    },
    /** Replaces what `main` requires. */
    require: (...results: (string | Requirement)[]) => requireResults(world, results),
    /** Adds a ruleset for one branch, which requires these results, or with none only forbids deleting it. */
    protect: (branch: string, ...results: string[]) => protectBranch(world, branch, results),
    /** An open pull request of the repository that this one was forked from. */
    addUpstreamPull: (number: number, headSha: string) => void world.upstreamPulls.push({ number, headSha }),
    /** Dissolves the stack that this pull request is in. */
    unstack: (pull: number) => dissolveStack(pullNumbered(world, pull)),
    /** Makes a stack of these pull requests, bottom first. */
    stack: (...pulls: number[]) =>
      stackPulls(
        world,
        callerNamed(world, 'owner'),
        pulls.map((number) => pullNumbered(world, number)),
      ),
  };
}
