// What issues and pull requests have in common.
import { record } from './events.ts';
import { type Caller, found, invalid, type Thread, type ThreadBase, type World, type Writing } from './model.ts';

const LATEST_VERSIONS_KEPT = 99;

export function newThread(world: World, by: Caller, title: string, body: string): ThreadBase {
  return {
    id: world.nextId(),
    number: world.threads.length + 1,
    author: by.account,
    title,
    body,
    state: 'open',
    createdAt: world.now(),
    updatedAt: world.now(),
    edits: [],
    labels: [],
    comments: [],
    timeline: [],
  };
}

export function checkBodyLength(body = ''): void {
  if (body.length > 65_536 && [...body].length > 65_536)
    throw invalid('Body is too long (maximum is 65536 characters)');
}

export function rewrite(world: World, by: Caller, writing: Writing, body: string): void {
  if (writing.edits.length === 0) writing.edits.push({ at: writing.createdAt, by: writing.author, body: writing.body });
  writing.edits.push({ at: world.now(), by: by.account, body });
  if (writing.edits.length > LATEST_VERSIONS_KEPT + 1) writing.edits.splice(1, 1);
  writing.body = body;
}

/** Sets the title and the body, and gives the `changes` of the event that follows. */
export function editText(
  world: World,
  by: Caller,
  thread: Thread,
  edit: { title?: string | null; body?: string | null },
): Record<string, object> {
  const [title, body] = [String(edit.title ?? thread.title), edit.body === undefined ? thread.body : (edit.body ?? '')];
  checkBodyLength(body);
  const changes: Record<string, object> = {};
  if (title !== thread.title) {
    changes.title = { from: thread.title };
    record(world, by, thread, { event: 'renamed', from: thread.title, to: title });
    thread.title = title;
  }
  if (body !== thread.body) {
    changes.body = { from: thread.body };
    rewrite(world, by, thread, body);
  }
  return changes;
}

/** Version 0 is the original. Its time and editor stay, and no event tells of it. */
export function eraseVersion(world: World, by: Caller, { edits }: Writing, version: number): void {
  found(edits.slice(0, -1)[version], `There is no earlier version ${version}.`).erased = {
    at: world.now(),
    by: by.account,
  };
}
