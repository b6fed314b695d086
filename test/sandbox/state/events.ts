import { randomUUID } from 'node:crypto';
import { issueJson, pullJson } from '../rest/json/pulls.ts';
import { ownerJson, repoJson, userJson } from '../rest/json/repos.ts';
import {
  type Caller,
  type GitHubEvent,
  type Happening,
  INSTALLATION_ID,
  ORG,
  type Pull,
  type Thread,
  type World,
} from './model.ts';

/** The payload is fixed now, so a late delivery carries old facts, as on GitHub. */
export function buildEvent(world: World, by: Caller, name: string, fields: any): GitHubEvent {
  const payload = {
    ...fields,
    repository: repoJson(world, world.repo),
    organization: ownerJson(world, ORG),
    sender: userJson(world, by.account),
    installation: { id: INSTALLATION_ID, node_id: `I_${INSTALLATION_ID}` },
  };
  const pull = fields.pull_request?.number ?? (fields.issue?.pull_request && fields.issue.number);
  return { id: randomUUID(), name, action: fields.action, pull, payload, by };
}

export function raise(world: World, by: Caller, name: string, fields: object): void {
  world.onEvent(buildEvent(world, by, name, fields));
}

export function raiseOnPull(world: World, by: Caller, pull: Pull, action: string, fields: object = {}): void {
  pull.updatedAt = world.now();
  raise(world, by, 'pull_request', { action, number: pull.number, pull_request: pullJson(world, pull), ...fields });
}

export function raiseOnThread(world: World, by: Caller, thread: Thread, action: string, fields: object = {}): void {
  thread.updatedAt = world.now();
  if (thread.kind === 'pull') raiseOnPull(world, by, thread, action, fields);
  else raise(world, by, 'issues', { action, issue: issueJson(world, thread), ...fields });
}

export function record(world: World, by: Caller, thread: Thread, happening: Happening): void {
  thread.updatedAt = world.now();
  thread.timeline.push({ ...happening, id: world.nextId(), at: world.now(), by: by.account, app: by.app });
}
