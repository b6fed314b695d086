import { demand } from '../../state/accounts.ts';
import { raise, raiseOnThread, record } from '../../state/events.ts';
import { isHere } from '../../state/issues.ts';
import { found, invalid, type Label, sameName, type Thread } from '../../state/model.ts';
import { labelJson } from '../json/pulls.ts';
import { type Call, created, noContent, ok, paged, type Routes } from '../route.ts';
import { permissionFor, readThread } from './issues.ts';

const [READ, WRITE] = ['issues|pull_requests:read', 'issues|pull_requests:write'];
const named = (labels: Label[], name: string) => labels.find((label) => sameName(label.name, name));
const listOf = ({ world }: Call, thread: Thread) => ok(thread.labels.map((label) => labelJson(world, label)));

function createLabel({ world, by }: Call, { name, color = 'ededed', description = '' }: any): Label {
  if (named(world.labels, name)) throw invalid('name already exists', 'already_exists');
  if (name.length > 50) throw invalid('name is too long (maximum is 50 characters)');
  if (description?.length > 100) throw invalid('description is too long (maximum is 100 characters)');
  if (!/^[0-9a-f]{6}$/i.test(color)) throw invalid('color is invalid', 'invalid');
  const label = { id: world.nextId(), name, color, description };
  world.labels.push(label);
  raise(world, by, 'label', { action: 'created', label: labelJson(world, label) });
  return label;
}

function setLabel({ world, by }: Call, thread: Thread, label: Label, event: 'labeled' | 'unlabeled'): void {
  if (thread.labels.includes(label) === (event === 'labeled')) return;
  thread.labels = event === 'labeled' ? [...thread.labels, label] : thread.labels.filter((other) => other !== label);
  record(world, by, thread, { event, label });
  raiseOnThread(world, by, thread, event, { label: labelJson(world, label) });
}

export function replaceLabels(call: Call, thread: Thread, wanted: Label[]): void {
  for (const label of [...thread.labels, ...wanted])
    setLabel(call, thread, label, wanted.includes(label) ? 'labeled' : 'unlabeled');
}

export function requestedLabels(call: Call): Label[] {
  const names: string[] = [call.body.labels ?? call.body].flat().map((label) => label.name ?? label);
  return names.map((name) => named(call.world.labels, name) ?? createLabel(call, { name }));
}

function labelledThread(call: Call): Thread {
  const thread = readThread(call);
  demand(call.by, permissionFor(thread, 'write'), 'triage');
  return thread;
}

export const labelRoutes: Routes = {
  'GET ~/labels': (call) => {
    demand(call.by, READ);
    return paged(call, call.world.labels, (label) => labelJson(call.world, label));
  },
  'GET ~/labels/{name}': ({ world, by, params }) => {
    demand(by, READ);
    return ok(labelJson(world, found(named(world.labels, params.name))));
  },
  'POST ~/labels': (call) => {
    demand(call.by, WRITE, 'write');
    return created(labelJson(call.world, createLabel(call, call.body)));
  },
  'PATCH ~/labels/{name}': ({ world, by, params, body }) => {
    demand(by, WRITE, 'write');
    const label = found(named(world.labels, params.name));
    const { new_name: name = label.name, color = label.color, description = label.description } = body;
    if ((named(world.labels, name) ?? label) !== label) throw invalid('name already exists', 'already_exists');
    const changes = name === label.name ? {} : { name: { from: label.name } };
    Object.assign(label, { name, color, description });
    raise(world, by, 'label', { action: 'edited', changes, label: labelJson(world, label) });
    return ok(labelJson(world, label));
  },
  'DELETE ~/labels/{name}': (call) => {
    const { world, by, params } = call;
    demand(by, WRITE, 'write');
    const label = found(named(world.labels, params.name));
    for (const thread of world.threads.filter(isHere)) setLabel(call, thread, label, 'unlabeled');
    world.labels.splice(world.labels.indexOf(label), 1);
    raise(world, by, 'label', { action: 'deleted', label: labelJson(world, label) });
    return noContent;
  },
  'GET ~/issues/{issue_number}/labels': (call) =>
    paged(call, readThread(call).labels, (label) => labelJson(call.world, label)),
  'POST ~/issues/{issue_number}/labels': (call) => {
    const thread = labelledThread(call);
    for (const label of requestedLabels(call)) setLabel(call, thread, label, 'labeled');
    return listOf(call, thread);
  },
  'PUT ~/issues/{issue_number}/labels': (call) => {
    const thread = labelledThread(call);
    replaceLabels(call, thread, requestedLabels(call));
    return listOf(call, thread);
  },
  'DELETE ~/issues/{issue_number}/labels/{name}': (call) => {
    const thread = labelledThread(call);
    setLabel(call, thread, found(named(thread.labels, call.params.name), 'Label does not exist'), 'unlabeled');
    return listOf(call, thread);
  },
};
