import { expect } from 'vitest';
import type { Sandbox } from '../../sandbox/index.ts';
import { addRuleset } from '../../sandbox/state/protection.ts';

export const APPROVED = 'brain:approved';

/** Opens a pull request that needs nothing but a Brain's approval. */
export function openSmall(github: Pick<Sandbox, 'as'>, branch = 'fix'): Promise<number> {
  github.as('agent').commit(branch, { [`${branch}.txt`]: 'one line\n' });
  return github.as('agent').open(branch);
}

export async function approve(github: Sandbox, pull: number): Promise<void> {
  github.advance(60);
  await github.as('reviewer-a').label(pull, APPROVED);
}

export const reports = (github: Sandbox, pull: number) =>
  github.comments(pull).filter(({ body }) => body.startsWith('<!-- warrant:report'));

/** Each evaluation reads the changed files once. */
export const evaluations = (github: Sandbox, pull: number) =>
  github.requests.filter(({ path }) => path.includes(`/pulls/${pull}/files`)).length;

export async function status(url: string | undefined, route: string) {
  const response = await fetch(`${url}${route}`);
  return { code: response.status, ...((await response.json()) as object) };
}

export const eventually = <T>(read: () => T | Promise<T>) => expect.poll(read, { timeout: 60_000, interval: 50 });

/** Runs steps whose events reach nobody and are not among the failed deliveries either. */
export async function unannounced<T>(github: Sandbox, steps: () => Promise<T>): Promise<T> {
  const held = github.events.hold();
  return steps().finally(held.stop);
}

export const metrics = async (url: string | undefined) => (await fetch(`${url}/metrics`)).text();

/** Gives `main` a merge queue, and the commit of the pull request's group in it. */
export function enqueue(github: Sandbox, pull: number): Promise<string> {
  const parameters = {
    check_response_timeout_minutes: 60,
    grouping_strategy: 'ALLGREEN',
    max_entries_to_build: 5,
    max_entries_to_merge: 5,
    merge_method: 'MERGE',
    min_entries_to_merge: 1,
    min_entries_to_merge_wait_minutes: 0,
  };
  const conditions = { ref_name: { include: ['~DEFAULT_BRANCH'] } };
  const admins = { actor_type: 'RepositoryRole', actor_id: 5, bypass_mode: 'always' };
  const rules = [{ type: 'merge_queue', parameters }];
  addRuleset(github.world, { enforcement: 'active', bypass_actors: [admins], conditions, rules });
  return github.as('owner').enqueue(pull, { force: true });
}
