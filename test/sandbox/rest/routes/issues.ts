import { demand, hasRole, tokenAllows } from '../../state/accounts.ts';
import { editIssue, isHere, openIssue, threadNumbered } from '../../state/issues.ts';
import { type Caller, sameName, type Thread } from '../../state/model.ts';
import { editPull } from '../../state/pulls.ts';
import { issueJson, timelineJson } from '../json/pulls.ts';
import { type Call, created, ok, paged, type Routes } from '../route.ts';
import { replaceLabels, requestedLabels } from './labels.ts';

/** Either permission serves for a pull request's conversation. A plain issue needs `issues`. */
export const permissionFor = ({ kind }: Thread, level: 'read' | 'write') =>
  `${kind === 'issue' ? 'issues' : 'issues|pull_requests'}:${level}`;

export function readThread({ world, by, params }: Call): Thread {
  demand(by, 'issues|pull_requests:read');
  const thread = threadNumbered(world, params.issue_number);
  demand(by, permissionFor(thread, 'read'));
  return thread;
}

/** Labels that come with other fields are dropped without a word where the caller may not set them. */
const mayLabel = (by: Caller) => Boolean(by.permissions) || hasRole(by.account, 'triage');

export const issueRoutes: Routes = {
  'GET ~/issues': (call) => {
    const { world, by, query } = call;
    demand(by, 'issues|pull_requests:read');
    const { state = 'open', labels = '', creator, since, sort, direction = 'desc' } = query;
    const wanted: string[] = labels.split(',').filter(Boolean);
    const threads = world.threads
      .filter((thread) => isHere(thread) && (thread.kind === 'pull' || tokenAllows(by, 'issues', 'read')))
      .filter((thread) => state === 'all' || thread.state === state)
      .filter((thread) => wanted.every((name) => thread.labels.some((label) => sameName(label.name, name))))
      .filter(({ author }) => !creator || sameName(author.login, creator))
      .filter(({ updatedAt }) => !since || updatedAt * 1000 >= Date.parse(since))
      .sort((a, b) => (sort === 'updated' ? a.updatedAt - b.updatedAt : 0));
    return paged(call, direction === 'desc' ? threads.reverse() : threads, (thread) => issueJson(world, thread));
  },
  'POST ~/issues': (call) => {
    const { world, by, body } = call;
    demand(by, 'issues:write');
    const issue = openIssue(world, by, body);
    if (body.labels && mayLabel(by)) replaceLabels(call, issue, requestedLabels(call));
    return created(issueJson(world, issue));
  },
  'GET ~/issues/{issue_number}': (call) => ok(issueJson(call.world, readThread(call))),
  'PATCH ~/issues/{issue_number}': (call) => {
    const { world, by, body } = call;
    const thread = readThread(call);
    const role = 'title' in body || 'body' in body ? 'write' : 'triage';
    demand(by, permissionFor(thread, 'write'), thread.author === by.account ? 'none' : role);
    if (thread.kind === 'issue') editIssue(world, by, thread, body);
    else editPull(world, by, thread, { title: body.title, body: body.body, state: body.state });
    if (body.labels && mayLabel(by)) replaceLabels(call, thread, requestedLabels(call));
    return ok(issueJson(world, thread));
  },
  'GET ~/issues/{issue_number}/timeline': (call) => {
    const thread = readThread(call);
    const excluded = call.query.exclude?.split(',') ?? [];
    const items = thread.timeline.filter(({ event }) => !excluded.includes(event));
    return paged(call, items, (item) => timelineJson(call.world, thread, item));
  },
  'GET ~/issues/{issue_number}/events': (call) => {
    const thread = readThread(call);
    const items = thread.timeline.filter(({ event }) => event !== 'commented' && event !== 'reviewed');
    return paged(call, items, (item) => timelineJson(call.world, thread, item));
  },
};
