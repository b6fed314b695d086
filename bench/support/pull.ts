import type { GitHubEvent, Sandbox } from '../../test/sandbox/index.ts';
import type { Files } from './repository.ts';

export const PULL = 1;

/**
 * Opens the sandbox's first pull request and approves it with the label. Gives that event, which nobody has had yet.
 * One whose plan is its description has green CI as its evidence.
 */
export async function approvedPull(github: Sandbox, files: Files, body?: string): Promise<GitHubEvent> {
  github.events.hold();
  github.as('agent').commit('change', files);
  await github.as('agent').open('change', { body });
  if (body) github.ci(PULL, { test: 'success' });
  github.advance(60);
  await github.as('reviewer-a').label(PULL, 'brain:approved');
  return github.events.last('pull_request.labeled') as GitHubEvent;
}
