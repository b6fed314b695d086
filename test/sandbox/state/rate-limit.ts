import { ACTIONS_APP } from './accounts.ts';
import type { Budget, Caller, World } from './model.ts';

/** Each account has an hourly budget for each resource, so an installation's tokens share one. Workflows have one a repository. */
export function budgetOf(world: World, by: Caller, resource: string): Budget {
  const key = `${by.account.login} ${by.home?.id} ${resource}`;
  const current = world.budgets.get(key);
  if (current && current.reset > world.now()) return current;
  const limit = by.app?.id === ACTIONS_APP.id ? 1000 : 5000;
  const fresh = { limit, used: 0, remaining: limit, reset: world.now() + 3600 };
  world.budgets.set(key, fresh);
  return fresh;
}

export function limitHeaders(world: World, by: Caller, resource: string): Record<string, string> {
  const { enforced, ...shown } = budgetOf(world, by, resource);
  return Object.fromEntries(
    Object.entries({ ...shown, resource }).map(([name, value]) => [`x-ratelimit-${name}`, String(value)]),
  );
}

/** Counts a request. A budget runs low only where a test has set it, since a virtual hour can last for ever. */
export function spend(
  world: World,
  by: Caller,
  resource: string,
): { allowed: boolean; headers: Record<string, string> } {
  const budget = budgetOf(world, by, resource);
  const allowed = budget.remaining > 0;
  if (allowed && (budget.enforced || budget.remaining > budget.limit * 0.6)) {
    budget.remaining--;
    budget.used++;
  }
  return { allowed, headers: limitHeaders(world, by, resource) };
}
